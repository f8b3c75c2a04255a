"""Printed pages to running text: without heads and page numbers, and with footnotes after the body."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high

from retold.formats.hyphens import rejoin

RAISED = "\ufdd0"
"""Stands either side of a superscript number in a line's text. It is no character, so no text has it."""

_EDGE_LINES = 3
_PARAGRAPH_GAP = 1.25
_SHORT_LINE = 0.75
_NOTE_SIZE = 0.95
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
    pitch = _pitch(pages)
    margins = [_margins(page, pitch) for page in pages]
    places = defaultdict(set)
    for number, lines in enumerate(margins):
        for line in lines:
            places[_wording(line), round(line.baseline)].add(number)

    def is_running(line: Line, number: int) -> bool:
        others = places[_wording(line), round(line.baseline)]
        # Chapter headings also recur in one place, but not on pages so close.
        recurs = not others.isdisjoint({number - 2, number - 1, number + 1, number + 2})
        return (recurs and line.size <= 1.15 * size) or bool(_PAGE_NUMBER.fullmatch(line.text))

    size = _body_size(pages)
    return [
        [line for line in page if not (line in lines and is_running(line, number))]
        for number, (page, lines) in enumerate(zip(pages, margins, strict=True))
    ]


def running_text(pages: list[Page]) -> str:
    """Lines stay lines, and a blank line parts paragraphs."""
    size, pitch = _body_size(pages), _pitch(pages)
    parted = [_part_notes(page, size) for page in pages]
    body = [line for lines, _ in parted for line in lines]
    widths = sorted(line.width for line in body)
    pieces = []
    for line, following in pairwise([*body, *body[-1:]]):
        gap = line.baseline - following.baseline > _PARAGRAPH_GAP * pitch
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


def _pitch(pages: list[Page]) -> float:
    """The usual distance between the lines of a paragraph."""
    steps = [
        above.baseline - below.baseline
        for page in pages
        for above, below in pairwise(page)
        if above.baseline > below.baseline and below.text[0].islower()
    ]
    return median_high(steps) if steps else 1.2 * _body_size(pages)


def _margins(page: Page, pitch: float) -> set[Line]:
    """The few lines at the top and the foot that a gap parts from the rest, and the outermost ones."""
    levels = sorted({round(line.baseline) for line in page})
    outer = set()
    for edge in levels[: _EDGE_LINES + 1], levels[::-1][: _EDGE_LINES + 1]:
        steps = enumerate(pairwise(edge), 1)
        apart = next((count for count, (a, b) in steps if abs(a - b) > _PARAGRAPH_GAP * pitch), 1)
        outer.update(edge[:apart])
    return {line for line in page if round(line.baseline) in outer}


def _part_notes(page: Page, body_size: float) -> tuple[Page, list[str]]:
    """Footnotes are the small print that ends a page, from a number that is a superscript above it."""
    small = len(page)
    while small and page[small - 1].size < _NOTE_SIZE * body_size:
        small -= 1
    marks = {mark for line in page[:small] for mark in _MARK.findall(line.text)}
    body, notes, found = page[:small], list[str](), set()
    for line in page[small:]:
        if (number := _NOTE.match(line.text)) and number[1] in marks - found:
            found.add(number[1])
            notes.append(line.text[number.end() :])
        elif notes:
            notes[-1] += f"\n{line.text}"
        else:
            body.append(line)
    texts = [_MARK.sub(lambda mark: "" if mark[1] in found else mark[1], line.text) for line in body]
    return [replace(line, text=text) for line, text in zip(body, texts, strict=True) if text], notes
