"""Draws the language models' sentences, with and without the documents that overlap a dataset."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from retold.studies.corpora.overlap import SharedContent
from retold.studies.evaluation.record import Record
from retold.studies.rewriting.training_text import source_documents, survey, write_samples


def run(
    *,
    datasets: list[Path],
    origins: dict[str, str | None],
    folder: Path | None,
    segments: int | None,
    shared_run: int,
    seed: int,
    clean: Path,
    leaky: Path,
    threads: int,
    corpora: Sequence[Path] = (),
) -> Record:
    """`origins` names each dataset's corpus, since editions of PAN use the same names for other documents."""
    documents = partial(source_documents, corpora, folder)
    tables = [pd.read_parquet(path, columns=["source", "text"]) for path in datasets]
    shared = SharedContent((text for table in tables for text in table["text"]), shared_run)
    sources = {
        f"{origin}/{name}"
        for origin, table in zip(origins.values(), tables, strict=True)
        for name in table["source"]
    }
    found = survey(documents(), shared, sources, threads)
    chosen = found.draw(segments, seed, exclude=True)
    count = int(sum(mask.sum() for mask in chosen))
    with clean.open("w", encoding="utf-8") as clean_file, leaky.open("w", encoding="utf-8") as leaky_file:
        unchecked = found.draw(count, seed, exclude=False)
        tokens, _ = write_samples(documents(), [(clean_file, chosen), (leaky_file, unchecked)], threads)
    return Record(
        {
            "segments": count,
            "tokens": tokens,
            "documents": len(found.overlaps),
            "documents_excluded": int(found.overlaps.sum()),
            "segments_available": int(found.sentences[~found.overlaps].sum()),
        }
    )
