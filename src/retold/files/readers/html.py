"""Web pages, as the text that a browser would show."""

import re
from collections.abc import Mapping
from pathlib import Path

import chardet
from lxml import etree

from retold.files.limits import MAX_TAGS, Refusal, within
from retold.files.readers.flow import Element, Flow
from retold.files.readers.text import BINARY, require_text

_UNREAD = re.compile(
    "title|script|style|template|noscript|noframes|iframe|svg|select|nav|del|rt|rp|annotation"
)
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|legend|li|main|[ou]l|p|pre|section|summary|table|t[dhr]|textarea"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# By their ARIA roles, and by the classes that pandoc, markdown-it, LibreOffice, Word and MediaWiki write.
_NOTE_MARK = re.compile(
    r"\b(doc-noteref|doc-backlink|footnote-(ref|backref|back)|sd(foot|end)note(anc|sym)|MsoFootnoteReference"
    r"|mw-editsection|mw-cite-backlink)\b"
)
_QUOTE_CLASS = re.compile(r"\bMso(Quote|IntenseQuote|BlockText)")


def extract(path: Path) -> str:
    content = path.read_bytes()
    # The detector honours a byte order mark or a declared charset before it guesses.
    found = chardet.detect(content, max_bytes=len(content) + 1)
    if not found["encoding"]:
        raise Refusal(BINARY)
    encoding = "cp1252" if found["encoding"].lower() == "iso-8859-1" else found["encoding"]  # as HTML has it
    return shown_text(require_text(content.decode(encoding, "replace")))


def shown_text(markup: str) -> str:
    within(markup.count("<"), MAX_TAGS, "tags")
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    etree.fromstring(markup.encode() or b" ", parser)
    return page.text()


class _Page(Flow):
    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        name, kinds = element.name, f"{attributes.get('class', '')} {attributes.get('role', '')}"
        if (
            _UNREAD.fullmatch(name)
            or "hidden" in attributes
            or (name == "div" and attributes.get("title") in ("header", "footer"))  # LibreOffice's
            or _HIDDEN.search(attributes.get("style", ""))
            or _NOTE_MARK.search(kinds)
            or (name == "sup" and "reference" in kinds.split())
        ):
            element.hidden = True
        elif name == "br":
            self.break_line()
        elif name == "q":
            self.data("“")
        elif _BLOCK.fullmatch(name):
            element.block = True
            element.verbatim |= name == "pre"
            element.quoted |= name == "blockquote" or bool(_QUOTE_CLASS.search(kinds))

    def end(self, tag: str) -> None:
        if tag == "q":
            self.data("”")
        super().end(tag)
