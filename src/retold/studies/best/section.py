"""The report's section on the model `best`."""

from collections.abc import Mapping

from retold.studies.report.content import Cell, Number, Plot, Section, Table
from retold.studies.report.plots import interval_plot
from retold.studies.report.study import Study
from retold.studies.report.verdicts import Row, apart, claim
from retold.studies.rewriting import published
from retold.studies.rewriting.sections.tables import TASKS

# For each task, the experiment that `best` is compared with.
_RIVALS = {"classification": "ripper_preselected", "ranking": "svm_rank"}
_FAMILIES = {
    "length": "F17 to F19.",
    "paper features": "The paper's other features, but for F15, F20 and F23.",
    "surprisal": "Statistics of each token's surprisal under the 5-gram model, overall and by word class.",
    "word grams": "The scores of linear SVMs on words, pairs of words and runs of characters.",
    "tag grams": "The same on runs of tags and function words, and on the links of the dependency trees.",
    "token model": "The scores of boosted trees that judge from its neighbours whether a token was edited.",
    "edits": "For a pair only: the words that one text lacks, what stands in their place, and how fluent they are.",
}


def claims(study: Study) -> list[Row]:
    """Whether `best` beats the paper's features on the simulated dataset, length-matched if both were."""
    rows = []
    for task, rival in _RIVALS.items():
        if not {"best.simulated", f"simulated.{rival}"} <= study.records.keys():
            continue
        matched = study.control_like("simulated", rival, length_matched=True)
        if f"length_matched.{task}" not in study.records["best.simulated"].metrics:
            matched = None
        ours = study.number("best.simulated", f"length_matched.{task}" if matched else f"{task}.accuracy")
        theirs = study.number(f"simulated.{matched or rival}", "accuracy")
        text = f"Richer features, in the model “best”, judge {TASKS[task]} better"
        among = "length-matched" if matched else "all pairs"
        measure = f"Accuracy, simulated, {among}, above the {theirs.text} of the paper's features"
        rows.append(claim(text, measure, "not tested", ours, apart(ours, theirs)[1]))
    return rows


def sections(study: Study) -> list[Section]:
    if not study.datasets:
        return []
    intro = (
        "A model of our own, on the same folds as Table 2, with every stage trained inside the training folds. "
        "Compare it with what the paper's features get here, on the same pairs, and not with the published figure. "
        "It has learnt these corpora, such as “old book or modern writer”, and is not meant for other texts. With "
        "shuffled labels it has nothing to learn, and should score 50%."
    )
    whole = {"{}.accuracy": "all"}
    families: list[Row] = [{"Family": name, "Features": text} for name, text in _FAMILIES.items()]
    ablation = _rows(study, "Without", {"{}.accuracy": "nothing"} | _variants(study, "without"))
    curve = _rows(study, "Training pairs, %", _variants(study, "learning_curve") | whole)
    lengths = _rows(study, "Words in the original, from", _variants(study, "by_length"))
    parts: list[str | Table | Plot] = [
        intro,
        Table("best", [_headline(study, dataset, task) for dataset in study.datasets for task in TASKS]),
        Table("best.families", families, "Its families of features.", prose=True),
        Table("best.ablation", ablation, "Accuracy with one family left out."),
        Table("best.learning_curve", curve, "Accuracy by the share of the training pairs that is used."),
        *(_curve(curve, dataset) for dataset in study.datasets),
        Table("best.by_length", lengths, "Accuracy by length."),
    ]
    return [Section("Beyond the paper: the model “best”", [*parts])]


def _headline(study: Study, dataset: str, task: str) -> Row:
    record, rival = f"best.{dataset}", _RIVALS[task]
    row: Row = {"Dataset": dataset, "Judging": TASKS[task]}
    if f"length_matched.{task}" in study.records[record].metrics:
        row["Length-matched, best"] = study.number(record, f"length_matched.{task}")
        if matched := study.control_like(dataset, rival, length_matched=True):
            row["Length-matched, the paper's features"] = study.number(f"{dataset}.{matched}", "accuracy")
    row["All pairs, best"] = study.number(record, f"{task}.accuracy")
    row["All pairs, the paper's features"] = study.cell(f"{dataset}.{rival}", "accuracy")
    if dataset in published.ACCURACY[rival]:
        row["Published"] = Number(published.ACCURACY[rival][dataset] / 100)
    return row | {"Shuffled labels, best": study.number(record, f"shuffled_labels.{task}")}


def _curve(curve: list[Row], dataset: str) -> Plot:
    points = {
        f"{judging}, {row['Training pairs, %']}%".replace("all%", "all"): cell
        for judging in TASKS.values()
        for row in curve
        if isinstance(cell := row[f"{dataset}, {judging}"], Number)
    }
    caption = f"The learning curve on the {dataset} dataset."
    return Plot(f"best.learning_curve.{dataset}", caption, interval_plot(points, "accuracy"))


def _variants(study: Study, kind: str) -> dict[str, str]:
    """Each variant's metric, with a place for the task, and its label."""
    names = (
        name.split(".") for dataset in study.datasets for name in study.records[f"best.{dataset}"].metrics
    )
    found = dict.fromkeys(parts[1] for parts in names if parts[0] == kind)
    ordered = sorted(found, key=lambda name: int(name) if name.isdigit() else 0)
    return {f"{kind}.{name}.{{}}": name.replace("_", " ") for name in ordered}


def _rows(study: Study, heading: str, variants: Mapping[str, str]) -> list[dict[str, Cell]]:
    """With the first seed, as only that has the variants."""
    rows: list[dict[str, Cell]] = []
    for metric, label in variants.items():
        rows.append({heading: label})
        for dataset in study.datasets:
            for task, name in TASKS.items():
                if metric.format(task) in study.records[f"best.{dataset}"].metrics:
                    figure = study.number(f"best.{dataset}", metric.format(task), over_seeds=False)
                    rows[-1][f"{dataset}, {name}"] = figure
    return rows
