"""A check as one HTML page that loads nothing: a file of its own, or the same page from `retold serve`.

The findings travel as JSON, and the page's script shows them as text nodes only. Its policy lets no
other script or style run, and forbids turning a string into markup.
"""

import base64
import hashlib
import html
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any

from retold.checking.findings import Decision, Findings
from retold.files.earlier import HTML_OPENING
from retold.files.writing import Place
from retold.outputs.saving import save
from retold.outputs.summary import summary
from retold.outputs.terms import encodable

_ASSETS = Path(__file__).with_name("assets")
# Joined into one script, in which each may use what those before it define.
_SCRIPTS = (
    *("elements", "report", "sealing", "review", "tally", "analysis", "filters", "dismiss"),
    *("pair", "plot", "text", "document", "evidence", "groups", "overview", "main"),
)


def write_html(findings: Findings, path: Place, *, stylometric: bool = False) -> None:
    """Write the report. It holds the whole text of every document, and the matched parts of the sources.

    `stylometric` has no effect: a report has no plot of style.
    """
    save(findings, path, report_page(page_data(findings), findings.decisions, plain=summary(findings)))


def page_data(findings: Findings) -> str:
    """All that a report shows but the decisions, as JSON. This is the part that takes time to make."""
    from retold.outputs.page.content import content

    return _json(content(findings))


def page_version() -> str:
    """Changes with the script, so that data that was made for another one is not shown with it."""
    return _digest(_script())


def report_page(
    data: str, decisions: Iterable[Decision], *, plain: str = "", app: dict[str, str] | None = None
) -> str:
    """`plain` is shown without JavaScript. `app` has the id and the name of a check that the server keeps."""
    state = {"decisions": [asdict(each) for each in decisions], "app": app}
    style = asset("screen.css") + asset("print.css")
    return fill_page(_script(), style, data, state, served=app is not None, plain=plain)


def fill_page(script: str, style: str, data: str, state: Any, *, served: bool, plain: str = "") -> str:
    """Only a page that is `served` may make requests, and only to its own server."""
    return Template(asset("check.html")).substitute(
        opening=HTML_OPENING,
        script=script,
        script_hash=_digest(script),
        style=style,
        style_hash=_digest(style),
        connect="'self'" if served else "'none'",
        summary=html.escape(plain),
        data=data,
        state=_json(state),
    )


def asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _script() -> str:
    return "\n".join(asset(f"{name}.js") for name in _SCRIPTS)


def _json(content: Any) -> str:
    """Safe inside a script element."""
    return encodable(json.dumps(content, ensure_ascii=False, separators=(",", ":"))).replace("<", "\\u003c")


def _digest(inline: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
