"""Cross-validation of the aligner: each pair is aligned by a model that was trained without its documents."""

from collections.abc import Callable, Sequence
from functools import cache

from retold.alignment.aligner import align_pairs
from retold.alignment.training import train
from retold.learning.folds import assign_folds, connected_groups
from retold.pan.pairs import Outcome, Pair
from retold.studies.corpora.overlap import SharedContent


def out_of_fold(
    pairs: Sequence[Pair], background: Sequence[Pair] = (), folds: int = 5, seed: int = 0
) -> list[Outcome]:
    """One outcome for each of `pairs`, from a model trained on `background` and the other folds."""
    fold_of = document_folds(pairs, folds, seed)
    return _align_by_fold(pairs, fold_of, lambda fold: [*background, *_outside(pairs, fold_of, fold)], seed)


def on_disjoint_documents(
    test: Sequence[Pair], training: Sequence[Pair], shared_run: int, seed: int = 0
) -> list[Outcome]:
    """One outcome for each `test` pair, from a model that learnt only from `training` pairs unrelated to it.

    PAN13's two sets share so many documents that dropping the pairs which have one would empty either set. So
    both are halved together, and each half of the test set is aligned by a model of the other half of the training
    set. A training pair is also dropped if its source or a reused passage shares `shared_run` words in a row with
    a document to be aligned. The text around the passages may still be shared: PAN draws it from a small pool.
    """
    fold_of = document_folds([*test, *training], 2, seed)
    test_folds, training_folds = fold_of[: len(test)], fold_of[len(test) :]

    def unrelated(fold: int) -> list[Pair]:
        held_out = {
            text for pair in _outside(test, test_folds, 1 - fold) for text in (pair.text, pair.source)
        }
        is_shared = cache(SharedContent(held_out, shared_run).found_in)
        others = _outside(training, training_folds, fold)
        return [pair for pair in others if not any(map(is_shared, (pair.source, *_reused_passages(pair))))]

    return _align_by_fold(test, test_folds, unrelated, seed)


def document_folds(pairs: Sequence[Pair], folds: int, seed: int) -> list[int]:
    """Each pair's fold. Pairs that share a text or a source stay in one."""
    groups = connected_groups(len(pairs), [[pair.text for pair in pairs], [pair.source for pair in pairs]])
    return [int(fold) for fold in assign_folds(groups, folds, seed)]


def _align_by_fold(
    pairs: Sequence[Pair], fold_of: list[int], training_for: Callable[[int], list[Pair]], seed: int
) -> list[Outcome]:
    outcomes: dict[int, Outcome] = {}
    for fold in sorted(set(fold_of)):
        held = {number: pair for number, pair in enumerate(pairs) if fold_of[number] == fold}
        outcomes.update(zip(held, align_pairs(held.values(), train(training_for(fold), seed)), strict=True))
    return [outcomes[number] for number in range(len(pairs))]


def _outside(pairs: Sequence[Pair], fold_of: list[int], fold: int) -> list[Pair]:
    return [pair for pair, own in zip(pairs, fold_of, strict=True) if own != fold]


def _reused_passages(pair: Pair) -> list[str]:
    return [pair.text[case.passage.start : case.passage.end] for case in pair.cases]
