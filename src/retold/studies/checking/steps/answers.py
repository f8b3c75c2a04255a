from pathlib import Path

from retold.checking.check import check
from retold.studies.checking.answers import measure
from retold.studies.checking.files import put
from retold.studies.corpora.store import stored_pairs
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for


def run(*, corpus: Path, record: Path, model: Path | None = None) -> Record:
    """Every answer against all the sources."""
    pairs = stored_pairs(corpus)
    with scratch_for(record) as folder:
        answers = put(folder / "answers", {pair.name: pair.text for pair in pairs})
        sources = put(folder / "sources", {pair.source_name: pair.source for pair in pairs})
        return Record(flatten(measure(pairs, check(answers, sources=sources, model=model))))
