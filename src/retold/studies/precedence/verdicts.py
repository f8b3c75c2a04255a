"""Judging a table's pairs, and counting the verdicts that are right, wrong and false."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest

from retold.learning.bootstrap import Estimate
from retold.precedence.direction import COMMON_SOURCE, direction
from retold.precedence.judgement import Model
from retold.precedence.model import THRESHOLD
from retold.studies.evaluation.intervals import mean, ratio
from retold.studies.precedence.examples import documents

_BINS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1]
_THRESHOLDS = (80, 85, 90, 95, 99)


def judged(table: pd.DataFrame, model: Model) -> pd.DataFrame:
    """With what `direction` says of each pair: the `probability` of its original, and any `reason` for no verdict."""
    found = [direction(row.original, row.rewritten, model=model) for row in table.itertuples()]
    return table.assign(
        probability=[each.probability for each in found], reason=[each.reason for each in found]
    )


def with_context(table: pd.DataFrame, model: Model) -> list[float]:
    """The probabilities of `judged` pairs, given their documents too."""
    return [
        direction(row.original, row.rewritten, context=around, model=model).probability
        if (around := documents(row))
        else row.probability
        for row in table.itertuples()
    ]


def share(flags: ArrayLike, groups: ArrayLike) -> Estimate:
    """Resampling few groups, or no events, gives too narrow an interval, so it is widened to Wilson's."""
    found, counted = mean(flags, groups), np.asarray(flags)
    low, high = binomtest(int(counted.sum()), len(counted)).proportion_ci(method="wilson")
    return Estimate(found.value, min(found.low, float(low)), max(found.high, float(high)))


def verdicts(prefix: str, chances: pd.Series, groups: pd.Series) -> dict[str, float]:
    """`chances` are the probabilities given to the true original."""
    right, wrong = chances >= THRESHOLD, 1 - chances >= THRESHOLD
    metrics = {f"{prefix}.pairs": len(chances), f"{prefix}.undecided": float((~right & ~wrong).mean())}
    metrics |= share(right, groups).metrics(f"{prefix}.right") | share(wrong, groups).metrics(
        f"{prefix}.wrong"
    )
    return metrics


def false_verdicts(prefix: str, table: pd.DataFrame) -> dict[str, float]:
    """Of `judged` pairs that have no direction."""
    decided = table["reason"] == ""
    metrics = {
        f"{prefix}.pairs": len(table),
        f"{prefix}.common_source": (table["reason"] == COMMON_SOURCE).mean(),
    }
    return metrics | share(decided, table["group"]).metrics(f"{prefix}.verdicts")


def by_set(prefix: str, table: pd.DataFrame, column: str, modern: Collection[str] = ()) -> dict[str, float]:
    """Each set's verdicts, their mean over all sets and over the `modern` ones, and the worst set's share wrong."""
    metrics: dict[str, float] = {}
    for name, part in table.groupby("set"):
        metrics |= verdicts(f"{prefix}.sets.{name}", part[column], part["group"])
    metrics[f"{prefix}.worst.wrong"] = max(
        metrics[f"{prefix}.sets.{name}.wrong"] for name in set(table["set"])
    )
    for title, rows in {"mean": table, "modern": table[table["set"].isin(modern)]}.items():
        if len(rows):
            for outcome, chances in {"right": rows[column], "wrong": 1 - rows[column]}.items():
                metrics |= _mean_of_sets(rows, chances >= THRESHOLD).metrics(f"{prefix}.{title}.{outcome}")
    return metrics


def _mean_of_sets(table: pd.DataFrame, flags: pd.Series) -> Estimate:
    """Sets can share their originals, so groups are resampled across them."""
    weights = 1 / table.groupby("set")["set"].transform("size").to_numpy(float)
    weights /= weights.mean()
    return ratio(flags.to_numpy() * weights, weights, table["group"])


def by_threshold(table: pd.DataFrame, column: str) -> dict[str, float]:
    """The mean share right and the worst set's share wrong, at other thresholds."""
    metrics: dict[str, float] = {}
    for percent in _THRESHOLDS:
        right, wrong = (
            (chances >= percent / 100).groupby(table["set"]).mean()
            for chances in (table[column], 1 - table[column])
        )
        metrics |= {
            f"thresholds.{percent}.right": right.mean(),
            f"thresholds.{percent}.worst_wrong": wrong.max(),
        }
    return metrics


def calibration(chances: NDArray[np.float64]) -> tuple[dict[str, float], list[dict[str, float]]]:
    """Of the pairs that were judged: the Brier score and expected calibration error, and the bins behind it."""
    stated = pd.DataFrame({"stated": np.maximum(chances, 1 - chances), "right": chances > 0.5})[
        chances != 0.5
    ]
    bins = stated.groupby(pd.cut(stated["stated"], _BINS), observed=True).agg(
        pairs=("right", "size"), stated=("stated", "mean"), right=("right", "mean")
    )
    metrics = {
        "calibration.brier": ((stated["stated"] - stated["right"]) ** 2).mean(),
        "calibration.error": np.average((bins["stated"] - bins["right"]).abs(), weights=bins["pairs"]),
    }
    return metrics, bins.round(6).to_dict("records")
