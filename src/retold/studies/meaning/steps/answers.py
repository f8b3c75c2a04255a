from collections import defaultdict
from pathlib import Path

from retold.studies.checking.answers import check_answers, measure
from retold.studies.checking.classes import Trials
from retold.studies.corpora.store import stored_pairs
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.meaning.trials import one_question
from retold.studies.scratch import scratch_for


def run(*, corpus: Path, model: Path, judge: Path, seed: int, record: Path) -> Record:
    """Every answer against all the sources; and the answers that were written without them, against each other."""
    pairs, honest = stored_pairs(corpus), defaultdict[str, list[str]](list)
    for pair in pairs:
        honest[pair.source_name] += [pair.text] * (pair.group == "non")
    options = {"model": model, "meaning": True, "meaning_judge": judge}
    with scratch_for(record) as folder:
        figures = measure(pairs, check_answers(pairs, folder, **options))
        figures["one_question"] = one_question(Trials(folder, options, seed), honest.values())
    return Record(flatten(figures))
