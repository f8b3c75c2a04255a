"""Web pages, as the text that a browser would show."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

from lxml import etree
from w3lib.encoding import html_to_unicode

from retold.files.extraction.flow import Element, Flow
from retold.files.extraction.looks import HIDDEN
from retold.files.extraction.losses import Losses
from retold.files.limits import MAX_DEPTH, MAX_TAGS, within
from retold.files.readers.css import Styles
from retold.files.readers.text import require_text, warn_of_lost_letters

_SKIPPED = {"title", "script", "style", "rt", "rp", "annotation", "desc", "metadata"}
_ASIDES = dict.fromkeys(["template", "noscript", "noframes", "iframe"], "parts that a browser does not show")
_ASIDES |= {"select": "menus", "nav": "menus", "del": "deletions"}
SWALLOWING = re.compile(
    rf"<(/?)({'|'.join([*_SKIPPED - {'rt', 'rp'}, *_ASIDES, 'textarea', 'plaintext', 'xmp'])})(?=[\s/>])[^<>]*>",
    re.IGNORECASE,
)
"""Tags that would take all that follows them out of the text, if they were left open."""
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|legend|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]|text|textarea"
)
# By their ARIA roles, and by the classes that pandoc, markdown-it, LibreOffice, Word and MediaWiki write.
_NOTE_MARK = re.compile(r"\b(doc-noteref|noteref|footnote-ref|sd(foot|end)noteanc)\b")
_NOTE_FURNITURE = re.compile(
    r"\b(doc-backlink|footnote-(backref|back)|sd(foot|end)notesym|MsoFootnoteReference|mw-editsection"
    r"|mw-cite-backlink|doc-pagebreak|pagebreak)\b"
)
_QUOTE_CLASS = re.compile(r"\bMso(Quote|IntenseQuote|BlockText)")
_EMBEDDED = re.compile(r"data:[^,]*;base64,(.*)", re.DOTALL)
_ORNAMENT = re.compile(r"logo|icon|badge|avatar|emoji|banner|\.svg\b", re.IGNORECASE)
_MENU_WORDS = 20
_LONGEST_NOTE = 3_000

Files = Callable[[str], bytes | None]
"""The content of what a page refers to, if the document itself holds it."""


def extract(path: Path, losses: Losses) -> str:
    markup = require_text(decoded(path.read_bytes()))
    text = shown_text(markup, losses)
    if losses.unseen_words(HIDDEN) > len(text.split()) and re.search("<script", markup, re.IGNORECASE):
        losses.forget()
        losses.warn("Most of the page is hidden until its scripts run, so its hidden text was read too.")
        page = Page(losses, reveal=True)
        page.read(markup)
        text = page.text()
    warn_of_lost_letters(text, losses)
    return text


def decoded(content: bytes) -> str:
    """As a browser does: by a byte order mark, else the declared charset, else the content."""
    return html_to_unicode(None, content)[1]


def shown_text(markup: str, losses: Losses) -> str:
    page = Page(losses)
    page.read(markup)
    return page.text()


class Page(Flow):
    def __init__(self, losses: Losses, reveal: bool = False) -> None:
        super().__init__(losses)
        self._reveal = reveal
        self._files: Files = lambda _: None
        self._called: set[str] = set()
        self._part = 0
        self._node = ElementTree.Element("")
        self._styles = Styles([], self._node)

    def read(self, markup: str, files: Files = lambda _: None) -> None:
        """Add a page's text to what has been read."""
        within(markup.count("<"), MAX_TAGS, "tags")
        parser = etree.HTMLParser(target=_Builder(), encoding="utf-8", huge_tree=True)
        root = etree.fromstring(_without_unclosed(markup).encode(errors="replace") or b" ", parser)
        sheets = [
            each.text or ""
            if each.tag == "style"
            else (files(each.get("href", "")) or b"").decode(errors="replace")
            for each in root.iter()
            if each.tag in ("style", "link") and each.get("rel", "stylesheet") == "stylesheet"
            if "print" not in each.get("media", "")
        ]
        self._files, self._styles, self._called = files, Styles(sheets, root), set()
        self._part += 1
        for self._node, opening in _walk(root):
            if opening:
                self.start(self._node.tag, self._node.attrib)
            else:
                self.end(self._node.tag)
            if text := self._node.text if opening else self._node.tail:
                self.data(text)

    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        name = element.name
        kinds = " ".join(attributes.get(each, "") for each in ("class", "role", "epub:type"))
        changes = self._styles.changes(self._node, element.look)
        changes["hidden"] = not self._reveal and (
            element.look.hidden or "hidden" in changes or "hidden" in attributes
        )
        element.look = element.look.but(changes)
        if name in _SKIPPED or _NOTE_FURNITURE.search(kinds):
            element.skipped = True
        elif _NOTE_MARK.search(kinds) or self._is_raised_link():
            link = next((each.get("href", "") for each in self._node.iter("a")), "")
            self._called.add(target := link.partition("#")[2])
            self.call_note(f"{self._part}#{target}")
            element.skipped = True
        elif name == "div" and attributes.get("title") in ("header", "footer"):  # LibreOffice's
            element.aside = "headers and footers"
        elif name in _ASIDES and not element.aside and (name != "nav" or self._is_menu()):
            element.aside = _ASIDES[name]
            if name == "iframe" and attributes.keys() & {"src", "srcdoc"}:
                self.losses.at(self.place, "Another page, which this one shows in a frame, was not read")
        elif name == "br":
            self.break_line()
        elif name == "q":
            self.data("“")
        elif name in ("img", "image"):
            self._picture(attributes)
        elif _BLOCK.fullmatch(name):
            element.block = True
            element.verbatim |= name == "pre"
            if name == "blockquote" or _QUOTE_CLASS.search(kinds):
                element.look = element.look.but({"quoted": True})
            if (note := attributes.get("id")) and note in self._called and self._is_short():
                element.story = self.notes[f"{self._part}#{note}"]

    def end(self, tag: str) -> None:
        if tag == "q":
            self.data("”")
        super().end(tag)

    def _is_raised_link(self) -> bool:
        node = self._node
        pair = {node.tag, node[0].tag} if len(node) == 1 and not (node.text or "").strip() else set()
        return pair == {"sup", "a"} and len("".join(node.itertext())) <= 12

    def _is_menu(self) -> bool:
        """Whether a `nav` is links, and does not hold the body by mistake."""
        linked = sum(len("".join(link.itertext()).split()) for link in self._node.iter("a"))
        return len(" ".join(self._node.itertext()).split()) - linked <= max(_MENU_WORDS, linked)

    def _is_short(self) -> bool:
        return sum(map(len, self._node.itertext())) <= _LONGEST_NOTE

    def _picture(self, attributes: Mapping[str, str]) -> None:
        source = attributes.get("src") or attributes.get("xlink:href") or attributes.get("href", "")
        embedded = _EMBEDDED.fullmatch(source)
        try:
            content = b64decode(embedded[1] + "==") if embedded else self._files(source)
        except ValueError:
            content = None
        if content is None and _ORNAMENT.search(source):
            return
        pixels = [int(side) for name in ("width", "height") if (side := attributes.get(name, "")).isdecimal()]
        self.picture(content, pixels[0] * pixels[-1] / 96**2 if pixels else None)


