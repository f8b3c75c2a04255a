"""A check as one HTML file that loads nothing.

The findings travel as JSON, and the page's script shows them as text nodes only. Its policy lets no
other script or style run, and forbids turning a string into markup.
"""

import base64
import hashlib
import html
import json
from pathlib import Path
from string import Template

from retold.checking.findings import Findings
from retold.files.earlier import HTML_OPENING
from retold.files.writing import Place
from retold.outputs.saving import save
from retold.outputs.summary import summary
from retold.outputs.terms import encodable

_ASSETS = Path(__file__).with_name("assets")
# Joined into one script, in which each may use what those before it define.
_SCRIPTS = ("elements", "tally", "filters", "pair", "plot", "text", "document", "overview", "main")


def write_html(findings: Findings, path: Place, *, stylometric: bool = True) -> None:
    """Write the report. It holds the whole text of every document, and the matched parts of the sources.

    The stylometric plot needs spaCy and its English model, and takes some seconds if they are there.
    """
    from retold.outputs.page.content import content

    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    style = _asset("screen.css") + _asset("print.css")
    data = json.dumps(content(findings, stylometric), ensure_ascii=False, separators=(",", ":"))
    page = Template(_asset("check.html")).substitute(
        opening=HTML_OPENING,
        script=script,
        script_hash=_digest(script),
        style=style,
        style_hash=_digest(style),
        summary=html.escape(summary(findings)),
        data=encodable(data).replace("<", "\\u003c"),
    )
    save(findings, path, page)


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _digest(inline: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
