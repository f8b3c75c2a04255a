"""The trained model on the held-out pairs, through the same function that users call."""

from pathlib import Path

import pandas as pd

from retold.precedence.model import load_model
from retold.studies.evaluation.record import Record
from retold.studies.precedence import controls
from retold.studies.precedence.verdicts import (
    by_set,
    by_threshold,
    calibration,
    false_verdicts,
    judged,
    verdicts,
    with_context,
)


def run(*, pairs: Path, model: Path, modern: list[str], seed: int) -> Record:
    loaded, held_out = load_model(model), pd.read_parquet(pairs).query("held_out")
    table = judged(held_out[~held_out["independent"]], loaded)
    table["context"] = with_context(table, loaded)

    metrics, bins = calibration(table["probability"].to_numpy())
    metrics |= by_set("without_context", table, "probability", modern) | by_threshold(table, "probability")
    metrics |= by_set("with_context", table, "context", modern)
    metrics |= by_set("english_only", table[table["language"] == "en"], "probability", modern)
    kinds = table[table.groupby("set")["kind"].transform("nunique") > 1].groupby(["set", "kind"])
    for (name, kind), part in kinds:
        metrics |= verdicts(f"kinds.{name}.{kind}", part["probability"], part["group"])
    for name, part in controls.variants(table, seed):
        metrics |= by_set(name, judged(part, loaded), "probability", modern)
    for name, part in controls.without_direction(held_out, modern, seed):
        if len(part):
            metrics |= false_verdicts(name, found := judged(part, loaded))
            for first, some in found.groupby("set") if name == "siblings" else ():
                metrics |= false_verdicts(f"siblings.sets.{first}", some)
    reasons = table[table["reason"] != ""].groupby(["set", "reason"]).size().unstack(fill_value=0)
    details = {"calibration": bins, "kinds": [key for key, _ in kinds], "reasons": reasons.to_dict("index")}
    return Record(metrics, details=details)
