"""The model `best` on the paper's datasets."""

from collections.abc import Mapping

from retold.studies.report.content import Cell, Number, Plot, Section, Table
from retold.studies.report.plots import interval_plot
from retold.studies.report.study import Study
from retold.studies.rewriting import published

_TASKS = {"classification": "one segment", "ranking": "a pair"}


def sections(study: Study) -> list[Section]:
    if not study.datasets:
        return []
    headline: list[dict[str, Cell]] = []
    for dataset in study.datasets:
        for task, name in _TASKS.items():
            headline.append({"Dataset": dataset, "Judging": name})
            headline[-1]["Accuracy"] = study.number(f"best.{dataset}", f"{task}.accuracy")
            rivals = [
                by.get(dataset)
                for key, by in published.ACCURACY.items()
                if (key == "svm_rank") == (task == "ranking")
            ]
            if all(rivals):
                headline[-1]["The paper's best"] = Number(max(filter(None, rivals)) / 100)
            headline[-1]["With shuffled labels"] = study.number(f"best.{dataset}", f"shuffled_labels.{task}")
    intro = (
        "On the same folds as Table 2. N-gram models and a model of edited tokens feed boosted trees and an SVM, and "
        "every stage is trained inside the training folds. It has learnt these corpora, such as “old book or modern "
        "writer” and the lengths to which originals were cut, and is not meant for other texts."
    )
    whole = {"{}.accuracy": "all"}
    ablation = _rows(study, "Without", {"{}.accuracy": "nothing"} | _variants(study, "without"))
    curve = _rows(study, "Training pairs, %", _variants(study, "learning_curve") | whole)
    lengths = _rows(study, "Words in the original, from", _variants(study, "by_length"))
    panels = {
        column: {
            f"{row['Training pairs, %']}": cell for row in curve if isinstance(cell := row[column], Number)
        }
        for column in list(curve[0])[1:]
    }
    parts: list[str | Table | Plot] = [
        intro,
        Table("best", headline),
        Table(
            "best.ablation",
            ablation,
            "Accuracy with one family of features left out. Only ranking uses edits.",
        ),
        Table("best.learning_curve", curve, "The learning curve."),
        Plot(
            "best.learning_curve",
            "Accuracy by the percentage of training pairs used.",
            interval_plot(panels, "accuracy", None),
        ),
        Table("best.by_length", lengths, "Accuracy by length."),
    ]
    return [Section("Beyond the paper: the model “best”", [*parts])]


def _variants(study: Study, kind: str) -> dict[str, str]:
    """Each variant's metric, with a place for the task, and its label."""
    names = (
        name.split(".") for dataset in study.datasets for name in study.records[f"best.{dataset}"].metrics
    )
    found = dict.fromkeys(parts[1] for parts in names if parts[0] == kind)
    ordered = sorted(found, key=lambda name: int(name) if name.isdigit() else 0)
    return {f"{kind}.{name}.{{}}": name.replace("_", " ") for name in ordered}


def _rows(study: Study, heading: str, variants: Mapping[str, str]) -> list[dict[str, Cell]]:
    rows: list[dict[str, Cell]] = []
    for metric, label in variants.items():
        rows.append({heading: label})
        for dataset in study.datasets:
            for task, name in _TASKS.items():
                if metric.format(task) in study.records[f"best.{dataset}"].metrics:
                    rows[-1][f"{dataset}, {name}"] = study.number(f"best.{dataset}", metric.format(task))
    return rows
