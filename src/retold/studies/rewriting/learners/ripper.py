"""RIPPER (Cohen 1995) with numeric thresholds, on top of the wittgenstein package."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import validate_data

from retold.studies.rewriting.learners.information_gain import discretise
from retold.studies.rewriting.learners.rule_search import search


class Condition(NamedTuple):
    column: int
    cut: float
    above: bool


class Ripper(ClassifierMixin, BaseEstimator):
    """Learns rules for the class numbered `target`, 0 or 1; what no rule covers belongs to the other.

    wittgenstein can only test for equality, so it is given `x > cut` flags to choose from. A
    feature's cuts are those of MDL discretisation. A feature that tells little alone may tell much
    beside another, so those with many values are also cut at `quantiles` evenly spaced quantiles.
    The other defaults are those of Weka's JRip.
    """

    def __init__(
        self,
        optimisations: int = 2,
        prune_share: float = 1 / 3,
        description_length_surplus: int = 64,
        quantiles: int = 15,
        target: int = 1,
        random_state: int = 0,
    ) -> None:
        self.optimisations = optimisations
        self.prune_share = prune_share
        self.description_length_surplus = description_length_surplus
        self.quantiles = quantiles
        self.target = target
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        values, labels = validate_data(self, X, y)
        self.classes_, label = np.unique(labels, return_inverse=True)
        flags = [(index, cut) for index, column in enumerate(values.T) for cut in self._cuts(column, label)]
        self.rules_: list[list[Condition]] = self._learn(values, label, flags) if flags else []
        return self

    def _cuts(self, column: NDArray[np.float64], label: NDArray[np.intp]) -> list[float]:
        cuts = discretise(column, label)[0]
        if np.unique_counts(column).counts.max() < len(column) / 4:
            cuts += np.quantile(column, np.linspace(0, 1, self.quantiles + 2)[1:-1]).tolist()
        return sorted(set(cuts))

    def _learn(
        self, values: NDArray[np.float64], label: NDArray[np.intp], flags: list[tuple[int, float]]
    ) -> list[list[Condition]]:
        rules = search(
            np.column_stack([values[:, column] > cut for column, cut in flags]),
            (label == self.target).astype(int),
            k=self.optimisations,
            prune_size=self.prune_share,
            dl_allowance=self.description_length_surplus,
            random_state=self.random_state,
        )
        return [_tightest([Condition(*flags[flag], above) for flag, above in rule]) for rule in rules]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        values = validate_data(self, X, reset=False)
        covered = np.zeros(len(values), dtype=bool)
        for rule in self.rules_:
            covered |= np.all([(values[:, column] > cut) == above for column, cut, above in rule], axis=0)
        return self.classes_[np.where(covered, self.target, 1 - self.target)]


def _tightest(rule: list[Condition]) -> list[Condition]:
    """The same rule with one bound for each feature and side."""
    bounds: dict[tuple[int, bool], float] = {}
    for column, cut, above in rule:
        bounds[column, above] = (max if above else min)(cut, bounds.get((column, above), cut))
    return [Condition(column, cut, above) for (column, above), cut in bounds.items()]
