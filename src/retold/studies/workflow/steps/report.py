"""Writes a study's metrics, tables, plots and report."""

from pathlib import Path
from typing import Any

import pandas as pd

from retold.studies.evaluation.nesting import nest
from retold.studies.evaluation.record import Record, write_json
from retold.studies.report.page import render, write_parts
from retold.studies.report.sections import notices, sections
from retold.studies.report.study import Study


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
    content = sections(study)
    write_parts(content, tables, plots)
    write_json(metrics, nest(study.metrics))
    page.write_text(render(f"Retold: the {config['study']} study", notices(study), content), "utf-8")
    return Record(study.metrics, artifacts=[str(path) for path in (metrics, tables, plots, page)])
