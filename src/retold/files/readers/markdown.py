"""Markdown, as the text of the page that it renders to."""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from retold.files.extraction.losses import LONG_ASIDE, Losses
from retold.files.limits import MAX_MARKDOWN_BLOCKS, within
from retold.files.readers import text
from retold.files.readers.html import SWALLOWING, shown_text

# Settings in YAML, as against prose between two rules.
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n[\w-]+:.*\n(?:(?:[\w-]+:|[ \t#]|- ).*\n|\n)*?(?:---|\.\.\.)[ \t]*(?:\n|$)"
)
_BLOCK = re.compile(r"^[ \t>]*+(?:[-*+#]|\d{1,9}[.)])|\S[ \t]*+\n[ \t>]*+\n|\|", re.MULTILINE)


def extract(path: Path, losses: Losses) -> str:
    return shown_text(rendered(text.extract(path, losses)), losses)


def rendered(source: str) -> str:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    settings = _FRONT_MATTER.match(source)
    if settings and len(settings[0].split()) < LONG_ASIDE:
        source = source[settings.end() :]
    within(_BLOCK.subn("", source)[1], MAX_MARKDOWN_BLOCKS, "paragraphs, list items and table cells")
    parser, notes = _parser(), dict[str, Any]()
    tokens = parser.parse(source, notes)
    # From its own limit on, the parser drops the text without a word.
    deepest = max((token.level for token in tokens), default=0)
    within(deepest, parser.options["maxNesting"] - 2, "nested lists and quotations")
    return parser.renderer.render(tokens, parser.options, notes)


@cache
def _parser() -> MarkdownIt:
    # Notes stay where they are written, as the plugin would drop one that nothing calls.
    parser = MarkdownIt("js-default", {"html": True}).use(footnote_plugin, inline=False, move_to_end=False)
    parser.add_render_rule("footnote_ref", _note_mark)
    parser.add_render_rule("footnote_reference_open", _note)
    parser.add_render_rule("footnote_reference_close", lambda *_: "</aside>")
    parser.add_render_rule("html_inline", _inline_tag)
    return parser


def _note_mark(_: Any, tokens: Any, index: int, *__: Any) -> str:
    return f'<a role="doc-noteref" href="#{escape(tokens[index].meta["label"])}"></a>'


def _note(_: Any, tokens: Any, index: int, *__: Any) -> str:
    return f'<aside id="{escape(tokens[index].meta["label"])}">'


def _inline_tag(_: Any, tokens: Any, index: int, *__: Any) -> str:
    """In a sentence, a tag such as <title> is being written about."""
    tag = tokens[index].content
    found = SWALLOWING.fullmatch(tag)
    return escape(tag) if found and found[2].lower() != "del" else tag
