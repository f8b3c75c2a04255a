"""A study's report as one HTML file that loads nothing."""

import base64
from pathlib import Path

import jinja2

from retold.studies.report.content import Section


def render(title: str, notices: list[str], sections: list[Section]) -> str:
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
