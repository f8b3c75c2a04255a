"""SVM-rank (Joachims 2006) with a linear kernel."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC
from sklearn.utils.validation import validate_data

_PASSES = 20_000


class SvmRank(BaseEstimator):
    """A hinge-loss SVM without bias on the differences within pairs, which are rows 2i and 2i + 1.

    A higher score means a later version. `c` is the cost for each pair. With `standardise`, each
    feature's differences are scaled to a root mean square of 1.
    """

    def __init__(self, c: float = 1.0, standardise: bool = True, random_state: int = 0) -> None:
        self.c = c
        self.standardise = standardise
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        values, labels = validate_data(self, X, y, dtype=float)
        if len(labels) % 2 or (labels[0::2] == labels[1::2]).any():
            raise ValueError("rows 2i and 2i + 1 must be two versions of one text, with different labels")
        differences = (values[1::2] - values[0::2]) * np.where(labels[1::2] > labels[0::2], 1, -1)[:, None]
        scale = np.sqrt((differences**2).mean(axis=0)) if self.standardise else np.ones(values.shape[1])
        scale[scale == 0] = 1
        # Without a bias, turning a pair round changes nothing, and the solver wants two classes.
        sides = np.resize([1, -1], len(differences))
        svm = LinearSVC(
            C=self.c, loss="hinge", fit_intercept=False, max_iter=_PASSES, random_state=self.random_state
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            svm.fit(differences / scale * sides[:, None], sides)
        self.converged_ = bool(svm.n_iter_ < _PASSES)
        self.coef_ = svm.coef_[0] / scale
        return self

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        # Summed row by row: a matrix product may round equal rows differently, and so break a tie.
        return (validate_data(self, X, reset=False) * self.coef_).sum(axis=1)
