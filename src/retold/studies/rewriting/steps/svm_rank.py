from pathlib import Path

import numpy as np
import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import judge_order
from retold.studies.rewriting.experiment import Experiment, conclude
from retold.studies.rewriting.feature_experiment import validate_on_features
from retold.studies.rewriting.learners.ranker import SvmRank


def run(*, segments: Path, features: Path, experiment: Experiment, outcomes: Path, model: Path) -> Record:
    rows, settings = experiment.rows(segments), dict(experiment.settings)
    if not settings.pop("paired"):
        rows = _mismatched(rows, experiment.seed)
    learner = SvmRank(**settings, random_state=experiment.seed)
    scores, models = validate_on_features(learner, "decision_function", experiment, features, rows)
    weights = [dict(zip(m["select"].get_feature_names_out(), m["learn"].coef_, strict=True)) for m in models]
    record = conclude(judge_order(rows, scores), [{"weights": each} for each in weights], outcomes, model)
    record.folds["converged"] = [int(each["learn"].converged_) for each in models]
    return record


def _mismatched(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each original beside the rewrite of another in its fold."""
    order, random = np.arange(len(rows)), np.random.default_rng(seed)
    for fold in rows["fold"].unique():
        places = np.flatnonzero((rows["fold"] == fold) & rows["rewritten"] & ~rows["example"])
        order[places] = random.permutation(places)
    return rows.iloc[order]
