"""Gives each sentence its nearest-neighbour scores, and measures them."""

import json
from pathlib import Path

import pandas as pd

from retold.neighbours.word_space import WordSpace
from retold.studies.evaluation.record import Record
from retold.studies.neighbours.excerpts import Trial
from retold.studies.neighbours.measures import score_trials, summarise
from retold.studies.neighbours.style import styles


def run(*, segments: Path, trials: Path, annotation: list[Path], space: Path, scores: Path) -> Record:
    flags = pd.concat(styles(pd.read_parquet(path)) for path in annotation)
    drawn = [Trial(**each) for each in json.loads(trials.read_bytes())]
    scored = score_trials(drawn, pd.read_parquet(segments), flags, WordSpace.load(space))
    scored.to_parquet(scores)
    return summarise(drawn, scored, flags)
