"""Tables 1 to 3 of Chong and Specia, with the paper's figures beside ours."""

from dataclasses import replace

from retold.studies.corpora.segments import CLASSES
from retold.studies.report.content import NOT_RUN, Cell, Number, Plot, Section, Table
from retold.studies.report.plots import interval_plot
from retold.studies.report.study import Study
from retold.studies.rewriting import published

GAP_POINTS = 3
"""A figure that is further than this from the paper's counts as different."""
TASKS = {"classification": "one segment", "ranking": "a pair"}
MEASURES = {"Precision": "precision", "Recall": "recall", "F-score": "f_score"}
_NAMES = {
    "ripper_all": "RIPPER, all features",
    "ripper_preselected": "RIPPER, pre-selected",
    "ripper_simplification": "RIPPER, simplification",
    "ripper_morphological": "RIPPER, morphological",
    "ripper_statistical": "RIPPER, statistical",
    "svm_rank": "SVM-rank, pre-selected",
    "tree_kernel": "SVM, tree kernel",
}


def title(study: Study, dataset: str, experiment: str) -> str:
    """The paper's name for a model, or the researcher's, with the values that it took from a sweep."""
    variant = study.experiments(dataset)[experiment]
    name = study.config["experiments"][variant.entry].get("about") or _NAMES.get(variant.entry, variant.entry)
    return ", ".join([name, *(f"{key} = {value}" for key, value in variant.swept.items())])


def is_stand_in(study: Study, dataset: str) -> bool:
    """Whether a dataset has the name of one of the paper's, but other texts."""
    corpus = study.config["datasets"][dataset].get("corpus")
    return dataset in published.CORPORA and corpus not in published.CORPORA[dataset]


def paper_accuracy(study: Study, dataset: str, experiment: str) -> float | None:
    percent = published.ACCURACY.get(study.experiments(dataset)[experiment].entry, {}).get(dataset)
    return None if percent is None else percent / 100


def is_far(gap: float) -> bool:
    return abs(100 * gap) > GAP_POINTS


def _beside(column: str, paper_column: str, ours: Number | str, theirs: float | None) -> dict[str, Cell]:
    if theirs is None:
        return {column: ours}
    if isinstance(ours, Number):
        ours = replace(ours, marked=is_far(ours.value - theirs))
    return {column: ours, f"{paper_column}, paper": Number(theirs)}


def table_1(study: Study) -> Section:
    rows = []
    for dataset in study.config["datasets"]:
        for side in CLASSES:
            row: dict[str, Cell] = {"Dataset": dataset, "Texts": side}
            ours: list[Cell] = [NOT_RUN] * 4
            if dataset in study.datasets:
                names = ("pairs", f"{side}.min_words", f"{side}.max_words")
                ours = [int(study.metrics[f"datasets.{dataset}.{name}"]) for name in names]
                ours.append(study.number(f"{dataset}.statistics", f"{side}.mean_words", ",.0f"))
            for index, column in enumerate(["Segments", "Least words", "Most words", "Mean words"]):
                row[column] = ours[index]
                if dataset in published.PAIRS:
                    theirs = published.PAIRS[dataset], *published.WORDS[dataset][side]
                    row[f"{column}, paper"] = Number(theirs[index], style=",g")
            rows.append(row)
    section = Section("Table 1: the datasets", [Table("table1", rows)])
    if study.config["datasets"].keys() & published.PAIRS.keys():
        section.parts.append(
            "The paper's “average lengths” are exactly the midpoints of its least and most, so they are no means."
        )
    if "simulated" in study.datasets and not is_stand_in(study, "simulated"):
        section.parts.extend(_by_file_size(study))
    return section


def _by_file_size(study: Study) -> list[str | Table]:
    rows: list[dict[str, Cell]] = []
    for side in CLASSES:
        for end, theirs in zip(("smallest", "largest"), published.WORDS["simulated"][side], strict=False):
            ours = int(study.metrics[f"datasets.simulated.{side}.words_in_{end}"])
            rows.append({"Text": f"The {end} {side} text", "Words": ours, "The paper's length": int(theirs)})
            rows[-1]["The gap"] = "closes" if ours == theirs else "is not explained"
    closed = sum(row["The gap"] == "closes" for row in rows)
    text = (
        "Nor does the paper say how it found its least and most. Taking the smallest and the largest text in bytes, "
        f"and counting the words between its spaces, gives exactly {closed} of its four figures for the simulated "
        "dataset."
    )
    return [text, Table("table1.by_file_size", rows)]


def table_2(study: Study) -> Section:
    rows: dict[str, dict[str, Cell]] = {}
    for dataset in study.config["datasets"]:
        column = f"{dataset} (stand-in)" if is_stand_in(study, dataset) else dataset
        for name, variant in study.experiments(dataset).items():
            row = rows.setdefault(
                name, {"Model": title(study, dataset, name), "Judging": TASKS[variant.task]}
            )
            ours = study.cell(f"{dataset}.{name}", "accuracy")
            row |= _beside(column, dataset, ours, paper_accuracy(study, dataset, name))
    intro = f"Accuracy by {study.config['folds']}-fold cross-validation, where chance is 50%."
    if study.config["datasets"].keys() & published.PAIRS.keys():
        intro += f" † marks a figure more than {GAP_POINTS} points from the paper's."
    section = Section("Table 2: accuracy", [intro])
    section.parts.extend(
        f"The {dataset} dataset is a stand-in: its pairs are from {origin.get('corpus', 'a file of own pairs')}, and "
        "the paper's from PAN-PC-10. Those two columns are no like-for-like comparison."
        for dataset, origin in study.config["datasets"].items()
        if is_stand_in(study, dataset)
    )
    section.parts.append(Table("table2", list(rows.values())))
    section.parts.extend(
        _accuracy_plot(study, dataset) for dataset in study.datasets if study.experiments(dataset)
    )
    return section


def _accuracy_plot(study: Study, dataset: str) -> Plot:
    titles = {name: title(study, dataset, name) for name in study.experiments(dataset)}
    ours = {label: study.number(f"{dataset}.{name}", "accuracy") for name, label in titles.items()}
    theirs = {
        label: share for name, label in titles.items() if (share := paper_accuracy(study, dataset, name))
    }
    least = min(0.5, *(number.low or 0 for number in ours.values()))
    plot = interval_plot(ours, "accuracy", ("Chance", 0.5), theirs, (least - 0.03, 1.03))
    return Plot(f"accuracy.{dataset}", f"Accuracy on the {dataset} dataset.", plot)


def table_3(study: Study) -> Section:
    rows = []
    for dataset in study.config["datasets"]:
        names = [
            n for n in dict.fromkeys(key[2] for key in published.BY_CLASS) if n in study.experiments(dataset)
        ]
        for side, name in ((side, name) for side in CLASSES for name in names):
            features = title(study, dataset, name).removeprefix("RIPPER, ")
            row: dict[str, Cell] = {"Dataset": dataset, "Class": side, "Features": features}
            theirs = published.BY_CLASS.get((dataset, side, name))
            for index, (column, measure) in enumerate(MEASURES.items()):
                ours = study.cell(f"{dataset}.{name}", f"{side}.{measure}")
                row |= _beside(column, column, ours, theirs[index] / 100 if theirs else None)
            rows.append(row)
    return Section("Table 3: RIPPER on each class", [Table("table3", rows)] if rows else [])
