from dataclasses import asdict
from pathlib import Path

from retold.corpora.excerpts import draw_trials
from retold.corpora.store import read_cases, read_documents
from retold.evaluation.record import write_json


def run(
    *, corpus: Path, documents: int, others: int, max_words: int, seed: int, segments: Path, trials: Path
) -> None:
    drawn, table = draw_trials(
        lambda: read_documents(corpus), read_cases(corpus), documents, others, max_words, seed
    )
    table.to_parquet(segments, compression="zstd")
    write_json(trials, [asdict(trial) for trial in drawn])
