"""Markup to paragraphs in reading order: what HTML, DOCX and ODT have in common."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from retold.files.limits import MAX_CHARACTERS, MAX_DEPTH, within

_SPACES = re.compile(r"[ \t\r\n]+")
_LINE_BREAK = "\u2028"
_IN_MARKS = re.compile(r'["“„«][^"“”„«»]*["”“»]\W*')


@dataclass
class Story:
    """Paragraphs that are read one after the other: the body, the notes or a text box."""

    paragraphs: list[tuple[str, bool]] = field(default_factory=list)
    """Each with whether it is a block quotation."""
    pieces: list[str] = field(default_factory=list)
    boxes: list[tuple[str, bool]] = field(default_factory=list)
    """Held back until the paragraph that anchors them ends, so as not to cut a sentence."""

    def end_paragraph(self, quoted: bool) -> None:
        lines = _SPACES.sub(" ", "".join(self.pieces)).replace("\xad", "").split(_LINE_BREAK)
        if text := "\n".join(line.strip() for line in lines).strip():
            self.paragraphs.append((text, quoted))
        self.paragraphs += self.boxes
        self.pieces, self.boxes = [], []


@dataclass(slots=True)
class Element:
    """An open element. Its children inherit `story`, `quoted`, `hidden` and `verbatim`."""

    name: str
    story: Story
    quoted: bool = False
    hidden: bool = False
    verbatim: bool = False
    block: bool = False
    box: bool = False


class Flow:
    """A target for ElementTree's and lxml's parsers. A format's subclass says what its elements mean."""

    def __init__(self) -> None:
        self.body, self.notes = Story(), Story()
        self.open = [Element("", self.body)]
        self.characters = 0

    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        """Set the properties of a visible element. Names come without their namespaces."""
        raise NotImplementedError

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        within(len(self.open), MAX_DEPTH, "nested elements")
        parent = self.open[-1]
        element = Element(_local(tag), parent.story, parent.quoted, parent.hidden, parent.verbatim)
        self.open.append(element)
        if not element.hidden:
            self.enter(element, {_local(name): value for name, value in attributes.items()})
        if element.box:
            element.story, element.block = Story(), True
        if element.block:
            element.story.end_paragraph(parent.quoted)

    def end(self, tag: str) -> None:
        element = self.open.pop()
        if element.block:
            element.story.end_paragraph(element.quoted)
        if element.box:
            self.open[-1].story.boxes += element.story.paragraphs

    def data(self, text: str) -> None:
        element = self.open[-1]
        if not element.hidden:
            self.characters += len(text)
            within(self.characters, MAX_CHARACTERS, "characters")
            element.story.pieces.append(text.replace("\n", _LINE_BREAK) if element.verbatim else text)

    def break_line(self) -> None:
        self.open[-1].story.pieces.append(_LINE_BREAK)

    def close(self) -> None:
        self.body.end_paragraph(quoted=False)

    def text(self) -> str:
        """The body and then the notes, with blank lines between paragraphs."""
        blocks = []
        for story in self.body, self.notes:
            for quoted, run in groupby(story.paragraphs, key=lambda paragraph: paragraph[1]):
                block = "\n\n".join(text for text, _ in run)
                blocks.append(f"“{block}”" if quoted and not _IN_MARKS.fullmatch(block) else block)
        return "\n\n".join(blocks)


def _local(name: str) -> str:
    return name.rpartition("}")[2]
