from pathlib import Path

from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import judge_order, mismatched
from retold.studies.rewriting.experiment import Experiment, conclude
from retold.studies.rewriting.feature_experiment import validate_on_features
from retold.studies.rewriting.learners.ranker import SvmRank


def run(
    *,
    segments: Path,
    features: Path,
    experiment: Experiment,
    outcomes: Path,
    model: Path,
    final: Path | None = None,
) -> Record:
    rows, settings = experiment.rows(segments), dict(experiment.settings)
    if not settings.pop("paired"):
        rows = mismatched(rows, experiment.seed)
    learner = SvmRank(**settings, random_state=experiment.seed)
    scores, models = validate_on_features(learner, experiment, features, rows, final)
    weights = [dict(zip(m["select"].get_feature_names_out(), m["learn"].coef_, strict=True)) for m in models]
    record = conclude(judge_order(rows, scores), [{"weights": each} for each in weights], outcomes, model)
    record.folds["converged"] = [int(each["learn"].converged_) for each in models]
    return record
