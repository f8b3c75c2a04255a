from pathlib import Path

from retold.studies.checking.answers import check_answers, measure
from retold.studies.corpora.store import stored_pairs
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for


def run(*, corpus: Path, record: Path, model: Path | None = None) -> Record:
    pairs = stored_pairs(corpus)
    with scratch_for(record) as folder:
        return Record(flatten(measure(pairs, check_answers(pairs, folder, model=model))))
