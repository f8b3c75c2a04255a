"""The controls: how much of a result is due to length, to layout or to a leak."""

from collections.abc import Iterable

from retold.studies.report.content import Cell, Number, Section, Table
from retold.studies.report.study import Study
from retold.studies.rewriting.features import LENGTHS
from retold.studies.rewriting.sections.tables import TASKS, title

# The columns of the table on length, each with what its controls change.
_LENGTH_CONTROLS: dict[str, dict[str, object]] = {
    "Length only": {"features": LENGTHS},
    "Length-matched": {"length_matched": True},
    "Length-matched, characters only": {"length_matched": True, "features": ["F19"]},
}


def control_rows(study: Study, dataset: str, names: Iterable[str]) -> list[dict[str, Cell]]:
    rows: list[dict[str, Cell]] = []
    for name in names:
        variant = study.controls(dataset)[name]
        control = study.config["controls"][variant.entry]
        rows.append(
            {
                "Dataset": dataset,
                "Model": title(study, dataset, control["like"]),
                "With": ", ".join(
                    [control["about"], *(f"{key} = {value}" for key, value in variant.swept.items())]
                ),
                "Accuracy": study.number(f"{dataset}.{name}", "accuracy"),
                "Change on the same items": Number(*study.gain(dataset, name, control["like"]), "+.1%"),
            }
        )
    return rows


def _length_controls(study: Study, dataset: str, experiment: str) -> dict[str, str]:
    names = {
        column: study.control_like(dataset, experiment, **keys) for column, keys in _LENGTH_CONTROLS.items()
    }
    return {column: name for column, name in names.items() if name}


def length(study: Study) -> Section:
    rows: list[dict[str, Cell]] = []
    for dataset in study.datasets:
        for experiment, variant in study.experiments(dataset).items():
            if found := _length_controls(study, dataset, experiment):
                rows.append({"Dataset": dataset, "Model": title(study, dataset, experiment)})
                rows[-1]["Judging"] = TASKS[variant.task]
                for column, name in {"All pairs": experiment, **found}.items():
                    rows[-1][column] = study.number(f"{dataset}.{name}", "accuracy")
        for task, judging in TASKS.items() if f"best.{dataset}" in study.records else ():
            rows.append({"Dataset": dataset, "Model": "best", "Judging": judging})
            metrics = {"All pairs": f"{task}.accuracy", "Length only": f"length_only.{task}"}
            for column, metric in (metrics | {"Length-matched": f"length_matched.{task}"}).items():
                if metric in study.records[f"best.{dataset}"].metrics:
                    rows[-1][column] = study.number(f"best.{dataset}", metric)
    intro = (
        "Length can give the label away. The originals of Webis-CPC-11 were cut to set lengths and the rewrites were "
        "not, and many rewriters shorten. “Length only” has just F17 to F19, which between them also give the "
        "lengths of sentences and words. “Length-matched” takes that shortcut away. If the matching works, the "
        "number of characters alone then scores about 50%, or less on pairs, where a tie is an error. The matched "
        "pairs are fewer, and lack the rewrites that changed the length most."
    )
    return Section("How much of it is length?", [intro, Table("length", rows)] if rows else [])


def others(study: Study) -> Section:
    """The controls that no other section shows."""
    explaining = {name for each in study.config["explanations"] for name in each["controls"]}
    rows = []
    for dataset in study.datasets:
        shown = {
            name
            for each in study.experiments(dataset)
            for name in _length_controls(study, dataset, each).values()
        }
        names = [
            n
            for n, each in study.controls(dataset).items()
            if each.entry not in explaining and n not in shown
        ]
        rows += control_rows(study, dataset, names)
    intro = (
        "Other shortcuts could inflate the results, and the experiments above do not take them. The layout of a text "
        "tells who typed it. A language model that has read the originals finds them unusually fluent."
    )
    return Section("Controls", [intro, Table("controls", rows)] if rows else [])
