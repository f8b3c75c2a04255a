"""RIPPER's search for rules (Cohen 1995), with the measures of Weka's JRip.

The wittgenstein package supplies the rules, their pruning and their cost in bits, and `Coverage` subclasses its
cache of covered rows. Its own search prefers narrow rules and stops early, which costs up to five points against
JRip. That search calls its measures as module functions, which a subclass cannot replace, so the loops are here.
"""

from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy
from wittgenstein.base import Cond, Rule
from wittgenstein.base_functions import _rule_accuracy_cn, prune_rule_cn, random_split, rm_rule_covers_cn
from wittgenstein.catnap import CatNap
from wittgenstein.ripper import _r_theory_bits

Rows = tuple[set[int], set[int]]
"""The numbers of some positive rows, and of some negative ones."""

MINIMUM_COVERAGE = 2
"""The fewest positive rows that a growing rule may cover. JRip calls it the minimum weight."""


class Coverage(CatNap):
    """Which rows of a table of true or false flags a rule covers, counted in NumPy."""

    def __init__(self, flags: NDArray[np.bool_], positive: NDArray[np.bool_]) -> None:
        self.positive = positive
        self.flags, self._columns = np.ascontiguousarray(flags), np.ascontiguousarray(flags.T)
        self.conds = [Cond(str(column), value) for value in (True, False) for column in range(flags.shape[1])]

    def mask(self, rule: Rule) -> NDArray[np.bool_]:
        covered = np.ones(len(self.flags), dtype=bool)
        for test in rule.conds:
            covered &= self._columns[int(test.feature)] == test.val
        return covered

    def union(self, rules: list[Rule]) -> NDArray[np.bool_]:
        return np.any([np.zeros_like(self.positive), *map(self.mask, rules)], axis=0)

    def rule_covers(self, rule: Rule, subset: set[int]) -> set[int]:
        return subset.intersection(np.flatnonzero(self.mask(rule)).tolist())

    def bits(self, rules: list[Rule]) -> float:
        """The description length of the rules and of their errors."""
        return self.rule_bits(rules) + self.error_bits(self.union(rules))

    def rule_bits(self, rules: list[Rule]) -> float:
        return sum(_r_theory_bits(rule, self.conds) for rule in rules)

    def error_bits(self, covered: NDArray[np.bool_]) -> float:
        """The code of Quinlan (1995), which is shortest when false positives and false negatives balance."""
        right = int(np.count_nonzero(covered & self.positive))
        wrong, missed = int(covered.sum()) - right, int(self.positive.sum()) - right
        smaller, larger = sorted([(right + wrong, wrong), (len(covered) - right - wrong, missed)])
        return _subset_bits(*smaller, smaller[1]) + _subset_bits(*larger, (wrong + missed) / 2)

    def useful(self, rules: list[Rule]) -> list[Rule]:
        """The first rule, and each later one that shortens the description of those before it."""
        covered = np.logical_or.accumulate([self.mask(rule) for rule in rules])
        theory = np.cumsum([self.rule_bits([rule]) for rule in rules])
        totals = theory + [self.error_bits(each) for each in covered]
        return [rule for at, rule in enumerate(rules) if at == 0 or totals[at] <= totals[at - 1]]


