"""What the learners' steps share: an experiment's rows and its outputs."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel

from retold.learning.folds import assign_folds
from retold.studies.corpora.sampling import sample
from retold.studies.evaluation.record import Record, write_json
from retold.studies.evaluation.validation import measure, save_outcomes, with_folds
from retold.studies.rewriting.lengths import length_matched

MODEL_FORMAT = 1


class Experiment(BaseModel):
    """An entry of the config's `experiments`, with its learner's settings filled in."""

    settings: dict[str, Any]
    seed: int
    features: list[str] = []
    top: int | None = None
    kinds: list[str] | None = None
    sample: int | None = None
    max_words: int | None = None
    grouped: bool = True
    length_matched: bool = False

    def rows(self, segments: Path) -> pd.DataFrame:
        """The segments that take part, under their numbers in the whole dataset."""
        table = with_folds(pd.read_parquet(segments), self.seed)
        originals = table.iloc[0::2]
        wanted = ~originals["example"] & originals["kind"].isin(self.kinds or originals["kind"])
        wanted &= originals["words"] <= (self.max_words or np.inf)
        firsts = sample(originals.index[wanted], self.sample, self.seed)
        table = table[table["example"] | np.isin(table.index // 2 * 2, firsts)]
        if not self.grouped:
            table = table.assign(fold=assign_folds(table.index // 2, table["fold"].nunique(), self.seed))
        return length_matched(table) if self.length_matched else table


def conclude(judged: pd.DataFrame, folds: list[dict[str, Any]], outcomes: Path, model: Path) -> Record:
    """Store each item's outcome and each fold's model."""
    save_outcomes(judged, outcomes)
    write_json(model, {"format": MODEL_FORMAT, "folds": folds})
    return measure(judged)
