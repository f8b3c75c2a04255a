from pathlib import Path

from retold.scanning.model import load_model
from retold.scanning.scan import scan
from retold.studies.evaluation.record import Record
from retold.studies.scanning.measures import measure
from retold.studies.scanning.store import stored_examples


def run(*, examples: Path, model: Path) -> Record:
    trained = load_model(model)
    return measure([(example, scan(example.text, model=trained)) for example in stored_examples(examples)])
