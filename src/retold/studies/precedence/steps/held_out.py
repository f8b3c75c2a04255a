"""The trained model on the held-out pairs, through the same function that users call."""

from pathlib import Path

import numpy as np
import pandas as pd

from retold.precedence.direction import direction
from retold.precedence.model import THRESHOLD, load_model
from retold.studies.evaluation.record import Record
from retold.studies.precedence.common import by_set, by_threshold, calibration, share, verdicts


def run(*, pairs: Path, model: Path) -> Record:
    loaded, table = load_model(model), pd.read_parquet(pairs).query("held_out")
    alone = [direction(pair.original, pair.rewritten, model=loaded) for pair in table.itertuples()]
    table["alone"], table["obstacle"] = (
        [each.probability for each in alone],
        [each.obstacle for each in alone],
    )
    table["context"] = table["alone"]
    for pair in table[table["rewritten_context"] != ""].itertuples():
        documents = pair.original_context, pair.rewritten_context
        found = direction(pair.original, pair.rewritten, context=documents, model=loaded)
        table.loc[pair.Index, "context"] = found.probability
    independent, table = table[table["independent"]], table[~table["independent"]]

    metrics, bins = calibration(table["alone"].to_numpy())
    metrics |= by_set("without_context", table, "alone") | by_set("with_context", table, "context")
    metrics |= by_set("english_only", table[table["language"] == "en"], "alone") | by_threshold(
        table, "alone"
    )
    kinds = [
        key
        for key, _ in table.groupby(["set", "kind"])
        if table[table["set"] == key[0]]["kind"].nunique() > 1
    ]
    for name, kind in kinds:
        part = table[(table["set"] == name) & (table["kind"] == kind)]
        metrics |= verdicts(f"kinds.{name}.{kind}", part["alone"], part["group"])

    # Neither of these has a direction, so every verdict is a false one.
    others = table.groupby("set").sample(frac=1, random_state=0)
    apart = (
        others["group"].to_numpy() != others["group"].shift(1, fill_value=others["group"].iloc[0]).to_numpy()
    )
    mixed = others.assign(rewritten=others["rewritten"].shift(1))[apart].groupby("set").head(100)
    mixed["alone"] = [
        direction(each.original, each.rewritten, model=loaded).probability for each in mixed.itertuples()
    ]
    for name, part in {"independent": independent, "unrelated": mixed}.items():
        if len(part):
            judged = np.maximum(part["alone"], 1 - part["alone"]) >= THRESHOLD
            metrics |= {f"{name}.pairs": len(part)} | share(judged, part["group"]).metrics(f"{name}.verdicts")
    obstacles = table[table["obstacle"] != ""].groupby(["obstacle", "set"]).size().unstack(fill_value=0)
    return Record(
        metrics, details={"calibration": bins, "kinds": kinds, "obstacles": obstacles.to_dict("index")}
    )
