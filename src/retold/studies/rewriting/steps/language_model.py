"""Trains one n-gram language model."""

from pathlib import Path

from retold.studies.evaluation.record import Record
from retold.studies.rewriting.language_model import train
from retold.studies.scratch import scratch_for


def run(*, text: Path, kenlm: Path, order: int, memory: str, model: Path) -> Record:
    with scratch_for(model) as scratch:
        train(text, model, order, kenlm.parent, memory, scratch)
    return Record({"bytes": model.stat().st_size})
