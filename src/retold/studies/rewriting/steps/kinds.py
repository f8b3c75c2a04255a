"""Measures each kind of rewrite in a dataset apart."""

from pathlib import Path

import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import with_folds
from retold.studies.rewriting.kinds import Dataset, measure_kinds


def run(*, dataset: tuple[Path, Path], seed: int, reference: tuple[Path, Path] | None = None) -> Record:
    """A dataset is given as its files of segments and of features."""

    def read(segments: Path, features: Path) -> Dataset:
        return with_folds(pd.read_parquet(segments), seed).query("not example"), pd.read_parquet(features)

    return Record(measure_kinds(read(*dataset), read(*reference) if reference else None, seed))
