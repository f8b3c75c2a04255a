from pathlib import Path

import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import cross_validate, judge_classes, training_rows
from retold.studies.rewriting.experiment import Experiment, conclude
from retold.studies.rewriting.learners.tree_kernel import KernelSvm, forest, gram


def run(
    *,
    segments: Path,
    annotation: list[Path],
    experiment: Experiment,
    outcomes: Path,
    model: Path,
    threads: int,
) -> Record:
    rows, settings = experiment.rows(segments), experiment.settings
    table = pd.read_parquet(annotation, filters=[("segment", "in", rows.index.tolist())])
    trees = forest(table, settings["label"])
    matrix = gram(trees, settings["lambda"], settings["mu"], settings["pairing"], threads)
    scores, models = cross_validate(KernelSvm(settings["c"]), matrix, rows, "decision_function")
    folds = [
        {
            "segments": rows.index[train[svm.support_]].tolist(),
            "weights": svm.dual_coef_[0].tolist(),
            "bias": svm.intercept_[0],
        }
        for svm, (train, _) in zip(models, training_rows(rows), strict=True)
    ]
    return conclude(judge_classes(rows, scores), folds, outcomes, model)
