"""Fitting the scanner to documents whose foreign passages are known."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.learning.network import Network, Schedule, blend, fit_judge
from retold.scanning.language import Language
from retold.scanning.marking import Scores, characters
from retold.scanning.model import Model, opinions
from retold.scanning.pieces import LATER_FEATURES, OWN_LOGIT, Pieces, cut_up
from retold.scanning.planting import Example
from retold.scanning.profile import Matrix, Profile, profile
from retold.scanning.prose import obstacle
from retold.scanning.seams import seam_features
from retold.scanning.tokens import tokenise

FOLDS = 4
# Half of the 2% that is promised, since a few miscellanies hold most false marks and samples of them vary.
CLEAN_SHARE = 0.01

_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.92, 0.94, 0.96, 0.97, 0.98, 0.99, 0.995, 0.999, 0.9999)
_CUTTER = Schedule(48, 12, 0.15)
_PLAIN_EDGES_KEPT = 0.2


class _Recipe(NamedTuple):
    schedule: Schedule
    carried: float
    """How much of the judge's logit is simply that of the judge before."""
    least_threshold: float
    """A margin for genres that no example shows."""


_ANEW = _Recipe(Schedule(32, 10, 0.2), 0.0, 0.9)
# A few hundred pairs are soon learnt by heart, so this judge is small and is held back by the one before.
_ADAPTING = _Recipe(Schedule(16, 2, 1.0), 0.25, 0.5)


@dataclass(frozen=True)
class Training:
    model: Model
    examples: list[Example]
    """Those that could be judged."""
    scores: list[Scores]
    """Each example's, by judges that did not train on its group."""


@dataclass(frozen=True)
class _Material:
    examples: list[Example]
    pieces: list[Pieces]
    folds: NDArray[np.int64]
    random: np.random.Generator

    def fit(self, features: list[Matrix], recipe: _Recipe) -> tuple[Network, list[Matrix]]:
        """The mean of the folds' networks, and each example's logits by the one that did not see it."""
        rows = np.concatenate(features)
        targets = np.concatenate(list(map(_foreign_shares, self.examples, self.pieces)))
        prose = np.concatenate([each.prose for each in self.pieces])
        fold_of = self.folds.repeat(list(map(len, self.pieces)))
        seen = (prose & (fold_of != fold) for fold in range(FOLDS))
        networks = [fit_judge(rows[chosen], targets[chosen], recipe.schedule, self.random) for chosen in seen]
        if recipe.carried:
            networks = [blend([each, _echo()], [1 - recipe.carried, recipe.carried]) for each in networks]
        logits = map(Pieces.judged, self.pieces, (networks[fold] for fold in self.folds), features)
        return blend(networks, [1 / FOLDS] * FOLDS), list(logits)

    def add_judge(self, model: Model, logits: list[Matrix], recipe: _Recipe) -> Training:
        """The threshold is the lowest at which every collection of clean examples keeps to `CLEAN_SHARE`."""
        judge, logits = self.fit(list(map(Pieces.later_features, self.pieces, logits)), recipe)
        scores = list(map(Scores.of, self.pieces, logits))
        for threshold in _THRESHOLDS[_THRESHOLDS.index(recipe.least_threshold) :]:
            if _worst_clean_share(self.examples, scores, threshold) <= CLEAN_SHARE:
                model = replace(model, judges=(*model.judges, judge), threshold=threshold)
                return Training(model, self.examples, scores)
        raise RetoldError(
            f"no threshold marks less than {CLEAN_SHARE:.0%} of the clean text: is it all clean?"
        )


def train(examples: Iterable[Example], language: Language, seed: int) -> Training:
    random = np.random.default_rng(seed)
    kept, documents = _profiles(examples, language)
    cutter = _fit_cutter(kept, documents, random)
    material = _Material(kept, [cut_up(each, cutter) for each in documents], _folds(kept, random), random)
    first, logits = material.fit([each.first_features for each in material.pieces], _ANEW)
    return material.add_judge(Model(language, cutter, (first,), _ANEW.least_threshold, {}), logits, _ANEW)


def adapt(model: Model, examples: Iterable[Example], seed: int) -> Training:
    """Add a judge that starts from the model's opinions, which takes far fewer examples than training anew."""
    random = np.random.default_rng(seed)
    kept, documents = _profiles(examples, model.language)
    material = _Material(
        kept, [cut_up(each, model.cutter) for each in documents], _folds(kept, random), random
    )
    return material.add_judge(model, [opinions(each, model.judges) for each in material.pieces], _ADAPTING)


def _worst_clean_share(examples: Sequence[Example], scores: Sequence[Scores], threshold: float) -> float:
    totals: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(2))
    for example, scored in zip(examples, scores, strict=True):
        if not example.spans:
            totals[example.collection] += characters(scored.marks(threshold)), len(example.text)
    return max(marked / length for marked, length in totals.values())


def _profiles(examples: Iterable[Example], language: Language) -> tuple[list[Example], list[Profile]]:
    kept, documents = [], []
    for example in examples:
        tokens = tokenise(example.text)
        if not obstacle(tokens):
            kept.append(example)
            documents.append(profile(tokens, language))
    for clean in (True, False):
        if len({example.group for example in kept if clean != bool(example.spans)}) < FOLDS:
            raise RetoldError(
                f"training needs English prose from at least {FOLDS} unrelated documents or groups"
            )
    return kept, documents


def _folds(examples: list[Example], random: np.random.Generator) -> NDArray[np.int64]:
    groups, inverse = np.unique([example.group for example in examples], return_inverse=True)
    return random.permutation(len(groups))[inverse] % FOLDS


def _fit_cutter(examples: list[Example], documents: list[Profile], random: np.random.Generator) -> Network:
    rows, targets = [], []
    for example, document in zip(examples, documents, strict=True):
        places = np.append(document.starts, document.ends[-1])
        is_seam = np.zeros(len(places), bool)
        is_seam[((places[:-1] + places[1:]) / 2).searchsorted(np.ravel(example.spans))] = True
        kept = is_seam | (random.random(len(places)) < _PLAIN_EDGES_KEPT)
        kept[[0, -1]] = False
        rows.append(seam_features(document)[kept])
        targets.append(is_seam[kept])
    return fit_judge(np.concatenate(rows), np.concatenate(targets, dtype=np.float32), _CUTTER, random)


def _echo() -> Network:
    """A judge that repeats the one before it."""
    hidden = np.zeros((2, LATER_FEATURES + 1), np.float32)
    hidden[:, OWN_LOGIT] = 1, -1
    return Network(hidden, np.array([1, -1, 0], np.float32))


def _foreign_shares(example: Example, pieces: Pieces) -> Matrix:
    foreign = np.zeros(len(example.text) + 1, bool)
    for start, end in example.spans:
        foreign[start + 1 : end + 1] = True
    before, (starts, ends) = foreign.cumsum(), pieces.characters
    return ((before[ends] - before[starts]) / (ends - starts)).astype(np.float32)
