"""What the learners on the table of features share: the choice of columns, and selection among them."""

from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline

from retold.errors import RetoldError
from retold.studies.evaluation.validation import cross_validate
from retold.studies.rewriting.experiment import MODEL_FORMAT, Experiment
from retold.studies.rewriting.features import choose
from retold.studies.rewriting.layout import layout_features
from retold.studies.rewriting.learners.information_gain import InformationGain


def feature_table(experiment: Experiment, features: Path, rows: pd.DataFrame) -> pd.DataFrame:
    """The experiment's features of these segments."""
    if experiment.features == ["layout"]:
        return layout_features(rows["text"])
    table = pd.read_parquet(features)
    if unknown := [name for name in experiment.features if not choose(table.columns, [name])]:
        raise RetoldError(f"the config names the feature {unknown[0]}, which the table of features lacks")
    return table.loc[rows.index, choose(table.columns, experiment.features)]


def validate_on_features(
    learner: BaseEstimator, experiment: Experiment, features: Path, rows: pd.DataFrame, final: Path | None
) -> tuple[NDArray[np.float64], list[Pipeline]]:
    """Each segment's held-out score, and each fold's model. One more, fitted on all folds, is saved as `final`.

    Selection is a stage of the model, so it only ever sees the training folds.
    """
    table = feature_table(experiment, features, rows)
    model = Pipeline([("select", InformationGain(experiment.top or table.shape[1])), ("learn", learner)])
    if final:
        counted = ~rows["example"].to_numpy()
        fitted = clone(model).fit(table[counted], rows["rewritten"].to_numpy()[counted])
        joblib.dump({"format": MODEL_FORMAT, "model": fitted}, final)
    return cross_validate(model, table, rows, "decision_function")


def selection(models: list[Pipeline]) -> dict[str, dict[str, float]]:
    """Each feature's mean information gain, and in how many folds it was kept, best first."""
    selectors = [model["select"] for model in models]
    table = pd.DataFrame(
        {
            "gain": np.mean([selector.gains_ for selector in selectors], axis=0),
            "folds": np.sum([selector.get_support() for selector in selectors], axis=0),
        },
        index=selectors[0].feature_names_in_,
    )
    notable = table[(table["folds"] > 0) | ~table.index.str.contains(":")]
    return notable.sort_values("gain", ascending=False, kind="stable").to_dict("index")
