"""Compares two models by the scores that a study saved for each item. Needs the `workflow` extra."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from retold.errors import RetoldError
from retold.learning.bootstrap import Estimate, Statistic, bounded, difference, estimate, group_sums
from retold.learning.folds import connected_groups
from retold.learning.significance import permutation_test
from retold.pan.plagdet import Tally, plagdet_of_sums

_LEVEL = 0.05
_FEW_GROUPS = 20
# A pair's lengths help to name it, so that other data under the same names is not taken for the same.
_ITEM = {"accuracy": ["pair", "words"], "plagdet": ["pair", "cases"]}


@dataclass(frozen=True)
class Comparison:
    measure: str
    first: Estimate
    second: Estimate
    difference: Estimate
    """The first less the second."""
    p_value: float
    pairs: int
    groups: int
    notes: list[str]

    def as_text(self, names: tuple[str, str]) -> str:
        scale, digits, unit = (100, 1, ", %") if self.measure == "accuracy" else (1, 3, "")
        rows = [(names[0], self.first), (names[1], self.second), ("difference", self.difference)]
        width = max(len(name) for name, _ in rows)
        lines = [
            f"{self.measure.capitalize()}{unit}, on {self.pairs:,} pairs in {self.groups:,} groups (95% interval)"
        ]
        for name, figure in rows:
            value, low, high = (each * scale for each in figure)
            # Outwards, so that rounding never closes an interval.
            low, high = np.array([np.floor(low * 10**digits), np.ceil(high * 10**digits)]) / 10**digits + 0.0
            lines.append(f"  {name:{width}} {value:7.{digits}f}  ({low:.{digits}f} to {high:.{digits}f})")
        better = names[self.difference.value < 0]
        verdict = f"{better} is better" if self.p_value < _LEVEL else "no difference is shown"
        lines.append(
            f"Paired permutation test: p = {self.p_value:.2g}, so {verdict} at the {_LEVEL:.0%} level."
        )
        return "\n".join(lines + self.notes)


def read_outcomes(path: Path) -> pd.DataFrame:
    try:
        table = pd.read_parquet(path)
    except (OSError, ValueError) as error:
        raise RetoldError(f"{path}: not a study's Parquet file of scores ({error})") from error
    if not {"group", *_ITEM[_measure(table)]} <= set(table) or not ("right" in table or "covered" in table):
        raise RetoldError(f"{path}: does not name its items and their scores; run its study again")
    return table


def compare(first: pd.DataFrame, second: pd.DataFrame) -> Comparison:
    """On the pairs that both models judged. Pairs count as one group if they do so for either model."""
    if (measure := _measure(first)) != _measure(second):
        raise RetoldError("an aligner can only be compared with another aligner")
    ours, theirs = _by_pair(first), _by_pair(second)
    shared = ours.index.intersection(theirs.index)
    if shared.empty:
        raise RetoldError("these two models judged no pair in common; choose two from one dataset")
    notes = []
    if left_out := len(ours) + len(theirs) - 2 * len(shared):
        notes.append(f"Pairs left out, as only one of the two judged them: {left_out:,}.")
    if measure == "accuracy" and first["rewritten"].any() != second["rewritten"].any():
        notes.append("The tasks differ: one model judged single segments, and the other saw both of a pair.")
    ours, theirs = ours.loc[shared], theirs.loc[shared]
    groups = connected_groups(len(shared), [each["group"].astype(str).tolist() for each in (ours, theirs)])
    if len(set(groups)) < _FEW_GROUPS:
        notes.append("With so few groups, resampling gives intervals that are too narrow. Go by the test.")

    statistic: Statistic = plagdet_of_sums if measure == "plagdet" else np.divide
    names = list(Tally._fields) if measure == "plagdet" else ["right", "judged"]
    one, other = (each[names].to_numpy(float).T for each in (ours, theirs))
    if measure == "accuracy":
        gap = difference(one[0], other[0], groups)
    else:
        half = len(names)
        gap = estimate(lambda *sums: _or_zero(*sums[:half]) - _or_zero(*sums[half:]), groups, *one, *other)
    alone = [bounded(estimate(statistic, groups, *each), groups, each[1]) for each in (one, other)]
    p_value = permutation_test(statistic, group_sums(groups, *one), group_sums(groups, *other))
    return Comparison(measure, alone[0], alone[1], gap, p_value, len(shared), len(set(groups)), notes)


def _or_zero(*sums: np.ndarray) -> np.ndarray:
    return np.nan_to_num(plagdet_of_sums(*sums))


def _measure(table: pd.DataFrame) -> str:
    return "plagdet" if "covered" in table else "accuracy"


def _by_pair(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each pair, under what identifies it. A classifier is `right` on 0, half or all of a pair."""
    key = _ITEM[_measure(table)]
    if "right" in table:
        right = table["right"].groupby(table.index // 2 * 2).mean()
        table = table[~table["rewritten"]].assign(right=right, judged=1)
    return table.set_index([*key, table.groupby(key).cumcount()], drop=False)
