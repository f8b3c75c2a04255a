"""Each segment's evidence by family, as it looks to a model that has not trained on that segment."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from retold.studies.best import surprisal
from retold.studies.best.edits import Edits
from retold.studies.best.grams import Rows, linear_scores, tag_grams, word_grams
from retold.studies.best.joins import Joins

EDITS = "edits"
"""The one family that reads both versions, and so only serves for ranking."""
FAMILIES = ["length", "paper_features", "surprisal", "word_grams", "tag_grams", "token_model", EDITS]

_LENGTHS = ["F17", "F18", "F19"]
_SUMS = ["F20", "F23"]  # length times perplexity, so they would tell the length when that is left out
_SKEWED = ["F2", "F21", "F22", "F24", "F25"]


class Evidence:
    """Segments are numbered from 0, and 2i and 2i + 1 are a pair."""

    def __init__(
        self, table: pd.DataFrame, features: pd.DataFrame, model: Path, function_words: Collection[str]
    ) -> None:
        scores, edits = surprisal.token_scores(table, model), Edits(table)
        paper = features.loc[:, ~features.columns.str.contains(":")].drop(columns=_LENGTHS + _SUMS)
        fixed = {
            "length": np.log(features[_LENGTHS]),
            "paper_features": paper.assign(**np.log(paper[_SKEWED])),
            "surprisal": surprisal.statistics(table, scores),
            EDITS: edits.statistics(scores),
        }
        self._fixed = pd.concat(fixed, axis="columns")
        self._grams = {
            "word_grams": word_grams(table),
            "tag_grams": tag_grams(table, function_words),
            EDITS: [edits.grams()],
        }
        self._joins = Joins(table, scores, edits.joined)

    def by_fold(
        self, labels: NDArray[np.bool_], folds: NDArray[np.intp], usable: NDArray[np.bool_], seed: int
    ) -> Iterator[tuple[int, pd.DataFrame]]:
        """For each fold, a table of all segments in which nothing was learnt from that fold.

        A training segment's learnt columns come from models that lack its own fold too. Only `usable`
        segments are trained on.
        """

        @cache
        def without(left_out: frozenset[int]) -> pd.DataFrame:
            held = np.isin(folds, list(left_out))
            return self._learnt(labels, np.flatnonzero(usable & ~held), np.flatnonzero(held), seed)

        numbers = np.unique(folds).tolist()
        for outer in numbers:
            parts = [
                without(frozenset([outer, inner])).loc[np.flatnonzero(folds == inner)] for inner in numbers
            ]
            yield outer, self._fixed.join(pd.concat(parts))

    def _learnt(self, labels: NDArray[np.bool_], train: Rows, test: Rows, seed: int) -> pd.DataFrame:
        parts = {name: linear_scores(views, labels, train, test, seed) for name, views in self._grams.items()}
        return pd.concat(
            parts | {"token_model": self._joins.statistics(labels, train, test, seed)}, axis="columns"
        )
