"""Specialists, each of which has seen one kind of rewriting, and what they make of a pair."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import fit_logistic, fit_whitening, log_mahalanobis, log_sigmoid
from retold.precedence.comparison import Comparison, Numbers
from retold.precedence.measures import MEASURES
from retold.precedence.wording import SLOTS, fit_wording, strength

# Whether more of each view may only raise (1) or lower (-1) the odds that a pair is of the kind.
VIEW_SIGNS = (-1, 1, 0, 1, -1, -1, -1, 1, 1, 1, 0)
VIEWS = len(VIEW_SIGNS)
# A kind is known by its genre and its changes, or else, in a new genre, by its changes alone.
GATES = np.array([[1] * VIEWS, [0, 0, 1, 1, 1, 1, 0, 1, 1, 1, 1]], bool)
# Weights are kept as multiples of this, in a byte.
WORDING_STEP = 1 / 24
_PENALTY = 10
_MOST_FAMILIAR = 2


class Specialists(NamedTuple):
    """Every array's first axis is the specialist."""

    wording: NDArray[np.int8]
    vocabulary: NDArray[np.uint16]
    """How many of its texts had each word."""
    sizes: Numbers
    """The sum of `vocabulary`."""
    weights: Numbers
    """For the difference in each measure, and last in wording."""
    usual_texts: Numbers
    """The whitening of the measures' sums, which tell what sort of pair it is but not its direction."""
    usual_changes: Numbers
    usual_pairs: Numbers
    """The whitening of changes and sums together."""

    @staticmethod
    def shapes(count: int) -> list[tuple[int, ...]]:
        size = len(MEASURES)
        whitenings = [(count, columns + 1, columns) for columns in (size, size + 1, 2 * size + 1)]
        return [(count, SLOTS), (count, SLOTS), (count,), (count, size + 1), *whitenings]

    @classmethod
    def join(cls, parts: Sequence["Specialists"]) -> "Specialists":
        types = [np.int8, np.uint16] + [float] * (len(cls._fields) - 2)
        return cls._make(map(np.concatenate, zip(map(np.zeros, cls.shapes(0), types), *parts, strict=True)))

    def lexical(self, pairs: Sequence[Comparison]) -> Numbers:
        """By specialist and pair: how original each version's wording is, and how familiar their words."""
        return np.stack([_lexical(self.wording, self.vocabulary, self.sizes, pair) for pair in pairs], axis=1)

    def views(self, measures: Numbers, lexical: Numbers) -> Numbers:
        """By specialist, pair, and which version is supposed to be the original."""
        sums = np.broadcast_to(measures.sum(axis=1), (len(self.sizes), *measures[:, 0].shape))
        changes = differences(measures, lexical)
        direction = (changes @ self.weights[:, :, None])[..., 0]
        views = np.ones((*direction.shape, 2, VIEWS))
        views[..., 0] = log_mahalanobis(sums, self.usual_texts)[..., None]
        views[..., 1] = lexical[..., 2:]
        views[..., 2] = measures[:, :, 0].min(axis=1)[:, None]
        views[..., 3], views[..., 4] = lexical[..., :2], lexical[..., 1::-1]
        for first, sign in enumerate((1, -1)):
            views[..., first, 5] = log_mahalanobis(sign * changes, self.usual_changes)
            views[..., first, 6] = log_mahalanobis(np.dstack([sign * changes, sums]), self.usual_pairs)
            # Bounded, as a pair unlike any seen can score without limit.
            views[..., first, 7] = log_sigmoid(sign * direction)
            views[..., first, 8] = np.tanh(sign * direction / 5)
            views[..., first, 9] = np.tanh(sign * changes[..., -1] / 4)
        return views


def differences(measures: Numbers, lexical: Numbers) -> Numbers:
    """By specialist and pair: the first version's measures and wording, less the second's."""
    changes = np.empty((*lexical.shape[:2], len(MEASURES) + 1))
    changes[..., :-1] = measures[:, 0] - measures[:, 1]
    changes[..., -1] = lexical[..., 0] - lexical[..., 1]
    return changes


def fit_specialist(
    pairs: Sequence[Comparison], folds: NDArray[np.intp], random: np.random.Generator
) -> tuple[Specialists, Numbers]:
    """From pairs with the original first. Also gives its views of them, each by a fit without its fold."""
    measures, lexical = np.array([pair.measures for pair in pairs]), np.zeros((1, len(pairs), 3))
    parts = [folds == fold for fold in np.unique(folds)]
    for part in parts:
        tables = _fit_tables(list(compress(pairs, ~part)), random)
        lexical[:, part] = np.stack([_lexical(*tables, pair) for pair in compress(pairs, part)], axis=1)
    tables, views = _fit_tables(pairs, random), np.zeros((len(pairs), 2, VIEWS))
    changes, sums = differences(measures, lexical)[0], measures.sum(axis=1)

    def fit(rows: NDArray[np.bool_] | slice) -> Specialists:
        whitenings = (fit_whitening(each[rows])[None] for each in (sums, changes, np.hstack([changes, sums])))
        return Specialists(*tables, fit_logistic(changes[rows], _PENALTY)[None], *whitenings)

    for part in parts:
        views[part] = fit(~part).views(measures[part], lexical[:, part])[0]
    return fit(slice(None)), views


def _fit_tables(
    pairs: Sequence[Comparison], random: np.random.Generator
) -> tuple[NDArray[np.int8], NDArray[np.uint16], Numbers]:
    wording = np.rint(fit_wording([pair.patterns for pair in pairs], random) / WORDING_STEP).clip(-127, 127)
    counts = np.bincount(np.concatenate([pair.vocabulary for pair in pairs]), minlength=SLOTS).clip(max=65535)
    return wording.astype(np.int8)[None], counts.astype(np.uint16)[None], np.array([float(counts.sum())])


def _lexical(
    wording: NDArray[np.int8], vocabulary: NDArray[np.uint16], sizes: Numbers, pair: Comparison
) -> Numbers:
    scores = np.empty((len(sizes), 3))
    for version, slots in enumerate(pair.patterns):
        scores[:, version] = wording.take(slots, axis=1).sum(axis=1) * (strength(len(slots)) * WORDING_STEP)
    ratios = vocabulary.take(pair.vocabulary, axis=1) / sizes[:, None] / pair.frequencies
    scores[:, 2] = np.log((1 + ratios) / 2).clip(max=_MOST_FAMILIAR).mean(axis=1)
    return scores
