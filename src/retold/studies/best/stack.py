"""The two stages of `best`, a stacked model (Wolpert 1992).

The first stage sums up the n-grams and the tokens in a few scores. The second judges a segment or a pair from
these and the other features. It must be trained on scores that the first gave to segments that it had not seen.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from retold.studies.best.features import EDITS, Features
from retold.studies.best.ngrams import NgramModel, Rows
from retold.studies.best.token_model import TokenModel

Floats = NDArray[np.floating[Any]]
Labels = NDArray[np.bool_]

# A score of the first stage sums up thousands of features, so it weighs more than a plain column.
_SCORES, _SCORE_WEIGHT = ["single", "paired", "evidence", "odds"], 3
_LOG_ODDS_PER_MARGIN = 2.5  # puts the SVM's output on the scale of the trees'


class FirstStage:
    def __init__(self, features: Features, labels: Labels, train: Rows, seed: int) -> None:
        """`labels` say of every segment whether it is a rewrite. Only those of the `train` rows are read."""
        self._ngrams = {
            family: NgramModel([table[train] for table in tables], labels[train], seed)
            for family, tables in features.ngrams.items()
        }
        segment = features.tokens["segment"].to_numpy()
        chosen = np.isin(segment, train)
        edited = features.follows_another[chosen] & labels[segment[chosen]]
        self._tokens = TokenModel(features.tokens[chosen], edited, seed)

    def table(self, features: Features, rows: Rows) -> pd.DataFrame:
        """What the second stage reads of these segments: their plain features, and this stage's scores."""
        scores = {
            family: self._ngrams[family].scores([table[rows] for table in tables]).set_axis(rows)
            for family, tables in features.ngrams.items()
        }
        scores["token_model"] = self._tokens.scores(features.tokens[features.tokens["segment"].isin(rows)])
        return features.columns.loc[rows].join(pd.concat(scores, axis="columns"))


class _Scaler:
    """Standardises the columns of some families."""

    def __init__(self, table: pd.DataFrame, families: Collection[str]) -> None:
        self.columns = table.columns[table.columns.get_level_values(0).isin(families)]
        self._mean, self._spread = table[self.columns].mean(), table[self.columns].std().clip(lower=1e-9)

    def __call__(self, table: pd.DataFrame) -> Floats:
        values = ((table[self.columns] - self._mean) / self._spread).fillna(0).clip(-4, 4).to_numpy()
        return values * np.where(self.columns.get_level_values(1).isin(_SCORES), _SCORE_WEIGHT, 1)


class SegmentModel:
    """The mean of boosted trees and an SVM with a Gaussian kernel."""

    def __init__(self, table: pd.DataFrame, labels: Labels, families: Collection[str], seed: int) -> None:
        self._scale = _Scaler(table, set(families) - {EDITS})
        values = self._scale(table)
        self._trees, self._gamma = _boosting(seed).fit(values, labels), 0.5 / values.shape[1]
        # BLAS computes the kernel several times as fast as the SVM's own loop does.
        svm = SVC(C=3, kernel="precomputed").fit(rbf_kernel(values, gamma=self._gamma), labels)
        self._support, self._weights, self._bias = values[svm.support_], svm.dual_coef_[0], svm.intercept_[0]

    def scores(self, table: pd.DataFrame) -> Floats:
        """For each segment, the log odds that it is a rewrite."""
        values = self._scale(table)
        margin = rbf_kernel(values, self._support, gamma=self._gamma) @ self._weights + self._bias
        return (self._trees.decision_function(values) + _LOG_ODDS_PER_MARGIN * margin) / 2


class PairModel:
    """The mean of boosted trees and a logistic regression, on the difference between rows 2i and 2i + 1.

    Both see each pair both ways round, so swapping a pair's texts only changes the sign of its score.
    """

    def __init__(self, table: pd.DataFrame, labels: Labels, families: Collection[str], seed: int) -> None:
        self._scale = _Scaler(table, families)
        both, truth = np.vstack(self._both_ways(table)), np.concatenate([labels[1::2], labels[0::2]])
        learners = LogisticRegression(C=0.02, max_iter=500), _boosting(seed)
        self._models = [learner.fit(both, truth) for learner in learners]

    def scores(self, table: pd.DataFrame) -> Floats:
        """For each pair, the log odds that its second text is the rewrite."""
        forward, backward = self._both_ways(table)
        margins = [
            each.decision_function(forward) - each.decision_function(backward) for each in self._models
        ]
        return np.mean(margins, axis=0) / 2

    def _both_ways(self, table: pd.DataFrame) -> list[Floats]:
        values = self._scale(table)
        edits = values[:, self._scale.columns.get_level_values(0) == EDITS]
        difference, amount = values[1::2] - values[0::2], edits[1::2] + edits[0::2]
        return [np.hstack([difference, amount]), np.hstack([-difference, amount])]


def _boosting(seed: int) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        max_iter=100,
        learning_rate=0.09,
        max_depth=4,
        max_features=0.25,
        max_bins=127,
        early_stopping=False,
        random_state=seed,
    )
