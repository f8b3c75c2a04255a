"""Measures alignment by meaning on the prompts, questions and groups that are held out, and on a journal."""

from pathlib import Path

from retold.alignment.model import load_model as load_aligner
from retold.meaning.pair.matcher import Matcher
from retold.meaning.pair.model import load_model
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.meaning.pair_exercises import exercises, honest_answers
from retold.studies.meaning.pair_training import encoded
from retold.studies.meaning.pair_trials import measure


def run(*, classes: Path, aligner: Path, model: Path, seed: int, answers: Path | None = None) -> Record:
    pairs = exercises(classes, True, seed) + honest_answers(answers, True)
    matcher = Matcher(encoded(pairs), load_model(model))
    return Record(flatten(measure(pairs, load_aligner(aligner), matcher)))
