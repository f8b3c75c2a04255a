"""Table 1's lengths, and how rewriting moves each simplification feature."""

from pathlib import Path

import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.rewriting.features import SIMPLIFICATION, choose
from retold.studies.rewriting.statistics import effect_sizes, lengths


def run(*, segments: Path, features: Path) -> Record:
    rows, table = pd.read_parquet(segments).query("not example"), pd.read_parquet(features)
    return Record(lengths(rows) | effect_sizes(rows, table, choose(table.columns, [SIMPLIFICATION])))
