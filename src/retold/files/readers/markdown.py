"""Markdown, as the text of the page that it renders to."""

from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from retold.files.readers import text
from retold.files.readers.html import shown_text

# Prose that only mentions one of these would lose all that follows it.
_SWALLOWING = ("script", "style", "title", "template", "noscript", "iframe", "svg", "select", "nav", "del")


def extract(path: Path) -> str:
    parser = MarkdownIt("js-default", {"html": True}).use(footnote_plugin).use(front_matter_plugin)
    page = parser.render(text.extract(path))
    for name in _SWALLOWING:
        if f"</{name}>" not in page:
            page = page.replace(f"<{name}>", f"&lt;{name}>")
    return shown_text(page)
