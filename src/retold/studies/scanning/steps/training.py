"""Trains the scanner's model."""

from dataclasses import replace
from pathlib import Path

from retold.scanning.model import save_model
from retold.scanning.planting import Example
from retold.scanning.scan import Scan
from retold.scanning.training import train
from retold.studies.corpora.store import read_rows
from retold.studies.evaluation.record import Record, file_hash
from retold.studies.scanning.measures import measure
from retold.studies.scanning.ngrams import read_language


def run(*, examples: Path, language: Path, seed: int, model: Path) -> Record:
    """The record's figures are cross-validated on the development examples."""
    counted, corpora = read_language(language)
    trained = train(read_rows(examples, Example), counted, seed)
    provenance = {
        "examples": len(trained.examples),
        "corpora": sorted({example.group.partition("/")[0] for example in trained.examples}),
        "ngrams": {"corpora": corpora, "tokens": counted.tokens.total, "sha256": file_hash(language)},
        "seed": seed,
    }
    save_model(replace(trained.model, provenance=provenance), model)
    threshold, scored = trained.model.threshold, zip(trained.examples, trained.scores, strict=True)
    record = measure([(each, Scan(len(each.text), threshold, None, scores)) for each, scores in scored])
    record.metrics["threshold"] = threshold
    return record
