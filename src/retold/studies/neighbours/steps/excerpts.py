"""Draws the suspicious documents and their candidate sources."""

from dataclasses import asdict
from pathlib import Path

from retold.studies.corpora.store import read_cases, read_documents
from retold.studies.evaluation.record import write_json
from retold.studies.neighbours.excerpts import draw_trials


def run(
    *, corpus: Path, documents: int, others: int, max_words: int, seed: int, segments: Path, trials: Path
) -> None:
    drawn, table = draw_trials(
        lambda: read_documents(corpus), read_cases(corpus), documents, others, max_words, seed
    )
    table.to_parquet(segments, compression="zstd")
    write_json(trials, [asdict(trial) for trial in drawn])
