"""Ordering three or more held-out versions of a text."""

from pathlib import Path

import pandas as pd

from retold.precedence.model import load_model
from retold.studies.annotation.annotators import load_annotator
from retold.studies.evaluation.intervals import ratio
from retold.studies.evaluation.record import Record
from retold.studies.precedence.families import generated_chains, judge_family, siblings
from retold.studies.precedence.verdicts import share


def run(
    *,
    pairs: Path,
    model: Path,
    models: Path,
    annotator: str,
    chains: int,
    rate: float,
    modern: list[str],
    seed: int,
) -> Record:
    table = pd.read_parquet(pairs).query("held_out and not independent and language == 'en'")
    tagger, loaded = load_annotator(annotator, models.parent), load_model(model)
    families = [*siblings(table, modern), *generated_chains(table, tagger, chains, rate, seed)]
    judged = pd.DataFrame([judge_family(family, loaded) for family in families])
    metrics: dict[str, float] = {}
    for name, part in judged.groupby("name"):
        metrics[f"{name}.families"] = len(part)
        for outcome in ("right", "wrong", "first", "exact"):
            if part[outcome].notna().all():
                metrics |= share(part[outcome].astype(bool), part["group"]).metrics(f"{name}.{outcome}")
        metrics |= ratio(part["in_order"], part["known"], part["group"]).metrics(f"{name}.pairs_in_order")
    return Record(metrics, details={"families": sorted(set(judged["name"]), reverse=True)})
