"""Where our figures differ from the paper's, and whether a control closes the gap."""

from retold.studies.corpora.segments import CLASSES
from retold.studies.report.content import Cell, Number, Section, Table
from retold.studies.report.study import Study
from retold.studies.rewriting import published
from retold.studies.rewriting.sections.controls import control_rows
from retold.studies.rewriting.sections.tables import GAP_POINTS, MEASURES, is_far, title

_TITLE = "Where we differ from the paper"


def section(study: Study) -> Section:
    compared = [
        (dataset, name)
        for dataset in study.datasets
        for name in study.experiments(dataset)
        if dataset in published.ACCURACY.get(name, {})
    ]
    if not compared:
        return Section(
            _TITLE,
            ["No experiment here has a counterpart in the paper, so there is nothing to compare."],
        )
    rows = [_row(study, *cell) for cell in compared if is_far(_largest_gap(study, *cell, cell[1]))]
    if not rows:
        return Section(_TITLE, [f"No figure is more than {GAP_POINTS} points from the paper's."])
    intro = (
        f"Each row has a figure in Table 2 or 3 that is more than {GAP_POINTS} points from the paper's. A gap "
        "counts as explained only if one control brings all of the row's figures within that distance. Even then "
        "the control shows what could have caused the gap, not what did."
    )
    found = Section(_TITLE, [intro, Table("gaps", rows)])
    for number, explanation in enumerate(study.config["explanations"], start=1):
        controls = [
            row
            for dataset in dict.fromkeys(cell.partition(".")[0] for cell in explanation["cells"])
            for row in control_rows(study, dataset, _named(study, dataset, explanation["controls"]))
        ]
        if controls:
            found.parts.extend([explanation["text"], Table(f"difference{number}", controls)])
    return found


def _named(study: Study, dataset: str, entries: list[str]) -> list[str]:
    return [name for name, control in study.controls(dataset).items() if control.entry in entries]


def _largest_gap(study: Study, dataset: str, experiment: str, run: str) -> float:
    """From the paper's figures for an experiment to those of a run: that experiment, or a control like it."""
    theirs = {"accuracy": published.ACCURACY[experiment][dataset]}
    for side in CLASSES:
        figures = published.BY_CLASS.get((dataset, side, experiment), ())
        theirs |= {f"{side}.{name}": figure for name, figure in zip(MEASURES.values(), figures, strict=False)}
    gaps = (
        study.number(f"{dataset}.{run}", metric).value - percent / 100 for metric, percent in theirs.items()
    )
    return max(gaps, key=abs)


def _row(study: Study, dataset: str, experiment: str) -> dict[str, Cell]:
    offered = [
        name
        for explanation in study.config["explanations"]
        if f"{dataset}.{experiment}" in explanation["cells"]
        for name in explanation["controls"]
        if study.config["controls"].get(name, {}).get("like") == experiment
    ]
    gap = _largest_gap(study, dataset, experiment, experiment)
    row: dict[str, Cell] = {"Dataset": dataset, "Model": title(study, dataset, experiment)}
    row["Largest gap"] = Number(gap, style="+.1%")
    left = {name: _largest_gap(study, dataset, experiment, name) for name in _named(study, dataset, offered)}
    if not left:
        return row | {"Closest control": "none", "Gap with it": "", "Verdict": "Not explained"}
    closest = min(left, key=lambda name: abs(left[name]))
    narrows = abs(left[closest]) < abs(gap) and is_far(abs(gap) - abs(left[closest]))
    return row | {
        "Closest control": study.config["controls"][study.controls(dataset)[closest].entry]["about"],
        "Gap with it": Number(left[closest], style="+.1%"),
        "Verdict": "Not explained" + ", though it narrows" * narrows
        if is_far(left[closest])
        else "Explained",
    }
