"""Nested cross-validation of `best`, with its ablation, learning curve and controls."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from retold.studies.best.features import FAMILIES, Features
from retold.studies.best.stack import FirstStage, PairModel, SegmentModel
from retold.studies.evaluation.intervals import mean
from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import judge_classes, judge_order, measure
from retold.studies.rewriting.lengths import has_mirror_image

Judged = dict[str, pd.DataFrame]
"""For `classification` and for `ranking`, each item with its score and whether that is right."""

SHUFFLED_SHARE = 0.3
"""Of the pairs, that the control with shuffled labels trains on."""
_LENGTH_BANDS = np.array([0, 50, 100, 200, 400, 1000])
_LEAST_MATCHED_PAIRS = 10  # in each fold


class CrossValidation:
    """Trains the first stage without each fold and each two folds, on a `share` of each fold's pairs.

    So when a fold is judged, neither stage has seen it, and the second stage has learnt only from scores that the
    first gave to unseen segments.
    """

    def __init__(self, features: Features, segments: pd.DataFrame, seed: int, share: float = 1) -> None:
        self._segments, self._seed = segments, seed
        self._labels, self._folds = segments["rewritten"].to_numpy(), segments["fold"].to_numpy()
        self._usable = random_share(segments, share, np.random.default_rng(seed))
        numbers = np.unique(self._folds).tolist()
        self._tables: dict[tuple[int, ...], pd.DataFrame] = {}
        for left_out in (*combinations(numbers, 1), *combinations(numbers, 2)):
            held = np.isin(self._folds, left_out)
            stage = FirstStage(features, self._labels, np.flatnonzero(self._usable & ~held), seed)
            wanted = held if len(left_out) == 1 else held & self._usable
            self._tables[left_out] = stage.table(features, np.flatnonzero(wanted))

    def held_out(self) -> pd.DataFrame:
        """Each training segment, as scored by the first stage that lacks its fold."""
        tables = [table for left_out, table in self._tables.items() if len(left_out) == 1]
        return pd.concat(tables).loc[np.flatnonzero(self._usable)]

    def judge(self, families: Collection[str] = FAMILIES, among: NDArray[np.bool_] | bool = True) -> Judged:
        """Train the second stage on these families, and judge each fold. Both use only the segments `among`."""
        taken = np.broadcast_to(among, len(self._folds))
        single, paired = np.zeros((2, len(taken)))
        for fold in np.unique(self._folds).tolist():
            inner = pd.concat(table for key, table in self._tables.items() if len(key) == 2 and fold in key)
            train = np.flatnonzero(taken & self._usable & (self._folds != fold))
            test = np.flatnonzero(taken & (self._folds == fold))
            seen = inner.loc[train], self._labels[train], families, self._seed
            unseen = self._tables[fold,].loc[test]
            single[test] = SegmentModel(*seen).scores(unseen)
            paired[test[1::2]] = PairModel(*seen).scores(unseen)
        segments = self._segments[taken]
        # The pairs' first texts score 0. Under shuffled labels the second may be the original.
        toward_rewrite = np.where(self._labels, paired, -paired)[taken]
        return {
            "classification": judge_classes(segments, single[taken]),
            "ranking": judge_order(segments, toward_rewrite),
        }


def random_share(segments: pd.DataFrame, share: float, random: np.random.Generator) -> NDArray[np.bool_]:
    """Marks both segments of exactly this share of each fold's pairs, and never the paper's examples."""
    pairs = segments.iloc[0::2]
    lots = pd.Series(random.random(len(pairs)), pairs.index).mask(pairs["example"])
    return (lots.groupby(pairs["fold"]).rank(pct=True) <= share).to_numpy().repeat(2)


def shuffle_labels(segments: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Swap the labels of exactly half of each fold's pairs.

    A coin for each pair will not do. A model that can tell the two versions apart then learns whether most
    training pairs were swapped, says the same of every test pair, and strays from 50% as far as the folds do.
    """
    swapped = random_share(segments, 0.5, np.random.default_rng([seed, 1]))
    return segments.assign(rewritten=segments["rewritten"] ^ swapped)


def variants(
    whole: CrossValidation, features: Features, segments: pd.DataFrame, shares: Sequence[float], seed: int
) -> Iterator[tuple[str, Judged]]:
    """The ablation, the controls and the learning curve, each under the name that its metrics get."""
    for family in FAMILIES:
        yield f"without.{family}", whole.judge(set(FAMILIES) - {family})
    yield "length_only", whole.judge(["length"])
    matched = has_mirror_image(segments)
    if pd.Series(matched).groupby(segments["fold"]).sum().min() >= 2 * _LEAST_MATCHED_PAIRS:
        yield "length_matched", whole.judge(among=matched)
    for share in shares:
        yield f"learning_curve.{100 * share:.0f}", CrossValidation(features, segments, seed, share).judge()
    yield (
        "shuffled_labels",
        CrossValidation(features, shuffle_labels(segments, seed), seed, SHUFFLED_SHARE).judge(),
    )


def summarise(judged: Judged, others: Iterable[tuple[str, Judged]], segments: pd.DataFrame) -> Record:
    """Every experiment's measures for the whole model, its accuracy by length, and each variant's accuracy."""
    record = Record()
    for task, items in judged.items():
        measured, counted = measure(items), items[~items["example"]]
        record.metrics |= {f"{task}.{name}": value for name, value in measured.metrics.items()}
        record.folds[f"{task}_accuracy"] = measured.folds["accuracy"]
        # A pair goes by its original's length, so that each band holds as many originals as rewrites.
        words = segments["words"].to_numpy()[counted.index // 2 * 2]
        for least, part in counted.groupby(_LENGTH_BANDS[np.digitize(words, _LENGTH_BANDS) - 1]):
            record.metrics |= mean(part["right"], part["group"]).metrics(f"by_length.{least}.{task}")
            record.metrics[f"by_length.{least}.pairs"] = part["pair"].nunique()
    for name, variant in others:
        for task, items in variant.items():
            counted = items[~items["example"]]
            record.metrics |= mean(counted["right"], counted["group"]).metrics(f"{name}.{task}")
        if name == "length_matched":
            record.metrics[f"{name}.pairs"] = counted["pair"].nunique()
    return record
