"""Tables 1 to 3 of Chong and Specia, with the paper's figures beside ours."""

from dataclasses import replace

from retold.studies.corpora.segments import CLASSES
from retold.studies.report.content import NOT_RUN, Cell, Number, Plot, Section, Table
from retold.studies.report.plots import interval_plot
from retold.studies.report.study import Study
from retold.studies.rewriting import published

GAP_POINTS = 3
_MEASURES = {"Precision": "precision", "Recall": "recall", "F-score": "f_score"}
_NAMES = {
    "ripper_all": "RIPPER, all features",
    "ripper_preselected": "RIPPER, pre-selected",
    "ripper_simplification": "RIPPER, simplification",
    "ripper_morphological": "RIPPER, morphological",
    "ripper_statistical": "RIPPER, statistical",
    "svm_rank": "SVM-rank, pre-selected",
    "tree_kernel": "SVM, tree kernel",
}


def title(experiment: str) -> str:
    return _NAMES.get(experiment, experiment)


def _beside(column: str, ours: Number | str, percent: float | None) -> dict[str, Cell]:
    if percent is None:
        return {column: ours}
    if isinstance(ours, Number):
        ours = replace(ours, marked=abs(100 * ours.value - percent) > GAP_POINTS)
    return {column: ours, f"{column}, paper": Number(percent / 100)}


def _accuracy(study: Study, dataset: str, experiment: str) -> dict[str, Cell]:
    ours = study.cell(f"{dataset}.{experiment}", "accuracy")
    return _beside(dataset, ours, published.ACCURACY.get(experiment, {}).get(dataset))


def _by_class(study: Study, dataset: str, side: str, experiment: str) -> dict[str, Cell]:
    theirs = published.BY_CLASS.get((dataset, side, experiment), (None,) * 3)
    cells: dict[str, Cell] = {}
    for (column, measure), percent in zip(_MEASURES.items(), theirs, strict=True):
        cells |= _beside(column, study.cell(f"{dataset}.{experiment}", f"{side}.{measure}"), percent)
    return cells


def gaps(study: Study) -> list[str]:
    """Each `dataset.experiment` with a cell in Table 2 or 3 that is far from the paper's."""
    found = []
    for dataset in study.datasets:
        for experiment in study.config["experiments"]:
            rows = [_accuracy(study, dataset, experiment)]
            sides = [side for side in CLASSES if (dataset, side, experiment) in published.BY_CLASS]
            rows += [_by_class(study, dataset, side, experiment) for side in sides]
            if any(isinstance(cell, Number) and cell.marked for row in rows for cell in row.values()):
                found.append(f"{dataset}.{experiment}")
    return found


def table_1(study: Study) -> Section:
    rows = []
    for dataset in study.config["datasets"]:
        for side in CLASSES:
            row: dict[str, Cell] = {"Dataset": dataset, "Texts": side}
            ours: list[Cell] = [NOT_RUN] * 4
            if dataset in study.datasets:
                ours = [
                    int(study.metrics[f"datasets.{dataset}.{metric}"])
                    for metric in ("pairs", f"{side}.min_words", f"{side}.max_words")
                ]
                ours.append(study.number(f"{dataset}.statistics", f"{side}.mean_words", ",.0f"))
            theirs = (
                (published.PAIRS[dataset], *published.WORDS[dataset][side])
                if dataset in published.PAIRS
                else ()
            )
            for index, column in enumerate(["Segments", "Least words", "Most words", "Mean words"]):
                row[column] = ours[index]
                if theirs:
                    row[f"{column}, paper"] = Number(theirs[index], style=",g")
            rows.append(row)
    note = (
        "A word is a run of letters or digits; the paper does not say how it counted. Its “average lengths” are "
        "the midpoints of its least and most, not means, so that column cannot match."
    )
    return Section("Table 1: the datasets", [Table("table1", rows), note])


def table_2(study: Study) -> Section:
    rows: list[dict[str, Cell]] = []
    for experiment in study.config["experiments"]:
        rows.append({"Model": title(experiment)})
        for dataset in study.config["datasets"]:
            rows[-1] |= _accuracy(study, dataset, experiment)
    intro = (
        f"Accuracy by {study.config['folds']}-fold cross-validation, where chance is 50%. SVM-rank is scored on "
        "pairs and the others on single segments. In brackets are 95% intervals, from resampling whole groups of "
        f"related pairs. † marks a figure more than {GAP_POINTS} points from the paper's."
    )
    section = Section("Table 2: accuracy", [intro, Table("table2", rows)])
    if study.datasets:
        names = study.config["experiments"]
        ours = {d: {title(e): study.number(f"{d}.{e}", "accuracy") for e in names} for d in study.datasets}
        theirs = {
            d: {title(e): by[d] / 100 for e, by in published.ACCURACY.items() if d in by and e in names}
            for d in study.datasets
        }
        caption = "Accuracy with its 95% interval, beside the paper's."
        section.parts.append(Plot("accuracy", caption, interval_plot(ours, "accuracy", 0.5, theirs)))
    return section


def table_3(study: Study) -> Section:
    rows: list[dict[str, Cell]] = [
        {"Dataset": dataset, "Class": side, "Features": title(experiment).removeprefix("RIPPER, ")}
        | _by_class(study, dataset, side, experiment)
        for dataset in study.config["datasets"]
        for side in CLASSES
        for experiment in dict.fromkeys(key[2] for key in published.BY_CLASS)
        if experiment in study.config["experiments"]
    ]
    return Section("Table 3: RIPPER on each class", [Table("table3", rows)])
