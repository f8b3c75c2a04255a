"""What the steps on direction share: comparing the table's pairs, and counting verdicts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest

from retold.precedence.comparison import Comparison, compare_texts
from retold.precedence.language import Language
from retold.precedence.model import THRESHOLD
from retold.precedence.training import Examples, Trainer
from retold.studies.evaluation.intervals import Estimate, mean

_BINS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1]
_THRESHOLDS = (80, 85, 90, 95, 99)


def comparisons(table: pd.DataFrame, language: Language) -> pd.Series:
    """Of the pairs that can be judged, each with its original first."""
    found: dict[Any, Comparison] = {}
    for pair in table.itertuples():
        documents = pair.original_context, pair.rewritten_context
        if not isinstance(each := compare_texts(pair.original, pair.rewritten, language, documents), str):
            found[pair.Index] = each
    return pd.Series(found, dtype=object)


def trainer(
    table: pd.DataFrame, compared: pd.Series, about: Mapping[str, str], language: Language, seed: int
) -> Trainer:
    """It sees no held-out pair."""
    usable = table[~table["held_out"] & table.index.isin(compared.index)]
    sets = {
        name: Examples(about[name], list(compared[part.index]), list(part["group"]))
        for name, part in usable.groupby("set")
    }
    return Trainer(sets, language, seed)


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


def by_set(prefix: str, table: pd.DataFrame, column: str) -> dict[str, float]:
    """Each set's verdicts, their mean, and the worst set's share wrong."""
    metrics: dict[str, float] = {}
    for name, part in table.groupby("set"):
        metrics |= verdicts(f"{prefix}.sets.{name}", part[column], part["group"])
    names: Sequence[str] = [f"{prefix}.sets.{name}" for name in sorted(set(table["set"]))]
    for outcome in ("right", "wrong"):
        value, low, high = (
            np.array([metrics[f"{name}.{outcome}{end}"] for name in names]) for end in ("", "_low", "_high")
        )
        # The sets are independent, so the distances to their bounds add in quadrature.
        below, above = (float(np.linalg.norm(value - end)) / len(names) for end in (low, high))
        average = float(value.mean())
        metrics |= Estimate(average, average - below, average + above).metrics(f"{prefix}.mean.{outcome}")
    metrics[f"{prefix}.worst.wrong"] = float(value.max())
    return metrics


def by_threshold(table: pd.DataFrame, column: str) -> dict[str, float]:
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
    judged = pd.DataFrame({"stated": np.maximum(chances, 1 - chances), "right": chances > 0.5})[
        chances != 0.5
    ]
    bins = judged.groupby(pd.cut(judged["stated"], _BINS), observed=True).agg(
        pairs=("right", "size"), stated=("stated", "mean"), right=("right", "mean")
    )
    metrics = {
        "calibration.brier": ((judged["stated"] - judged["right"]) ** 2).mean(),
        "calibration.error": np.average((bins["stated"] - bins["right"]).abs(), weights=bins["pairs"]),
    }
    return metrics, bins.round(6).to_dict("records")
