"""Measures the trained scanner on the held-out examples."""

from pathlib import Path

from retold.scanning.model import load_model
from retold.scanning.planting import Example
from retold.scanning.scan import scan
from retold.studies.corpora.store import read_rows
from retold.studies.evaluation.record import Record
from retold.studies.scanning.measures import measure


def run(*, examples: Path, model: Path) -> Record:
    trained = load_model(model)
    return measure([(example, scan(example.text, model=trained)) for example in read_rows(examples, Example)])
