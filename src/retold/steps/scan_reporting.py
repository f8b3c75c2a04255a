from pathlib import Path

from retold.assess.scan import scan
from retold.evaluation.record import Record
from retold.rewriting.intrinsic.model import load_model
from retold.steps.scan_measures import measure
from retold.steps.scan_store import stored_examples


def run(*, examples: Path, model: Path) -> Record:
    trained = load_model(model)
    return measure([(example, scan(example.text, model=trained)) for example in stored_examples(examples)])