class _Builder:
    """Builds a tree of any depth up to the limit, where lxml's own would silently stop."""

    def __init__(self) -> None:
        self._builder, self._depth = ElementTree.TreeBuilder(), 0
        self._builder.start("div", {})  # text may follow the end of `html`
        self.data = self._builder.data

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        within(self._depth, MAX_DEPTH, "nested elements")
        self._builder.start(tag, dict(attributes))

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(tag)

    def close(self) -> ElementTree.Element:
        self._builder.end("div")
        return self._builder.close()


def _walk(root: ElementTree.Element) -> Iterator[tuple[ElementTree.Element, bool]]:
    """Each element as it opens and as it closes."""
    stack = [(root, True)]
    while stack:
        node, opening = stack.pop()
        yield node, opening
        if opening:
            stack += [(node, False), *((child, True) for child in reversed(node))]


def _without_unclosed(markup: str) -> str:
    """Drop the tags and the start of a comment that would swallow the rest of the page."""
    last = {found[2].lower(): found.start() for found in SWALLOWING.finditer(markup) if found[1]}

    def kept(tag: re.Match[str]) -> str:
        return tag[0] if tag.start() <= last.get(tag[2].lower(), -1) and not tag[0].endswith("/>") else " "

    closed, end, rest = SWALLOWING.sub(kept, markup).rpartition("-->")
    return closed + end + rest.replace("<!--", " ")
