from pathlib import Path

from sklearn.pipeline import Pipeline

from retold.studies.corpora.segments import CLASSES
from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import judge_classes
from retold.studies.rewriting.experiment import Experiment, conclude
from retold.studies.rewriting.feature_experiment import selection, validate_on_features
from retold.studies.rewriting.features import describe
from retold.studies.rewriting.learners.ripper import Ripper

Rule = list[tuple[str, str, float]]


def run(
    *,
    segments: Path,
    features: Path,
    experiment: Experiment,
    outcomes: Path,
    model: Path,
    rules: Path,
    final: Path | None = None,
) -> Record:
    rows, target = experiment.rows(segments), experiment.settings["target"]
    learner = Ripper(**experiment.settings | {"target": int(CLASSES[target])}, random_state=experiment.seed)
    scores, models = validate_on_features(learner, experiment, features, rows, final)
    learnt = [_named_rules(each) for each in models]
    rules.write_text(
        "\n".join(_readable(fold, each, target) for fold, each in enumerate(learnt, start=1)), "utf-8"
    )

    record = conclude(
        judge_classes(rows, scores),
        [{"target": target, "rules": each} for each in learnt],
        outcomes,
        model,
    )
    record.folds["rules"] = [len(each) for each in learnt]
    record.artifacts = [str(rules)]
    if experiment.top:
        record.details["selection"] = selection(models)
    return record


def _named_rules(model: Pipeline) -> list[Rule]:
    names = model["select"].get_feature_names_out()
    return [
        [(names[column], ">" if above else "≤", cut) for column, cut, above in rule]
        for rule in model["learn"].rules_
    ]


def _readable(fold: int, rules: list[Rule], target: str) -> str:
    lines = [f"Trained without fold {fold}:"]
    for rule in rules:
        tests = [f"{describe(name)} {sign} {cut:.5g}" for name, sign, cut in rule]
        lines.append(f"  {target} if " + "\n           and ".join(tests or ["anything"]))
    return "\n".join([*lines, f"  otherwise {(CLASSES.keys() - {target}).pop()}\n"])
