"""From the families of evidence to a verdict on each segment and on each pair."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from retold.studies.best.evidence import EDITS
from retold.studies.best.grams import Rows

Floats = NDArray[np.float64]

# A learnt column sums up thousands of features, so it weighs more than a plain one.
_LEARNT = ["single", "paired", "evidence", "odds"]
_LEARNT_WEIGHT = 3


def stack(
    evidence: pd.DataFrame,
    families: Collection[str],
    labels: NDArray[np.bool_],
    folds: NDArray[np.intp],
    train: Rows,
    seed: int,
) -> tuple[Floats, Floats]:
    """Log odds for every segment that it is a rewrite, and for every pair that its second is."""
    table = evidence.loc[:, evidence.columns.get_level_values(0).isin(families)]
    known = table.iloc[train]
    values = ((table - known.mean()) / known.std().clip(lower=1e-9)).fillna(0).clip(-4, 4).to_numpy()
    values = values * np.where(table.columns.get_level_values(1).isin(_LEARNT), _LEARNT_WEIGHT, 1)
    is_edit = table.columns.get_level_values(0) == EDITS

    def held_out(learner: BaseEstimator) -> Floats:
        seen, inner = values[train][:, ~is_edit], PredefinedSplit(folds[train])
        scores = learner.fit(seen, labels[train]).decision_function(values[:, ~is_edit])
        scores[train] = cross_val_predict(learner, seen, labels[train], cv=inner, method="decision_function")
        return scores

    opinions = np.column_stack([held_out(_boosting(seed)), held_out(SVC(C=3, gamma=0.003))])
    single = LogisticRegression().fit(opinions[train], labels[train]).decision_function(opinions)
    return single, _rank(
        np.column_stack([values, opinions]), values[:, is_edit], labels[1::2], train[1::2] // 2, seed
    )


def _boosting(seed: int) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        max_iter=150,
        learning_rate=0.06,
        max_depth=4,
        max_features=0.25,
        early_stopping=False,
        random_state=seed,
    )


def _rank(
    values: Floats, edits: Floats, second_is_rewrite: NDArray[np.bool_], train: Rows, seed: int
) -> Floats:
    """Trained on each pair both ways round, so that swapping a pair turns its score."""
    difference, amount = values[1::2] - values[0::2], edits[1::2] + edits[0::2]
    forward, backward = np.hstack([difference, amount]), np.hstack([-difference, amount])
    both = np.vstack([forward[train], backward[train]])
    truth = np.concatenate([second_is_rewrite[train], ~second_is_rewrite[train]])
    models = [each.fit(both, truth) for each in (LogisticRegression(C=0.02, max_iter=500), _boosting(seed))]
    return (
        np.mean(
            [each.decision_function(forward) - each.decision_function(backward) for each in models], axis=0
        )
        / 2
    )
