"""Cross-validation over a table of segments, and the measures of its predictions.

The table has two rows for each pair, the original first, with the columns `rewritten` (the label),
`group`, `fold`, `kind`, `words` and `example`. The paper's examples are predicted, by the model that
did not train on their fold, but never trained on or counted.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

from retold.learning.folds import assign_folds
from retold.studies.corpora.segments import CLASSES
from retold.studies.evaluation.intervals import mean, ratio
from retold.studies.evaluation.record import Record


def with_folds(segments: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A whole dataset with its groups dealt into as many folds by `seed`. An example follows its group."""
    groups, count = segments["group"].to_numpy(), segments["fold"].nunique()
    counted = groups[0::2][~segments["example"].to_numpy()[0::2]]
    fold_of = np.zeros(groups.max() + 1, dtype=int)
    fold_of[counted] = assign_folds(counted, count, seed)
    return segments.assign(fold=fold_of[groups])


def mismatched(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each original beside the rewrite of another in its fold."""
    order, random = np.arange(len(rows)), np.random.default_rng(seed)
    for fold in rows["fold"].unique():
        places = np.flatnonzero((rows["fold"] == fold) & rows["rewritten"] & ~rows["example"])
        order[places] = random.permutation(places)
    return rows.iloc[order]


def training_rows(segments: pd.DataFrame) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """For each fold, the rows to train on and the rows to predict."""
    for fold in np.unique(segments["fold"]):
        held_out = segments["fold"] == fold
        yield np.flatnonzero(~held_out & ~segments["example"]), np.flatnonzero(held_out)


def cross_validate(
    estimator: BaseEstimator, X: Any, segments: pd.DataFrame, method: str
) -> tuple[NDArray[np.float64], list[Any]]:
    """Each segment's output of `method` when held out, and each fold's model."""
    labels = segments["rewritten"].to_numpy()
    output, models = np.zeros(len(segments)), []
    for train, test in training_rows(segments):
        if get_tags(estimator).input_tags.pairwise:
            seen, unseen = X[np.ix_(train, train)], X[np.ix_(test, train)]
        else:
            seen, unseen = X.iloc[train], X.iloc[test]
        models.append(clone(estimator).fit(seen, labels[train]))
        output[test] = getattr(models[-1], method)(unseen)
    return output, models


def judge_classes(segments: pd.DataFrame, scores: NDArray[np.float64]) -> pd.DataFrame:
    """A row for each segment, with its `score` and whether it was classified `right`."""
    return segments.assign(score=scores, right=segments["rewritten"] == (scores > 0))


def judge_order(segments: pd.DataFrame, scores: NDArray[np.float64]) -> pd.DataFrame:
    """A row for each pair, whose `score` is the rewrite's lead. It is `right` above 0, so a tie is an error."""
    lead = scores[1::2] - scores[0::2]
    return segments.iloc[0::2].assign(score=lead, right=lead > 0)


def measure(judged: pd.DataFrame) -> Record:
    """Accuracy overall, by fold and by kind of case, and each class's figures where there are two."""
    rows, examples = judged[~judged["example"]], judged[judged["example"]]
    metrics = mean(rows["right"], rows["group"]).metrics("accuracy")
    if rows["kind"].nunique() > 1:
        for kind, part in rows.groupby("kind"):
            metrics |= mean(part["right"], part["group"]).metrics(f"by_kind.{kind}.accuracy")
    if rows["rewritten"].nunique() > 1:
        for name, label in CLASSES.items():
            actual = (rows["rewritten"] == label).astype(int)
            hits, called = actual * rows["right"], (actual == rows["right"]).astype(int)
            metrics |= ratio(hits, called, rows["group"]).metrics(f"{name}.precision")
            metrics |= ratio(hits, actual, rows["group"]).metrics(f"{name}.recall")
            metrics |= ratio(2 * hits, actual + called, rows["group"]).metrics(f"{name}.f_score")
    return Record(
        metrics,
        folds={"accuracy": rows.groupby("fold")["right"].mean().tolist()},
        details={"examples": {name: part["right"].tolist() for name, part in examples.groupby("pair")}},
    )


def save_outcomes(judged: pd.DataFrame, path: Path) -> None:
    """Each counted item's score, under its segment's number and without its text. `retold compare` reads these."""
    columns = ["pair", "rewritten", "kind", "words", "group", "fold", "score", "right"]
    judged.loc[~judged["example"], columns].round({"score": 6}).to_parquet(path)
