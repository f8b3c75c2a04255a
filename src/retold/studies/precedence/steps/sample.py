"""A sample of each set's English pairs, as segments for the paper's features, which are slow to compute."""

from pathlib import Path

import pandas as pd

from retold.files.pairs import Pair
from retold.studies.corpora.sampling import sample
from retold.studies.corpora.segments import segment_table


def run(*, pairs: Path, sizes: dict[str, int], seed: int, segments: Path) -> None:
    table = pd.read_parquet(pairs).query("not independent and language == 'en'")
    rows = [
        row
        for (name, _), part in table.groupby(["set", "held_out"])
        for row in sample(list(part.index), sizes[name], seed)
    ]
    chosen = table.loc[rows]
    found = segment_table([Pair(each.name, each.original, each.rewritten) for each in chosen.itertuples()])
    labels = chosen.loc[chosen.index.repeat(2), ["set", "group", "held_out"]].reset_index(names="row")
    found.join(labels).to_parquet(segments, compression="zstd")
