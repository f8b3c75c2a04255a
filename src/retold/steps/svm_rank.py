from pathlib import Path

from retold.evaluation.record import Record
from retold.evaluation.validation import judge_order
from retold.rewriting.ranker import SvmRank
from retold.steps.experiment import Experiment, conclude
from retold.steps.feature_experiment import validate_on_features


def run(*, segments: Path, features: Path, experiment: Experiment, outcomes: Path, model: Path) -> Record:
    rows = experiment.rows(segments)
    learner = SvmRank(**experiment.settings, random_state=experiment.seed)
    scores, models = validate_on_features(learner, "decision_function", experiment, features, rows)
    weights = [dict(zip(m["select"].get_feature_names_out(), m["learn"].coef_, strict=True)) for m in models]
    record = conclude(judge_order(rows, scores), [{"weights": each} for each in weights], outcomes, model)
    record.folds["converged"] = [int(each["learn"].converged_) for each in models]
    return record
