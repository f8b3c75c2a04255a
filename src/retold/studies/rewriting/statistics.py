"""Descriptive statistics of a dataset: its texts' lengths, and how rewriting moves a feature."""

from collections.abc import Iterable

import pandas as pd

from retold.studies.corpora.segments import CLASSES
from retold.studies.evaluation.intervals import mean, paired_effect


def lengths(segments: pd.DataFrame) -> dict[str, float]:
    """The figures of the paper's Table 1, and the same as the paper seems to have counted them.

    It seems to have taken the smallest and the largest file, and counted the words between their spaces.
    """
    metrics: dict[str, float] = {}
    for side, label in CLASSES.items():
        rows = segments[segments["rewritten"] == label]
        metrics |= {
            f"{side}.min_words": int(rows["words"].min()),
            f"{side}.max_words": int(rows["words"].max()),
        }
        metrics |= mean(rows["words"], rows["group"]).metrics(f"{side}.mean_words")
        texts = sorted(rows["text"], key=lambda text: len(text.encode()))
        metrics[f"{side}.words_in_smallest"] = len(texts[0].split())
        metrics[f"{side}.words_in_largest"] = len(texts[-1].split())
    return metrics


def effect_sizes(segments: pd.DataFrame, features: pd.DataFrame, keys: Iterable[str]) -> dict[str, float]:
    """For each of these features, the change from an original to its own rewrite, as Cohen's d."""
    metrics: dict[str, float] = {}
    for key in keys:
        values = features.loc[segments.index, key].to_numpy()
        effect = paired_effect(values[1::2] - values[0::2], segments["group"].iloc[0::2])
        metrics |= effect.metrics(f"effect_sizes.{key}")
    return metrics
