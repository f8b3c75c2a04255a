"""wittgenstein's search for rules, with the measures of Weka's JRip and with counting done in NumPy.

Left as it is, wittgenstein prefers narrow rules and stops early, which costs up to five points against
JRip. It has no settings for these measures, so they are swapped in for the length of a fit.
"""

import warnings
from math import log
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import xlogy
from wittgenstein import base_functions, ripper
from wittgenstein.base import Cond, Rule, Ruleset
from wittgenstein.catnap import CatNap

_total_bits = ripper._rs_total_bits_cn


def search(
    flags: NDArray[np.bool_], label: NDArray[np.intp], **settings: Any
) -> list[list[tuple[int, bool]]]:
    """Rules for label 1. Each tests some columns for true or false."""
    learner = _Search(**settings)
    replaced: dict[str, Any] = {
        "CatNap": lambda *_, **__: _Coverage(flags, label == 1),
        "_RIPPER_growphase_prune_metric_cn": _worth,
        "_exceptions_bits_cn": _error_bits,
        "_rs_total_bits_cn": _bits_of_best_subset,
    }
    with (
        patch.multiple(ripper, **replaced),
        patch.object(base_functions, "best_rule_successor_cn", _best_successor),
        warnings.catch_warnings(action="ignore"),  # it warns of an empty rule set, which is an answer
    ):
        learner.fit(pd.DataFrame({"unused": flags[:, 0]}), label, pos_class=1)
    return [[(int(test.feature), test.val) for test in rule.conds] for rule in learner.ruleset_.rules]


class _Search(ripper.RIPPER):
    """Each optimisation draws new samples, then adds rules for what is left uncovered, as Cohen describes."""

    random_state: int

    def _optimize_ruleset_cn(
        self, rules: Ruleset, positives: set[int], negatives: set[int], **options: Any
    ) -> Ruleset:
        self.random_state += 1
        options["random_state"] = self.random_state
        rules = super()._optimize_ruleset_cn(self._paying(rules), positives, negatives, **options)
        covered = set(np.flatnonzero(self.cn.union(rules)).tolist())
        uncovered = positives - covered, negatives - covered
        return self._paying(
            self._grow_ruleset_cn(*uncovered, dl_allowance=self.dl_allowance, initial_model=rules, **options)
        )

    def _paying(self, rules: Ruleset) -> Ruleset:
        """Without the rules whose deletion shortens the description, the last first."""
        for rule in reversed(rules.rules):
            fewer = Ruleset([each for each in rules.rules if each is not rule])
            rules = min(fewer, rules, key=lambda each: _total_bits(self.cn, each, self.cn.conds, None, None))
        rules.possible_conds = self.cn.conds
        return rules

    def _cover_remaining_positives_cn(self, *_: Any, **__: Any) -> None:
        """Done in each optimisation."""

    def recalibrate_proba(self, *_: Any, **__: Any) -> None:
        """Probabilities are not used."""


def _array(rows: set[int]) -> NDArray[np.intp]:
    return np.fromiter(rows, np.intp, len(rows))


class _Coverage(CatNap):
    """Which rows a rule covers."""

    def __init__(self, flags: NDArray[np.bool_], positive: NDArray[np.bool_]) -> None:
        self.positive = positive
        self.flags, self._columns = np.ascontiguousarray(flags), np.ascontiguousarray(flags.T)
        self.conds = [Cond(str(column), value) for value in (True, False) for column in range(flags.shape[1])]

    def mask(self, rule: Rule) -> NDArray[np.bool_]:
        covered = np.ones(len(self.flags), dtype=bool)
        for test in rule.conds:
            covered &= self._columns[int(test.feature)] == test.val
        return covered

    def union(self, rules: Ruleset) -> NDArray[np.bool_]:
        return np.any([np.zeros_like(self.positive), *map(self.mask, rules.rules)], axis=0)

    def rule_covers(self, rule: Rule, subset: set[int]) -> set[int]:
        return subset.intersection(np.flatnonzero(self.mask(rule)).tolist())


def _best_successor(
    cover: _Coverage, rule: Rule, positives: set[int], negatives: set[int], verbosity: int
) -> Rule | None:
    """The rule with the one more test that has the highest FOIL gain, if any gains."""
    rows = [cover.flags[_array(cover.rule_covers(rule, side))] for side in (positives, negatives)]
    passing = [each.sum(axis=0, dtype=np.int32) for each in rows]
    right, wrong = (
        np.concatenate([true, len(each) - true]) for true, each in zip(passing, rows, strict=True)
    )
    before = (len(rows[0]) + 1) / (len(rows[0]) + len(rows[1]) + 1)
    gains = right * np.log2((right + 1) / (right + wrong + 1) / before) * (right > 1)  # JRip's minimum weight
    return Rule([*rule.conds, cover.conds[gains.argmax()]]) if gains.max() > 0 else None


def _worth(cover: _Coverage, rule: Rule, positives: set[int], negatives: set[int]) -> float:
    """Precision with Laplace's correction, so that covering nothing is worth a half."""
    right, wrong = (len(cover.rule_covers(rule, side)) for side in (positives, negatives))
    return (right + 1) / (right + wrong + 2)


def _error_bits(cover: _Coverage, rules: Ruleset, *_: Any, **__: Any) -> float:
    """The code of Quinlan (1995), which is shortest when false positives and false negatives balance."""
    covered, total = cover.union(rules), len(cover.positive)
    right, wrong = np.count_nonzero(covered & cover.positive), np.count_nonzero(covered & ~cover.positive)
    missed = np.count_nonzero(cover.positive) - right
    smaller, larger = sorted([(right + wrong, wrong), (total - right - wrong, missed)])
    return _subset_bits(*smaller, expected=smaller[1]) + _subset_bits(*larger, expected=(wrong + missed) / 2)


def _subset_bits(size: Any, errors: Any, expected: Any) -> float:
    rate = min(1, expected / max(1, size))
    return -(xlogy(errors, rate) + xlogy(size - errors, 1 - rate)) / log(2)


def _bits_of_best_subset(*arguments: Any, **options: Any) -> Any:
    """A rule and its variants are all judged after deleting the rules that do not pay."""
    with patch.object(ripper, "_rs_total_bits_cn", _total_bits):  # it calls itself for the plain total
        return _total_bits(*arguments, **options | {"bestsubset_dl": True})
