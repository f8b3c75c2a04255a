"""A study's report as one HTML file that loads nothing, with its tables and plots as files beside it."""

import base64
from pathlib import Path

import jinja2

from retold.studies.report.content import Plot, Section, Table
from retold.studies.report.export import as_csv, as_latex


def render(title: str, notices: list[str], sections: list[Section]) -> str:
    """The first section opens the page, and the list of contents follows it."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    environment.filters["kind"] = lambda part: type(part).__name__
    return environment.get_template("study.html").render(title=title, notices=notices, sections=sections)


def write_parts(sections: list[Section], tables: Path, plots: Path) -> None:
    tables.mkdir(exist_ok=True)
    plots.mkdir(exist_ok=True)
    for part in (part for section in sections for part in section.parts):
        if isinstance(part, Table):
            (tables / f"{part.name}.csv").write_bytes(as_csv(part).encode())
            (tables / f"{part.name}.tex").write_bytes(as_latex(part).encode())
        elif isinstance(part, Plot):
            (plots / f"{part.name}.svg").write_bytes(part.svg)
