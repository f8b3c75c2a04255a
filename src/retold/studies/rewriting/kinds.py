"""The paper's features and learners on each kind of rewrite in a dataset, with the paper's settings."""

import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline

from retold.studies.evaluation.intervals import mean
from retold.studies.evaluation.validation import cross_validate, judge_classes, judge_order
from retold.studies.rewriting.features import LENGTHS, SIMPLIFICATION, choose
from retold.studies.rewriting.learners.information_gain import InformationGain
from retold.studies.rewriting.learners.ranker import SvmRank
from retold.studies.rewriting.learners.ripper import Ripper
from retold.studies.rewriting.published import PRESELECTED
from retold.studies.rewriting.statistics import effect_sizes

Dataset = tuple[pd.DataFrame, pd.DataFrame]
"""Segments without the paper's examples, and their features."""

OTHER_EFFECTS = ["F18", "F24"]
"""Length and perplexity, whose effect sizes are given beside those of the simplification features."""
_JUDGES = {"classification": judge_classes, "ranking": judge_order}


def measure_kinds(dataset: Dataset, reference: Dataset | None, seed: int) -> dict[str, float]:
    """For each kind, its effect sizes, and the accuracy on it of three models for each task.

    `own_kind` is cross-validated within the kind, `length_only` is the same with F17 to F19 alone, and
    `transferred` is trained on the whole `reference` dataset.
    """
    segments, features = dataset
    paper = choose(features.columns, ["all"])
    learners = {"classification": Ripper(random_state=seed), "ranking": SvmRank(random_state=seed)}
    models = {task: make_pipeline(InformationGain(len(PRESELECTED)), each) for task, each in learners.items()}
    trained: dict[str, Pipeline] = {}
    if reference:
        known = reference[1].loc[reference[0].index, paper], reference[0]["rewritten"].to_numpy()
        trained = {task: clone(model).fit(*known) for task, model in models.items()}

    metrics: dict[str, float] = {}
    for kind, rows in segments.groupby("kind", sort=False):
        table = features.loc[rows.index, paper]
        found = effect_sizes(rows, table, choose(paper, [SIMPLIFICATION, *OTHER_EFFECTS]))
        for task, model in models.items():
            scores = {"transferred": trained[task].decision_function(table)} if trained else {}
            if rows["fold"].nunique() > 1:
                for name, columns in {"own_kind": paper, "length_only": LENGTHS}.items():
                    scores[name], _ = cross_validate(model, table[columns], rows, "decision_function")
            for name, values in scores.items():
                judged = _JUDGES[task](rows, values)
                found |= mean(judged["right"], judged["group"]).metrics(f"{task}.{name}")
        metrics |= {f"{kind}.{name}": value for name, value in {"pairs": len(rows) // 2, **found}.items()}
    return metrics
