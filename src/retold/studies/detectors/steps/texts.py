from pathlib import Path

import pandas as pd

from retold.studies.detectors.classes import detector_class, held_out_scores
from retold.studies.detectors.items import items, judge
from retold.studies.detectors.predictions import read_scores
from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import measure, save_outcomes
from retold.studies.rewriting.experiment import Experiment
from retold.studies.rewriting.feature_experiment import feature_table


class OwnExperiment(Experiment):
    task: str
    detector: str = ""


def run(
    *,
    segments: Path,
    experiment: OwnExperiment,
    root: Path,
    outcomes: Path,
    features: Path | None = None,
    predictions: Path | None = None,
) -> Record:
    """Judges a researcher's class or predictions on single segments or on pairs."""
    rows = experiment.rows(segments).query("not example")
    asked = items(pd.read_parquet(segments), experiment.task)
    asked = asked[asked.index.isin(rows.index)].assign(fold=rows["fold"])
    if predictions:
        scores = read_scores(predictions, asked["id"].tolist())
    else:
        table = feature_table(experiment, features, rows) if features else None
        with detector_class(experiment.detector, experiment.settings, experiment.seed, root) as make:
            scores = held_out_scores(make, asked, table, experiment.seed)
    judged = judge(rows, asked, scores)
    save_outcomes(judged, outcomes)
    return measure(judged)
