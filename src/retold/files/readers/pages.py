"""Printed pages to running text: without heads and page numbers, and with footnotes after the body."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high

from retold.files.readers.hyphens import rejoin

RAISED = "\ufdd0"
"""Stands either side of a superscript number in a line's text. It is no character, so no text has it."""

_EDGE_LINES = 3
_PARAGRAPH_GAP = 1.25
_SHORT_LINE = 0.75
_NOTE_SIZE = 0.95
_HEADING_SIZE = 1.15
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(
    r"\W*(page |p\. ?)?(\d{1,4}|(?=[ivx])x{0,3}(ix|iv|v?i{0,3}))( ?(of|/) ?\d+)?\W*", re.IGNORECASE
)
_MARK = re.compile(rf"{RAISED}(\d+){RAISED}")
_NOTE = re.compile(rf"{RAISED}?(\d{{1,4}})(?!\d){RAISED}?\.? ?")
_SENTENCE_END = re.compile(r"""[.!?:]["”’')\]]*$""")


@dataclass(frozen=True)
class Line:
    """Measures are in points, and `baseline` counts up from the foot of the page."""

    text: str
    baseline: float
    width: float
    size: float


Page = list[Line]


def without_running_heads(pages: list[Page]) -> list[Page]:
    """Drop page numbers, and lines apart from the body that recur in one place but for their numbers."""
    size, spacing = _body_size(pages), _line_spacing(pages)
    margins = [_margins(page, spacing) - _note_starts(page, size).keys() for page in pages]
    places = defaultdict(set)
    for number, lines in enumerate(margins):
        for line in lines:
            places[_wording(line), round(line.baseline)].add(number)

    def is_running(line: Line, number: int) -> bool:
        others = places[_wording(line), round(line.baseline)]
        # Chapter headings also recur in one place, but not on pages so close.
        recurs = not others.isdisjoint({number - 2, number - 1, number + 1, number + 2})
        return (recurs and line.size <= _HEADING_SIZE * size) or bool(_PAGE_NUMBER.fullmatch(line.text))

    return [
        [line for line in page if not (line in lines and is_running(line, number))]
        for number, (page, lines) in enumerate(zip(pages, margins, strict=True))
    ]


def running_text(pages: list[Page]) -> str:
    """Lines stay lines, and a blank line parts paragraphs."""
    size, spacing = _body_size(pages), _line_spacing(pages)
    parted = [_split_footnotes(page, size) for page in pages]
    body = [line for lines, _ in parted for line in lines]
    widths = sorted(line.width for line in body)
    pieces = []
    for line, following in pairwise([*body, *body[-1:]]):
        gap = line.baseline - following.baseline > _PARAGRAPH_GAP * spacing
        short = line.width < _SHORT_LINE * widths[len(widths) * 3 // 4]
        pieces += [line.text, "\n\n" if gap or (short and _SENTENCE_END.search(line.text)) else "\n"]
    pieces += [f"\n{note}\n" for _, notes in parted for note in notes]
    return rejoin("".join(pieces).replace(RAISED, "")).strip()


def _wording(line: Line) -> str:
    return _NUMBER.sub("0", line.text)


def _body_size(pages: list[Page]) -> float:
    sizes = Counter[float]()
    for page in pages:
        for line in page:
            sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _line_spacing(pages: list[Page]) -> float:
    """The usual distance between the lines of a paragraph."""
    steps = [
        above.baseline - below.baseline
        for page in pages
        for above, below in pairwise(page)
        if above.baseline > below.baseline and below.text[0].islower()
    ]
    return median_high(steps) if steps else 1.2 * _body_size(pages)


def _margins(page: Page, spacing: float) -> set[Line]:
    """The few lines at the top and the foot that a gap parts from the rest, and the outermost ones."""
    levels = sorted({round(line.baseline) for line in page})
    outer = set()
    for edge in levels[: _EDGE_LINES + 1], levels[::-1][: _EDGE_LINES + 1]:
        steps = enumerate(pairwise(edge), 1)
        apart = next((count for count, (a, b) in steps if abs(a - b) > _PARAGRAPH_GAP * spacing), 1)
        outer.update(edge[:apart])
    return {line for line in page if round(line.baseline) in outer}


def _note_starts(page: Page, body_size: float) -> dict[Line, re.Match[str]]:
    """Lines of small print that begin with a number that is a superscript in the page's body."""
    small = _NOTE_SIZE * body_size
    marks = {mark for line in page if line.size >= small for mark in _MARK.findall(line.text)}
    numbered = {line: _NOTE.match(line.text) for line in page if marks and line.size < small}
    return {
        line: number
        for line, number in numbered.items()
        if number and number[1] in marks and number.end() < len(line.text)
    }


def _split_footnotes(page: Page, body_size: float) -> tuple[Page, list[str]]:
    """The body without its marks for footnotes, and those notes."""
    starts = _note_starts(page, body_size)
    found = {number[1] for number in starts.values()}
    body, notes, in_note = [], [], False
    for line in page:
        in_note = line in starts or (in_note and line.size < _NOTE_SIZE * body_size)
        if line in starts:
            notes.append(line.text[starts[line].end() :])
        elif in_note:
            notes[-1] += f"\n{line.text}"
        elif text := _MARK.sub(lambda mark: "" if mark[1] in found else mark[1], line.text):
            body.append(replace(line, text=text))
    return body, notes
