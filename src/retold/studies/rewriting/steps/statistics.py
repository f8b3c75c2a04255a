from pathlib import Path

import pandas as pd

from retold.studies.corpora.segments import CLASSES
from retold.studies.evaluation.intervals import mean, paired_effect
from retold.studies.evaluation.record import Record
from retold.studies.rewriting.features import SIMPLIFICATION, choose


def run(*, segments: Path, features: Path) -> Record:
    """Table 1's lengths, and how rewriting moves each simplification feature."""
    table = pd.read_parquet(segments).query("not example")
    groups = table["group"].iloc[0::2]
    metrics: dict[str, float] = {}
    for side, label in CLASSES.items():
        words = table.loc[table["rewritten"] == label, "words"]
        metrics |= {f"{side}.min_words": int(words.min()), f"{side}.max_words": int(words.max())}
        metrics |= mean(words, groups).metrics(f"{side}.mean_words")
    values = pd.read_parquet(features).loc[table.index]
    for feature in choose(values.columns, [SIMPLIFICATION]):
        column = values[feature].to_numpy()
        metrics |= paired_effect(column[1::2] - column[0::2], groups).metrics(f"effect_sizes.{feature}")
    return Record(metrics)
