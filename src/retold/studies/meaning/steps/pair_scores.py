"""Scores the out-of-fold passages, by words and by meaning together, on a corpus of pairs."""

from pathlib import Path

from retold.pan.pairs import Outcome
from retold.studies.corpora.store import read_rows, stored_pairs
from retold.studies.evaluation.alignment import measure_alignment
from retold.studies.evaluation.record import Record


def run(*, corpus: Path, detections: Path, outcomes: Path) -> Record:
    return Record(measure_alignment(stored_pairs(corpus), list(read_rows(detections, Outcome)), outcomes))
