"""Jupyter notebooks, as the text and code of their cells. Nothing is run."""

import json
from base64 import b64decode
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from retold.files.extraction.losses import Losses
from retold.files.limits import Refusal
from retold.files.readers import text
from retold.files.readers.html import Files, Page
from retold.files.readers.markdown import rendered


def extract(path: Path, losses: Losses) -> str:
    try:
        notebook = json.loads(text.extract(path, losses))
    except json.JSONDecodeError as error:
        raise Refusal(f"corrupt: a notebook is JSON, and this is not ({error})") from error
    # Before its version 4, the format kept cells in worksheets.
    cells = [cell for sheet in notebook.get("worksheets") or [notebook] for cell in sheet["cells"]]
    page = Page(losses)
    losses.unit = "cell"
    for page.page, cell in enumerate(cells, 1):
        source = "".join(cell.get("source") or cell.get("input", ""))
        prose = cell["cell_type"] in ("markdown", "heading")
        page.read(rendered(source) if prose else f"<pre>{escape(source)}</pre>", _attachments(cell))
        for output in cell.get("outputs", ()):
            shown = output.get("data", {})
            if "text/markdown" in shown:
                page.read(rendered("".join(shown["text/markdown"])))
            else:
                losses.aside("the output of code", "".join(output.get("text") or shown.get("text/plain", "")))
            for picture in _pictures(shown):
                page.picture(picture)
    return page.text()


def _attachments(cell: dict[str, Any]) -> Files:
    attached = cell.get("attachments") or {}
    return lambda name: next(
        iter(_pictures(attached.get(unquote(name).removeprefix("attachment:"), {}))), None
    )


def _pictures(versions: dict[str, Any]) -> list[bytes]:
    kinds = ("image/png", "image/jpeg", "image/gif")
    return [b64decode("".join(versions[kind])) for kind in kinds if kind in versions][:1]
