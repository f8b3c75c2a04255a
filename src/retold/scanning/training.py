"""Fitting the scanner to documents whose foreign passages are known."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.learning.folds import assign_folds
from retold.learning.network import Network, Schedule, blend, fit_judge
from retold.scanning.boundaries import boundary_features
from retold.scanning.language import Language
from retold.scanning.marking import Scores, characters
from retold.scanning.model import Model, final_logits
from retold.scanning.planting import Example
from retold.scanning.profile import Matrix, Profile, profile
from retold.scanning.prose import why_not_judged
from retold.scanning.segments import LATER_FEATURES, OWN_LOGIT, Segments, split_document
from retold.scanning.tokens import tokenise

FOLDS = 4
# Half of the 2% that is promised, since a few miscellanies hold most false marks and samples of them vary.
CLEAN_SHARE = 0.01

_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.92, 0.94, 0.96, 0.97, 0.98, 0.99, 0.995, 0.999, 0.9999)
_BOUNDARIES = Schedule(48, 12, 0.15)
_NEGATIVES_KEPT = 0.2  # of the edges between sentences that are no boundary


class _Settings(NamedTuple):
    """How one judge is trained."""

    schedule: Schedule
    inherited: float
    """How much of the judge's logit is simply that of the judge before."""
    least_threshold: float
    """A margin for genres that no example shows."""


_FROM_SCRATCH = _Settings(Schedule(32, 10, 0.2), 0.0, 0.9)
# A few hundred pairs are soon learnt by heart, so this judge is small and is held back by the one before.
_ADAPTING = _Settings(Schedule(16, 2, 1.0), 0.25, 0.5)


@dataclass(frozen=True)
class Training:
    """A trained model, and its cross-validated scores on the examples."""

    model: Model
    examples: list[Example]
    """Those that could be judged."""
    scores: list[Scores]
    """Each example's, by judges that did not train on its group."""


@dataclass(frozen=True)
class _TrainingSet:
    """The examples, and for each its segments and its fold."""

    examples: list[Example]
    segments: list[Segments]
    folds: NDArray[np.intp]
    random: np.random.Generator

    def fit(self, features: list[Matrix], settings: _Settings) -> tuple[Network, list[Matrix]]:
        """The mean of the folds' networks, and each example's logits by the one that did not see it."""
        rows = np.concatenate(features)
        targets = np.concatenate(list(map(_foreign_shares, self.examples, self.segments)))
        prose = np.concatenate([each.prose for each in self.segments])
        fold_of = self.folds.repeat(list(map(len, self.segments)))
        seen = (prose & (fold_of != fold) for fold in range(FOLDS))
        networks = [
            fit_judge(rows[chosen], targets[chosen], settings.schedule, self.random) for chosen in seen
        ]
        if settings.inherited:
            networks = [
                blend([each, _identity()], [1 - settings.inherited, settings.inherited]) for each in networks
            ]
        logits = map(Segments.judged, self.segments, (networks[fold] for fold in self.folds), features)
        return blend(networks, [1 / FOLDS] * FOLDS), list(logits)

    def add_judge(self, model: Model, logits: list[Matrix], settings: _Settings) -> Training:
        """Train one more judge, and set the lowest threshold at which each clean collection keeps to `CLEAN_SHARE`."""
        judge, logits = self.fit(list(map(Segments.later_features, self.segments, logits)), settings)
        scores = list(map(Scores.of, self.segments, logits))
        for threshold in _THRESHOLDS[_THRESHOLDS.index(settings.least_threshold) :]:
            if _worst_clean_share(self.examples, scores, threshold) <= CLEAN_SHARE:
                model = replace(model, judges=(*model.judges, judge), threshold=threshold)
                return Training(model, self.examples, scores)
        raise RetoldError(
            f"no threshold marks less than {CLEAN_SHARE:.0%} of the clean text: is it all clean?"
        )


def train(examples: Iterable[Example], language: Language, seed: int) -> Training:
    """Train a scanner from nothing: the network that divides documents, and then two judges."""
    random = np.random.default_rng(seed)
    kept, documents = _profiles(examples, language)
    boundary_network = _fit_boundary_network(kept, documents, random)
    data = _training_set(kept, documents, boundary_network, random)
    first, logits = data.fit([each.first_features for each in data.segments], _FROM_SCRATCH)
    return data.add_judge(
        Model(language, boundary_network, (first,), _FROM_SCRATCH.least_threshold, {}), logits, _FROM_SCRATCH
    )


def adapt(model: Model, examples: Iterable[Example], seed: int) -> Training:
    """Add a judge that starts from the model's scores, which takes far fewer examples than training anew."""
    random = np.random.default_rng(seed)
    kept, documents = _profiles(examples, model.language)
    data = _training_set(kept, documents, model.boundary_network, random)
    return data.add_judge(model, [final_logits(each, model.judges) for each in data.segments], _ADAPTING)


def _worst_clean_share(examples: Sequence[Example], scores: Sequence[Scores], threshold: float) -> float:
    totals: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(2))
    for example, scored in zip(examples, scores, strict=True):
        if not example.spans:
            totals[example.collection] += characters(scored.marks(threshold)), len(example.text)
    return max(marked / length for marked, length in totals.values())


def _profiles(examples: Iterable[Example], language: Language) -> tuple[list[Example], list[Profile]]:
    """The examples that can be judged, and their profiles."""
    kept, documents = [], []
    for example in examples:
        tokens = tokenise(example.text)
        if not why_not_judged(tokens):
            kept.append(example)
            documents.append(profile(tokens, language))
    for clean in (True, False):
        if len({example.group for example in kept if clean != bool(example.spans)}) < FOLDS:
            raise RetoldError(
                f"training needs English prose from at least {FOLDS} unrelated documents or groups"
            )
    return kept, documents


def _training_set(
    examples: list[Example], documents: list[Profile], boundary_network: Network, random: np.random.Generator
) -> _TrainingSet:
    folds = assign_folds([example.group for example in examples], FOLDS, random)
    return _TrainingSet(
        examples, [split_document(each, boundary_network) for each in documents], folds, random
    )


def _fit_boundary_network(
    examples: list[Example], documents: list[Profile], random: np.random.Generator
) -> Network:
    rows, targets = [], []
    for example, document in zip(examples, documents, strict=True):
        places = np.append(document.starts, document.ends[-1])
        is_boundary = np.zeros(len(places), bool)
        is_boundary[((places[:-1] + places[1:]) / 2).searchsorted(np.ravel(example.spans))] = True
        kept = is_boundary | (random.random(len(places)) < _NEGATIVES_KEPT)
        kept[[0, -1]] = False
        rows.append(boundary_features(document)[kept])
        targets.append(is_boundary[kept])
    return fit_judge(np.concatenate(rows), np.concatenate(targets, dtype=np.float32), _BOUNDARIES, random)


def _identity() -> Network:
    """A judge whose logit is that of the one before it."""
    hidden = np.zeros((2, LATER_FEATURES + 1), np.float32)
    hidden[:, OWN_LOGIT] = 1, -1
    return Network(hidden, np.array([1, -1, 0], np.float32))


def _foreign_shares(example: Example, segments: Segments) -> Matrix:
    """The share of each segment's characters that do not belong, which is the judges' target."""
    foreign = np.zeros(len(example.text) + 1, bool)
    for start, end in example.spans:
        foreign[start + 1 : end + 1] = True
    before, (starts, ends) = foreign.cumsum(), segments.characters
    return ((before[ends] - before[starts]) / (ends - starts)).astype(np.float32)
