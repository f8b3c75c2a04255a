"""Fitting the scanner to documents whose foreign passages are known."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.reuse.alignment.network import Network, Schedule, fit_judge
from retold.rewriting.intrinsic.language import Language
from retold.rewriting.intrinsic.marking import Scores, characters
from retold.rewriting.intrinsic.model import Model, opinions
from retold.rewriting.intrinsic.pieces import Pieces, cut_up
from retold.rewriting.intrinsic.planting import Example
from retold.rewriting.intrinsic.profile import Matrix, Profile, profile
from retold.rewriting.intrinsic.prose import obstacle
from retold.rewriting.intrinsic.seams import seam_features
from retold.rewriting.intrinsic.tokens import tokenise

FOLDS = 4
# Half of the 2% that is promised, since a few miscellanies hold most false marks and samples of them vary.
CLEAN_SHARE = 0.01
THRESHOLDS = (0.9, 0.92, 0.94, 0.96, 0.97, 0.98, 0.99, 0.995, 0.999, 0.9999)

_CUTTER, _JUDGE = Schedule(48, 12, 0.15), Schedule(32, 10, 0.2)
_PLAIN_EDGES_KEPT = 0.2


@dataclass(frozen=True)
class Training:
    model: Model
    examples: list[Example]
    """Those that could be judged."""
    scores: list[Scores]
    """Each example's, by judges that did not train on its group."""


def train(examples: Iterable[Example], language: Language, seed: int) -> Training:
    random = np.random.default_rng(seed)
    kept, documents = _profiles(examples, language)
    cutter = _fit_cutter(kept, documents, random)
    pieces, folds = [cut_up(document, cutter) for document in documents], _folds(kept, random)
    first, logits = _fit_round(kept, pieces, [each.first_features for each in pieces], folds, random)
    return _add_round(
        Model(language, cutter, (first,), THRESHOLDS[0], {}), kept, pieces, logits, folds, random
    )


def adapt(model: Model, examples: Iterable[Example], seed: int) -> Training:
    """Add a judge who starts from the model's opinions, which takes far fewer examples than training anew."""
    random = np.random.default_rng(seed)
    kept, documents = _profiles(examples, model.language)
    pieces = [cut_up(document, model.cutter) for document in documents]
    logits = [opinions(each, model.judges) for each in pieces]
    return _add_round(model, kept, pieces, logits, _folds(kept, random), random)


def clean_shares(examples: Sequence[Example], scores: Sequence[Scores], threshold: float) -> dict[str, float]:
    """For each collection, the share of its clean examples' characters that is marked."""
    totals: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(2))
    for example, scored in zip(examples, scores, strict=True):
        if not example.spans:
            totals[example.collection] += characters(scored.marks(threshold)), len(example.text)
    return {name: float(marked / length) for name, (marked, length) in totals.items()}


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


def _add_round(
    model: Model,
    examples: list[Example],
    pieces: list[Pieces],
    logits: list[Matrix],
    folds: NDArray[np.int64],
    random: np.random.Generator,
) -> Training:
    """The threshold is the lowest at which every collection of clean examples keeps to `CLEAN_SHARE`."""
    judge, logits = _fit_round(
        examples, pieces, list(map(Pieces.later_features, pieces, logits)), folds, random
    )
    scores = list(map(Scores.of, pieces, logits))
    for threshold in THRESHOLDS:
        if max(clean_shares(examples, scores, threshold).values()) <= CLEAN_SHARE:
            return Training(
                replace(model, judges=(*model.judges, judge), threshold=threshold), examples, scores
            )
    raise RetoldError(f"no threshold marks less than {CLEAN_SHARE:.0%} of the clean text: is it all clean?")


def _fit_round(
    examples: list[Example],
    pieces: list[Pieces],
    features: list[Matrix],
    folds: NDArray[np.int64],
    random: np.random.Generator,
) -> tuple[Network, list[Matrix]]:
    """The mean of the folds' networks, and each example's logits by the one that did not see it."""
    rows, targets = np.concatenate(features), np.concatenate(list(map(_foreign_shares, examples, pieces)))
    prose, fold_of = np.concatenate([each.prose for each in pieces]), folds.repeat(list(map(len, pieces)))
    seen = (prose & (fold_of != fold) for fold in range(FOLDS))
    networks = [fit_judge(rows[chosen], targets[chosen], _JUDGE, random) for chosen in seen]
    hidden, output = map(np.stack, zip(*networks, strict=True))
    mean = Network(np.concatenate(hidden), np.append(output[:, :-1], output[:, -1].sum()) / np.float32(FOLDS))
    return mean, list(map(Pieces.judged, pieces, (networks[fold] for fold in folds), features))


def _foreign_shares(example: Example, pieces: Pieces) -> Matrix:
    foreign = np.zeros(len(example.text) + 1, bool)
    for start, end in example.spans:
        foreign[start + 1 : end + 1] = True
    before, (starts, ends) = foreign.cumsum(), pieces.characters
    return ((before[ends] - before[starts]) / (ends - starts)).astype(np.float32)
