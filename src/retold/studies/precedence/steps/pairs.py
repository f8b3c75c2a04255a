"""The pairs of every corpus as one table, each marked as held out or not."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.precedence.honest import honest_pairs
from retold.studies.precedence.split import split
from retold.studies.precedence.versions import read_sets
from retold.text.words import words


def run(
    *,
    corpora: list[Path],
    formats: dict[str, str],
    sets: dict[str, dict[str, Any]],
    folds: int,
    seed: int,
    shared_run: int,
    pairs: Path,
    essays: tuple[Path, ...] = (),
    essay_kinds: tuple[str, ...] = (),
) -> Record:
    table, sources = read_sets({path: formats[path.stem] for path in corpora}, sets)
    table = split(table, sources, shared_run, folds, seed)
    verbatim = pd.Series(
        [
            np.array_equal(words(pair.original).hashes, words(pair.rewritten).hashes)
            for pair in table.itertuples()
        ]
    )
    parts = [table[~verbatim], *(honest_pairs(path, essay_kinds, folds, seed) for path in essays)]
    pd.concat(parts, ignore_index=True).fillna("").to_parquet(pairs, compression="zstd")

    metrics: dict[str, float] = {}
    for name, part in table[~table["independent"]].assign(verbatim=verbatim).groupby("set"):
        kept = part[~part["verbatim"]]
        counts = {"pairs": len(kept), "groups": kept["group"].nunique(), "held_out": kept["held_out"].sum()}
        counts |= {"verbatim": len(part) - len(kept), "not_english": (kept["language"] != "en").sum()}
        metrics |= {f"{name}.{key}": int(count) for key, count in counts.items()}
    return Record(metrics)
