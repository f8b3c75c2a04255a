"""`best` trained on a whole dataset, to be stored and applied to new text."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

from retold.errors import RetoldError
from retold.studies.best.features import FAMILIES, Features
from retold.studies.best.stack import FirstStage, Floats, Labels, PairModel, SegmentModel

FORMAT = 1


@dataclass(frozen=True)
class Best:
    """Its methods take an annotation table, the paper's features of the same segments, and the 5-gram model."""

    first_stage: FirstStage
    segments: SegmentModel
    pairs: PairModel
    function_words: list[str]

    @classmethod
    def train(
        cls,
        features: Features,
        labels: Labels,
        held_out: pd.DataFrame,
        function_words: Collection[str],
        seed: int,
    ) -> "Best":
        """`held_out` has the rows to train on, each as scored by a first stage that had not seen it."""
        train = held_out.index.to_numpy()
        second = held_out, labels[train], FAMILIES, seed
        first = FirstStage(features, labels, train, seed)
        return cls(first, SegmentModel(*second), PairModel(*second), list(function_words))

    def segment_scores(
        self, annotation: pd.DataFrame, features: pd.DataFrame, language_model: Path
    ) -> Floats:
        """For each segment, the log odds that it is a rewrite."""
        return self.segments.scores(self._table(annotation, features, language_model, paired=False))

    def pair_scores(self, annotation: pd.DataFrame, features: pd.DataFrame, language_model: Path) -> Floats:
        """For each pair of segments 2i and 2i + 1, the log odds that the second is the rewrite."""
        return self.pairs.scores(self._table(annotation, features, language_model, paired=True))

    def _table(
        self, annotation: pd.DataFrame, paper: pd.DataFrame, model: Path, paired: bool
    ) -> pd.DataFrame:
        features = Features(annotation, paper, model, self.function_words, paired)
        return self.first_stage.table(features, np.arange(len(paper)))

    def save(self, path: Path) -> None:
        joblib.dump((FORMAT, self), path, compress=3)

    @classmethod
    def load(cls, path: Path) -> "Best":
        """The file is a pickle, which can run code: load only one that you trust."""
        version, model = joblib.load(path)
        if version != FORMAT:
            raise RetoldError(f"{path}: a model of format {version}; this release reads format {FORMAT}")
        return model
