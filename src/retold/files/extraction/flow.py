"""Markup to paragraphs in reading order, without what cannot be seen: for every format but PDF and plain text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from retold.files.extraction import marks
from retold.files.extraction.looks import HIDDEN, TINY, WHITE, Look
from retold.files.extraction.losses import Losses, Place, after
from retold.files.limits import MAX_CHARACTERS, MAX_DEPTH, within

LINE_BREAK = "\u2028"
QUOTATION_INDENT = 17.5
"""A quarter of an inch, as writers round it, in points."""
QUOTATION_WORDS = 15

_SPACES = re.compile(r"[ \t\r\n]+")
_IN_MARKS = re.compile(r'["“„«][^"“”„«»]*["”“»]\W*(\([^()]*\)\W*)?')
_IN_PLACE_OF = {HIDDEN: "", WHITE: " ", TINY: marks.GAP}
_BODY_SHARE = 0.2
# The Symbol font's characters, which Word also stores from U+F000 on.
_SYMBOLS = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz£³´¸¹»¥®¬·Öåò¶¢Î",
    "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ≤≥×÷≠≈∞→←•√∑∫∂′∈",
)
_FROM_PRIVATE = {0xF000 + code: code for code in range(0x20, 0x100)}


class Paragraph(NamedTuple):
    text: str
    quoted: bool = False
    indent: float | None = None


@dataclass
class Story:
    """Paragraphs that are read one after the other: the body, a note or a text box."""

    paragraphs: list[Paragraph] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    boxes: list[Paragraph] = field(default_factory=list)
    """Held back until the paragraph that anchors them ends, so as not to cut a sentence."""
    joins: int = 0
    """How many of the next starts and ends of a paragraph are none, as after a drop capital."""

    def end_paragraph(self, look: Look) -> None:
        if self.joins:
            self.joins -= 1
        elif self.pieces or self.boxes:
            lines = _SPACES.sub(" ", "".join(self.pieces)).replace("\xad", "").split(LINE_BREAK)
            if text := "\n".join(line.strip(" " + marks.GAP).strip() for line in lines).strip():
                self.paragraphs.append(Paragraph(text, look.quoted, look.indent))
            self.paragraphs += self.boxes
            self.pieces, self.boxes = [], []

    def text(self) -> str:
        """With blank lines between paragraphs, and block quotations between “ ”."""
        self.joins = 0
        self.end_paragraph(Look())
        least = self._body_indent() + QUOTATION_INDENT

        def is_quoted(paragraph: Paragraph) -> bool:
            indented = paragraph.indent is not None and paragraph.indent >= least
            return paragraph.quoted or (indented and len(paragraph.text.split()) >= QUOTATION_WORDS)

        runs = groupby(self.paragraphs, key=is_quoted)
        blocks = [(quoted, "\n\n".join(each.text for each in run)) for quoted, run in runs]
        return "\n\n".join(in_marks(block) if quoted else block for quoted, block in blocks)

    def _body_indent(self) -> float:
        """The least indent that a fair share of the text has."""
        lengths = Counter[float]()
        for paragraph in self.paragraphs:
            if paragraph.indent is not None:
                lengths[paragraph.indent] += len(paragraph.text)
        enough = _BODY_SHARE * lengths.total()
        return min((indent for indent, length in lengths.items() if length >= enough), default=0)


@dataclass(slots=True)
class Element:
    """An open element. Its children inherit all but `name`, `block` and `box`."""

    name: str
    story: Story
    look: Look
    skipped: bool = False
    aside: str = ""
    """If its text is left out as no part of the body, the name of what it is."""
    verbatim: bool = False
    block: bool = False
    box: bool = False


class Flow:
    """A target for ElementTree's and lxml's parsers. A format's subclass says what its elements mean."""

    def __init__(self, losses: Losses) -> None:
        self.losses = losses
        self.body = Story()
        self.notes: dict[str, Story] = defaultdict(Story)
        self.open = [Element("", self.body, Look())]
        self.page: Place | None = None
        """The place to name in warnings, where the format has a better one than the words before."""
        self.has_pictures = False
        self._characters = 0
        self._numbers: dict[str, int] = {}
        self._last_seen = ""

    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        """Set the properties of an element that is not skipped. Names come without their namespaces."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        within(len(self.open), MAX_DEPTH, "nested elements")
        parent = self.open[-1]
        element = Element(
            _local(tag), parent.story, parent.look, parent.skipped, parent.aside, parent.verbatim
        )
        self.open.append(element)
        if not element.skipped:
            self.enter(element, {_local(name): value for name, value in attributes.items()})
        if element.box:
            element.story, element.block = Story(), True
            element.look = element.look._replace(indent=None)
        if element.block and not (element.look.hidden or element.aside):
            element.story.end_paragraph(parent.look)

    def end(self, tag: str) -> None:
        element = self.open.pop()
        if element.block and not (element.look.hidden or element.aside):
            element.story.end_paragraph(element.look)
        if element.box:
            self.open[-1].story.boxes += element.story.paragraphs

    @contextmanager
    def inside(self, look: Look | None = None, block: bool = False, note: str = "") -> Iterator[Element]:
        """Open an element, for readers that walk a tree of their own. With `note`, it is that note's text."""
        parent = self.open[-1]
        element = Element("", self.notes[note] if note else parent.story, look or parent.look, block=block)
        if block:
            element.story.end_paragraph(parent.look)
        self.open.append(element)
        yield element
        Flow.end(self, "")

    def data(self, text: str) -> None:
        element = self.open[-1]
        if element.skipped:
            return
        self._characters += len(text)
        within(self._characters, MAX_CHARACTERS, "characters")
        text = marks.unmarked(text)
        if element.look.symbols:
            text = text.translate(_FROM_PRIVATE).translate(_SYMBOLS)
        if element.aside:
            self.losses.aside(element.aside, text)
        elif concealment := element.look.concealment:
            self.losses.unseen(self.place, concealment, text)
            blank = text.isspace() and concealment != HIDDEN
            element.story.pieces.append(" " if blank else _IN_PLACE_OF[concealment])
            self._last_seen += " " * (not self._last_seen.endswith(" "))
        else:
            self._last_seen = (self._last_seen + " " * (not element.story.pieces) + text)[-200:]
            element.story.pieces.append(text.replace("\n", LINE_BREAK) if element.verbatim else text)

    @property
    def place(self) -> Place:
        return after(self._last_seen) if self.page is None else self.page

    def break_line(self) -> None:
        self._put(LINE_BREAK)

    def call_note(self, name: str | None = None) -> None:
        """Mark where the note of this name is called, or without a name, where something is cited."""
        self._put(marks.note_mark(None if name is None else self._number(name)))

    def picture(self, content: bytes | None, square_inches: float | None = None) -> None:
        """Warn of a picture that may hold text, or read it. Without content, it is not in the file."""
        from retold.files.extraction.pictures import read_picture

        element = self.open[-1]
        if not (element.aside or element.look.hidden):
            self.has_pictures = True
            if text := read_picture(content, square_inches, self.place, self.losses):
                element.story.boxes.append(Paragraph(text))

    def close(self) -> None:
        """Parsers call this at the end of their input."""

    def text(self) -> str:
        """The body and then the notes, with marks."""
        notes = [(self._number(name), story.text()) for name, story in self.notes.items()]
        parts = [self.body.text(), *(marks.note(number, text) for number, text in notes if text)]
        return "\n\n".join(filter(None, parts))

    def _number(self, name: str) -> int:
        return self._numbers.setdefault(name, len(self._numbers))

    def _put(self, mark: str) -> None:
        element = self.open[-1]
        if not (element.aside or element.look.hidden):
            element.story.pieces.append(mark)


def in_marks(quotation: str) -> str:
    return quotation if _IN_MARKS.fullmatch(quotation) else f"“{quotation}”"


def _local(name: str) -> str:
    return name.rpartition("}")[2]
