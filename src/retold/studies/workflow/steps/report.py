from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from retold.studies.alignment import section as alignment
from retold.studies.best import section as best
from retold.studies.checking import section as check
from retold.studies.evaluation.nesting import nest
from retold.studies.evaluation.record import Record, write_json
from retold.studies.neighbours import section as neighbours
from retold.studies.precedence import section as direction
from retold.studies.report.content import Plot, Section, Table
from retold.studies.report.page import render
from retold.studies.report.study import Study
from retold.studies.rewriting import analyses, paper_tables
from retold.studies.scanning import section as scan

_PAPER = [paper_tables.table_1, paper_tables.table_2, paper_tables.table_3]
_ANALYSES = [
    analyses.differences,
    analyses.controls,
    analyses.selection,
    analyses.simplification,
    analyses.examples,
    analyses.learnt_rules,
    analyses.data,
]
_TASKS: dict[str, Callable[[Study], list[Section]]] = {
    "best": best.sections,
    "neighbours": neighbours.sections,
    "alignment": alignment.sections,
    "direction": direction.sections,
    "scan": scan.sections,
    "check": check.sections,
}


def run(
    *,
    config: dict[str, Any],
    missing: list[str],
    metrics: Path,
    tables: Path,
    plots: Path,
    page: Path,
    records: tuple[Path, ...] = (),
    outcomes: tuple[Path, ...] = (),
) -> Record:
    study = Study(
        config,
        {path.stem: Record.read(path) for path in records},
        {path.stem: pd.read_parquet(path) for path in outcomes},
        missing,
    )
    sections: list[Section] = [build(study) for build in _PAPER + _ANALYSES * bool(study.datasets)]
    sections += [section for task, build in _TASKS.items() if task in config for section in build(study)]
    tables.mkdir(exist_ok=True)
    plots.mkdir(exist_ok=True)
    for part in (part for section in sections for part in section.parts):
        if isinstance(part, Table | Plot):
            part.write(tables if isinstance(part, Table) else plots)
    write_json(metrics, nest(study.metrics))
    page.write_text(render(f"Retold: the {config['study']} study", _notices(study), sections), "utf-8")
    return Record(study.metrics, artifacts=[str(path) for path in (metrics, tables, plots, page)])


def _notices(study: Study) -> list[str]:
    notices = [
        f"The corpus {name} has no download and is not in the mirror, so its rows say “not run”."
        for name in study.missing
    ]
    if any(corpus["format"] == "generated" for corpus in study.config["corpora"].values()):
        notices.append(
            "The cases in this study are generated, by automatic edits to State of the Union addresses. It shows "
            "that the method runs. Its figures say nothing about real plagiarism, and are not a reproduction."
        )
    return notices
