"""Models trained on one set, or on all but one, and tested on the held-out part of the others."""

from pathlib import Path

import numpy as np
import pandas as pd

from retold.learning.linear import sigmoid
from retold.precedence.model import Model
from retold.studies.evaluation.record import Record
from retold.studies.precedence.common import (
    by_set,
    by_threshold,
    calibration,
    comparisons,
    share,
    trainer,
    verdicts,
)
from retold.studies.precedence.steps.language import read_language


def run(*, pairs: Path, sample: Path, language: Path, about: dict[str, str], seed: int) -> Record:
    table, english = pd.read_parquet(pairs).query("not independent"), read_language(language)
    compared = comparisons(table, english)
    models, names = trainer(table, compared, about, english, seed), sorted(set(table["set"]))
    sampled = table[table["held_out"] & table.index.isin(pd.read_parquet(sample, columns=["row"])["row"])]

    def judge(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
        judged = rows[["set", "group", "held_out"]].assign(alone=0.5, context=0.5)
        usable = rows.index.intersection(compared.index)
        opinion = model.opinion(list(compared[usable]))
        judged.loc[usable, ["alone", "context"]] = sigmoid(
            np.column_stack([opinion.logits, opinion.logits + opinion.context])
        )
        return judged

    metrics, left_out = dict[str, float](), []
    for name in names:
        for other, part in judge(models.model([name], {}), sampled).groupby("set"):
            metrics |= share(part["alone"] > 0.5, part["group"]).metrics(f"matrix.{name}.{other}.accuracy")
            metrics |= verdicts(f"matrix.{name}.{other}", part["alone"], part["group"])
        # Beyond its held-out part, a set can be tested on whatever shares no group with the others' training parts.
        taught = table.loc[(table["set"] != name) & ~table["held_out"], "group"]
        unseen = table[(table["set"] == name) & ~table["group"].isin(taught)]
        left_out.append(judge(models.model([other for other in names if other != name], {}), unseen))
    judged = pd.concat(left_out)
    held_out = judged[judged["held_out"]]
    for name, part in judged.loc[sampled.index].groupby("set"):
        metrics |= share(part["alone"] > 0.5, part["group"]).metrics(f"left_out_sample.{name}.accuracy")
    metrics |= by_set("left_out", held_out, "alone") | by_set("left_out_with_context", held_out, "context")
    metrics |= by_set("left_out_whole", judged, "alone") | by_threshold(held_out, "alone")
    scores, bins = calibration(held_out["alone"].to_numpy())
    return Record(metrics | scores, details={"calibration": bins})