@dataclass
class RuleSearch:
    """Grows a list of rules for the positive rows, then revises it `optimisations` times."""

    coverage: Coverage
    optimisations: int
    prune_share: float
    description_length_surplus: int
    seed: int

    def run(self) -> list[list[tuple[int, bool]]]:
        """Each rule as the columns that it tests, with the values that they must have."""
        positive = self.coverage.positive
        rows = set(np.flatnonzero(positive).tolist()), set(np.flatnonzero(~positive).tolist())
        rules = self._extend([], rows, self.seed)
        for seed in range(self.seed + 1, self.seed + 1 + self.optimisations):
            revised = self._revise(self._shorten(rules), rows, seed)
            covered = set(np.flatnonzero(self.coverage.union(revised)).tolist())
            revised = self._shorten(self._extend(revised, (rows[0] - covered, rows[1] - covered), seed))
            if set(revised) == set(rules) and seed < self.seed + self.optimisations:
                break
            rules = revised
        distinct = dict.fromkeys(self.coverage.useful(rules))
        return [[(int(test.feature), test.val) for test in rule.conds] for rule in distinct]

    def _extend(self, rules: list[Rule], rows: Rows, seed: int) -> list[Rule]:
        """Add rules for these rows until the description is too much longer than the shortest so far."""
        rules, lengths = list(rules), [np.inf]
        while len(lengths) == 1 or lengths[-1] - min(lengths) <= self.description_length_surplus:
            growing, pruning = self._split(rows, seed)
            if not growing[0] or (grown := self._grow(Rule(), growing)).isempty():
                break
            rules.append(prune_rule_cn(self.coverage, grown, _laplace_precision, *pruning))
            lengths.append(self.coverage.bits(rules))
            rows = rm_rule_covers_cn(self.coverage, rules[-1], *rows)
        return rules

    def _revise(self, rules: list[Rule], rows: Rows, seed: int) -> list[Rule]:
        """Put a fresh rule or a longer one in each rule's place, where that shortens the description."""
        revised = list(rules)
        for place, rule in enumerate(rules):
            growing, pruning = self._split(rows, seed)
            if not growing[0]:
                break
            grown = (self._grow(start, growing) for start in (Rule(), rule))
            variants = [rule, *(prune_rule_cn(self.coverage, g, _rule_accuracy_cn, *pruning) for g in grown)]
            lists = ([*rules[:place], variant, *rules[place + 1 :]] for variant in variants)
            best = variants[np.argmin([self.coverage.bits(self.coverage.useful(each)) for each in lists])]
            revised[place] = rule if best in revised else best
            rows = rm_rule_covers_cn(self.coverage, rule, *rows)
        return revised

    def _shorten(self, rules: list[Rule]) -> list[Rule]:
        """Delete each rule without which the description is no longer, the last rule first."""
        for rule in reversed(rules):
            rules = min([each for each in rules if each is not rule], rules, key=self.coverage.bits)
        return rules

    def _split(self, rows: Rows, seed: int) -> tuple[Rows, Rows]:
        """Rows to grow a rule on, and rows to prune it on."""
        positive, negative = (random_split(side, 1 - self.prune_share, random_state=seed) for side in rows)
        return (positive[0], negative[0]), (positive[1], negative[1])

    def _grow(self, rule: Rule, rows: Rows) -> Rule:
        """Add the test with the highest FOIL gain, until no negative row is covered or no test gains."""
        while True:
            sides = [self.coverage.flags[list(self.coverage.rule_covers(rule, side))] for side in rows]
            passing = [side.sum(axis=0, dtype=np.int32) for side in sides]
            right, wrong = (
                np.concatenate([true, len(side) - true]) for true, side in zip(passing, sides, strict=True)
            )
            before = (len(sides[0]) + 1) / (len(sides[0]) + len(sides[1]) + 1)
            gains = right * np.log2((right + 1) / (right + wrong + 1) / before) * (right >= MINIMUM_COVERAGE)
            if not len(sides[1]) or gains.max() <= 0:
                return rule
            rule = Rule([*rule.conds, self.coverage.conds[gains.argmax()]])


def _laplace_precision(coverage: Coverage, rule: Rule, positives: set[int], negatives: set[int]) -> float:
    """Precision with Laplace's correction, so that covering nothing is worth a half."""
    right, wrong = (len(coverage.rule_covers(rule, side)) for side in (positives, negatives))
    return (right + 1) / (right + wrong + 2)


def _subset_bits(size: int, errors: int, expected_errors: float) -> float:
    rate = min(1, expected_errors / max(1, size))
    return -(xlogy(errors, rate) + xlogy(size - errors, 1 - rate)) / log(2)
