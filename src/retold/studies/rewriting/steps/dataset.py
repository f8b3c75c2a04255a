"""Cuts a dataset's pairs from a corpus or reads them from a file, and groups those that are related."""

from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.files.pairs import read_pairs
from retold.studies.corpora.pairs import cut_pairs
from retold.studies.corpora.sampling import sample
from retold.studies.corpora.store import read_cases, read_documents
from retold.studies.evaluation.record import Record
from retold.studies.rewriting.splitting import split


def run(
    *,
    source: Path,
    name: str,
    dataset: dict[str, Any],
    folds: int,
    seed: int,
    shared_run: int,
    segments: Path,
) -> Record:
    if "pairs" in dataset:
        found = read_pairs(source, dataset.get("columns"))
    else:
        cases = [case for case in read_cases(source) if case.kind in dataset["kinds"]]
        found = cut_pairs(cases, read_documents(source))
    pairs = sample(found.pairs, dataset.get("sample"), seed)
    try:
        if not pairs:
            raise RetoldError("it has no usable pair")
        table = split(pairs, folds, seed, shared_run)
    except RetoldError as error:
        raise RetoldError(
            f"dataset {name}, from {dataset.get('pairs') or dataset['corpus']}: {error}"
        ) from error
    table.to_parquet(segments, compression="zstd")

    table = table[~table["example"]]
    metrics = {"pairs": len(pairs), "groups": table["group"].nunique(), "skipped": found.skipped.total()}
    return Record(
        metrics, {"pairs": (table.groupby("fold").size() // 2).tolist()}, {"skipped": dict(found.skipped)}
    )
