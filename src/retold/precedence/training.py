"""Training a direction model on one or more sets of pairs, each a kind of rewriting."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.learning.folds import assign_folds
from retold.learning.linear import fit_logistic, fit_signed, log_sigmoid
from retold.precedence.comparison import Comparison, Numbers
from retold.precedence.context import FITS
from retold.precedence.language import Language
from retold.precedence.measures import GENERAL, GENERAL_SIGNS
from retold.precedence.model import Model, Weighing
from retold.precedence.specialists import GATES, VIEW_SIGNS, VIEWS, Specialists, fit_specialist

# Beside others, a smaller set informs the general rule and the gates, but gets no specialist.
_SPECIALIST_PAIRS = 40
_FOLDS = 4
# Every set weighs as much as this many pairs, but one of fewer than `_SMALL_SET` weighs less.
_SET_WEIGHT, _SMALL_SET = 500, 100
_OTHERS_WEIGHT = 0.1
# The odds that a known kind comes in a new genre.
_NEW_GENRE = 0.25
_GATE_PENALTY, _GENERAL_PENALTY, _CONTEXT_PENALTY = 0.3, 10, 10
# Bounds of caution, trust and sharpness.
_LOWEST, _HIGHEST = np.array([-2, 0.1, 0.5]), np.array([6, 1.1, 1.5])
_HALVINGS = 5


@dataclass(frozen=True)
class Examples:
    """Pairs with the original first. Those of one group are never used to check a fit to each other."""

    about: str
    pairs: Sequence[Comparison]
    groups: Sequence[Any]


class Trainer:
    """Fits a specialist to each set once, and then models of any choice of the sets."""

    def __init__(self, sets: Mapping[str, Examples], language: Language, seed: int = 0) -> None:
        self._sets, self._language = sets, language
        pairs = [pair for each in sets.values() for pair in each.pairs]
        sizes = np.array([len(each.pairs) for each in sets.values()])
        self._set = np.repeat(list(sets), sizes)
        self._weights = np.repeat(_SET_WEIGHT / np.maximum(sizes, _SMALL_SET), sizes)
        self._measures = np.array([pair.measures for pair in pairs])
        self._fits = np.array([pair.fits for pair in pairs])
        self._specialists, self._views = {}, {}
        for name, each in sets.items():
            if len(sets) > 1 and len(each.pairs) < _SPECIALIST_PAIRS:
                continue
            random = np.random.default_rng([seed, zlib.crc32(name.encode())])
            specialist, unseen = fit_specialist(each.pairs, _folds(each, random), random)
            self._specialists[name] = specialist
            self._views[name] = specialist.views(self._measures, specialist.lexical(pairs))[0]
            self._views[name][self._set == name] = unseen

    def model(self, names: Sequence[str], provenance: Mapping[str, Any]) -> Model:
        """No part of it, its calibration included, depends on a set that is not named."""
        specialists = Specialists.join([self._specialists[name] for name in self._known(names)])
        kinds = [self._sets[name].about for name in self._known(names)]
        return Model(self._language, kinds, specialists, self._calibrate(names), provenance)

    def _known(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if name in self._specialists]

    def _support(self, weighing: Weighing, names: Sequence[str], rows: NDArray[np.bool_]) -> Numbers:
        views = np.array([self._views[name][rows] for name in self._known(names)])
        return weighing.support(self._measures[rows], views.reshape(-1, rows.sum(), 2, VIEWS))

    def _weigh(self, names: Sequence[str]) -> Weighing:
        """Gates that tell each kind, run the right way, from all else; and the rule that suits all kinds."""
        rows = np.isin(self._set, names)
        weights, gates = self._weights[rows], []
        for name in self._known(names):
            targets = np.column_stack([self._set[rows] == name, np.zeros(len(weights))])
            both = weights[:, None] * np.where(targets, 1, _OTHERS_WEIGHT)
            views = self._views[name][rows].reshape(targets.size, -1)
            fit = partial(fit_logistic, penalty=_GATE_PENALTY, targets=targets.ravel(), weights=both.ravel())
            gates += [fit_signed(views * used, VIEW_SIGNS, fit) for used in GATES]
            gates[-1][-1] += np.log(_NEW_GENRE)
        changes = (self._measures[rows, 0] - self._measures[rows, 1])[:, GENERAL]
        general = fit_signed(
            changes, GENERAL_SIGNS, partial(fit_logistic, penalty=_GENERAL_PENALTY, weights=weights)
        )
        return Weighing(
            np.reshape(gates, (-1, *GATES.shape)), general, np.array(0.0), np.array(1.0), np.zeros(FITS)
        )

    def _calibrate(self, names: Sequence[str]) -> Weighing:
        """Make probabilities true of a world in which the next pair may be of a kind that no specialist has seen.

        Each set plays that kind in turn, before gates and a general rule that were fitted without it. After K
        kinds, a new one has the chance 1 / (K + 1), by Laplace's rule of succession. A kind that only resembles
        a known one could as well run the other way, so it counts once as it is, and once with the specialists'
        votes turned round.
        """
        weighing, seen = self._weigh(names), np.isin(self._set, names)
        trials = [(self._support(weighing, names, seen), seen, float(len(names)))]
        for name in names if len(names) > 1 else ():
            others, unseen = [other for other in names if other != name], self._set == name
            support = self._support(self._weigh(others), others, unseen)
            turned = np.concatenate([support[:-1, :, ::-1], support[-1:]])
            trials += [(support, unseen, 0.5), (turned, unseen, 0.5)]
        known = np.vstack([np.logaddexp.reduce(support[:-1]) for support, _, _ in trials])
        general = np.concatenate([support[-1, :, 0] - support[-1, :, 1] for support, _, _ in trials])
        weights = np.concatenate([self._weights[rows] * share for _, rows, share in trials]) / (
            len(names) + 1
        )
        caution, trust, sharpness, logits = _best_mixture(known, general, weights)
        fits = np.vstack([self._fits[rows] for _, rows, _ in trials])
        context = fit_logistic(fits, _CONTEXT_PENALTY, weights=weights, offsets=logits)
        return Weighing(
            weighing.gates, weighing.general * trust, np.array(caution), np.array(sharpness), context
        )


def _best_mixture(known: Numbers, general: Numbers, weights: Numbers) -> tuple[float, float, float, Numbers]:
    """The caution, trust in the general rule and sharpness with the least log loss, and their log odds."""

    def logits(caution: float, trust: float, sharpness: float) -> Numbers:
        totals = np.logaddexp(known.T, caution + log_sigmoid(np.outer([trust, -trust], general)))
        return sharpness * (totals[0] - totals[1])

    def loss(point: Numbers) -> float:
        return float(-log_sigmoid(logits(*point)) @ weights)

    # Compass search: Kolda, Lewis and Torczon (2003), "Optimization by Direct Search".
    point, steps = (_LOWEST + _HIGHEST) / 2, np.diag(_HIGHEST - _LOWEST) / 4
    least = loss(point)
    for _ in range(_HALVINGS):
        while True:
            moves = np.vstack([point + steps, point - steps]).clip(_LOWEST, _HIGHEST)
            losses = [loss(move) for move in moves]
            if min(losses) >= least:
                break
            point, least = moves[np.argmin(losses)], min(losses)
        steps = steps / 2
    return point[0], point[1], point[2], logits(*point)


def _folds(examples: Examples, random: np.random.Generator) -> NDArray[np.intp]:
    """Each pair's fold. A set of very few groups gets fewer folds."""
    count = len(set(examples.groups))
    if count < 2:
        raise RetoldError(f"training on {examples.about} needs pairs from at least 2 unrelated groups")
    return assign_folds(examples.groups, min(count, _FOLDS), random)
