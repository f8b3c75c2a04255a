"""RIPPER (Cohen 1995) with numeric thresholds, on top of the wittgenstein package."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import validate_data

from retold.studies.rewriting.learners.information_gain import discretise
from retold.studies.rewriting.learners.rule_search import Coverage, RuleSearch

_LEAST_LOG_ODDS = 0.001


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
        counts = np.ones((len(self.rules_) + 1, 2))  # Laplace's correction
        np.add.at(counts, (self._first_rule(values), label), 1)
        sides = np.append(np.ones(len(self.rules_)), -1) * (1 if self.target else -1)
        self.log_odds_ = sides * (sides * np.log(counts[:, 1] / counts[:, 0])).clip(min=_LEAST_LOG_ODDS)
        return self

    def _cuts(self, column: NDArray[np.float64], label: NDArray[np.intp]) -> list[float]:
        cuts = discretise(column, label)[0]
        if np.unique_counts(column).counts.max() < len(column) / 4:
            cuts += np.quantile(column, np.linspace(0, 1, self.quantiles + 2)[1:-1]).tolist()
        return sorted(set(cuts))

    def _learn(
        self, values: NDArray[np.float64], label: NDArray[np.intp], flags: list[tuple[int, float]]
    ) -> list[list[Condition]]:
        table = np.column_stack([values[:, column] > cut for column, cut in flags])
        settings = self.optimisations, self.prune_share, self.description_length_surplus, self.random_state
        rules = RuleSearch(Coverage(table, label == self.target), *settings).run()
        return [_tightest([Condition(*flags[flag], above) for flag, above in rule]) for rule in rules]

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        """The log odds of class 1 among the training rows that the same rule decided, with that rule's sign."""
        return self.log_odds_[self._first_rule(validate_data(self, X, reset=False))]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.classes_[(self.decision_function(X) > 0).astype(int)]

    def _first_rule(self, values: NDArray[np.float64]) -> NDArray[np.intp]:
        """For each row, the number of the first rule that covers it, or the number of rules if none does."""
        covered = np.ones((len(self.rules_) + 1, len(values)), dtype=bool)
        for number, rule in enumerate(self.rules_):
            for column, cut, above in rule:
                covered[number] &= (values[:, column] > cut) == above
        return covered.argmax(axis=0)


def _tightest(rule: list[Condition]) -> list[Condition]:
    """The same rule with one bound for each feature and side."""
    bounds: dict[tuple[int, bool], float] = {}
    for column, cut, above in rule:
        bounds[column, above] = (max if above else min)(cut, bounds.get((column, above), cut))
    return [Condition(column, cut, above) for (column, above), cut in bounds.items()]
