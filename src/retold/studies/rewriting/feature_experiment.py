"""What the learners on the table of features share: the choice of columns, and selection among them."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from retold.errors import RetoldError
from retold.studies.evaluation.validation import cross_validate
from retold.studies.rewriting.experiment import Experiment
from retold.studies.rewriting.features import choose
from retold.studies.rewriting.layout import layout_features
from retold.studies.rewriting.learners.information_gain import InformationGain


def validate_on_features(
    learner: BaseEstimator, method: str, experiment: Experiment, features: Path, rows: pd.DataFrame
) -> tuple[NDArray[np.float64], list[Pipeline]]:
    """Selection is a stage of the model, so it only ever sees the training folds."""
    if experiment.features == ["layout"]:
        table = layout_features(rows["text"])
    else:
        table = pd.read_parquet(features)
        if unknown := [name for name in experiment.features if not choose(table.columns, [name])]:
            raise RetoldError(f"the config names the feature {unknown[0]}, which the table of features lacks")
        table = table.loc[rows.index, choose(table.columns, experiment.features)]
    model = Pipeline([("select", InformationGain(experiment.top or table.shape[1])), ("learn", learner)])
    return cross_validate(model, table, rows, method)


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
