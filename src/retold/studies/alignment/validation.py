"""Detections for pairs that the model is also meant to learn from, each by a model that has not seen it."""

from collections.abc import Sequence

from retold.alignment.aligner import align_pairs
from retold.alignment.training import train
from retold.learning.folds import assign_folds, connected_groups
from retold.pan.pairs import Outcome, Pair


def out_of_fold(
    pairs: Sequence[Pair], background: Sequence[Pair] = (), folds: int = 5, seed: int = 0
) -> list[Outcome]:
    """One outcome for each of `pairs`, from a model trained on `background` and the other folds.

    Pairs that share a text or a source stay in one fold.
    """
    groups = connected_groups(len(pairs), [[pair.text for pair in pairs], [pair.source for pair in pairs]])
    fold_of = assign_folds(groups, folds, seed).tolist()
    outcomes: dict[int, Outcome] = {}
    for fold in range(folds):
        held = {number: pair for number, pair in enumerate(pairs) if fold_of[number] == fold}
        model = train([*background, *(pair for number, pair in enumerate(pairs) if number not in held)], seed)
        outcomes.update(zip(held, align_pairs(held.values(), model), strict=True))
    return [outcomes[number] for number in range(len(pairs))]
