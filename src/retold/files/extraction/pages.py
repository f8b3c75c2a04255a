"""Printed pages to running text: without heads and page numbers, and with footnotes after the body."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median_high

from retold.files.extraction import marks
from retold.files.extraction.flow import QUOTATION_INDENT, QUOTATION_WORDS, in_marks
from retold.files.extraction.hyphens import rejoin
from retold.files.extraction.marks import PAGE, RAISED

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
_SENTENCE_END = re.compile(r"""[.!?:。！？]["”’')\]]*[\ufdd0-\ufdef]*$""")
_BLOCK_END = re.compile(r"""[.!?)\]…]["”’']*[\d\ufdd0-\ufdef]*$""")
_BLOCK_START = re.compile(r"""["“‘'\[.…]*[^\W\d_]{1,}(?![.)])""")
_LETTERS = re.compile(r"[^\W\d_]*")
_CITING = re.compile(rf"(?:[^\W\d_]{{3}}|[.,;:!?”\"’)]){RAISED}\d+{RAISED}")
_NOTES_A_PAGE = 10_000


@dataclass(frozen=True)
class Line:
    """Measures are in points, and `baseline` counts up from the foot of the page."""

    text: str
    baseline: float
    left: float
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


def running_text(pages: list[Page], paged: bool = True) -> str:
    """Lines stay lines, and a blank line parts paragraphs. The text has marks, for pages too if `paged`."""
    size, spacing = _body_size(pages), _line_spacing(pages)
    parted = [_split_footnotes(page, size, number * _NOTES_A_PAGE) for number, page in enumerate(pages)]
    body = [(number, line) for number, (lines, _) in enumerate(parted) for line in _with_quotations(lines)]
    widths = sorted(line.width for _, line in body)
    pieces: list[str] = []
    begun = 0
    for (number, line), (_, following) in pairwise([*body, *body[-1:]]):
        # A word that is broken over two pages must stay in one piece to be closed up.
        broken = _LETTERS.match(line.text) if pieces and pieces[-2].endswith(("-", "‐", "\xad")) else None
        cut = broken.end() if broken else 0
        text = line.text[:cut] + PAGE * (paged * (number + 1 - begun)) + line.text[cut:]
        begun = number + 1
        gap = line.baseline - following.baseline > _PARAGRAPH_GAP * spacing
        short = line.width < _SHORT_LINE * widths[len(widths) * 3 // 4]
        pieces += [text, "\n\n" if gap or (short and _SENTENCE_END.search(line.text)) else "\n"]
    pieces[-1:] = [PAGE * (paged * (len(pages) - begun))]
    pieces += [f"\n\n{note}" for _, notes in parted for note in notes]
    cited = _CITING.sub(lambda found: found[0] + marks.note_mark(), "".join(pieces))
    return rejoin(cited.replace(RAISED, "")).strip()


def _with_quotations(page: Page) -> Page:
    """Put “ ” around lines of prose that are all inset from a full line that introduces them."""
    result: Page = []
    for _, group in groupby(page, key=lambda line: round(line.left / 3)):
        run = list(group)
        if result and len(run) > 1 and _is_quotation(run, result):
            texts = in_marks("\n".join(line.text for line in run)).split("\n")
            run = [replace(line, text=text) for line, text in zip(run, texts, strict=True)]
        result += run
    return result


def _is_quotation(run: Page, earlier: Page) -> bool:
    above, first = earlier[-1], run[0]
    margin, edge = (
        min(line.left for line in earlier[-2:]),
        max(line.left + line.width for line in earlier[-6:]),
    )
    words = " ".join(line.text for line in run).split()
    # The lines under a hanging indent, as in lists, carry on from a full line instead.
    introduced = above.text.endswith((":", ",", ".")) and (
        above.text.endswith(":") or above.left + above.width < first.left + _SHORT_LINE * first.width
    )
    return (
        introduced
        and QUOTATION_INDENT <= first.left - margin <= (edge - margin) / 3
        and above.baseline > first.baseline
        and len(words) >= QUOTATION_WORDS
        and 5 * sum(word.strip(",.;:").isalpha() for word in words) >= 4 * len(words)
        and bool(_BLOCK_START.match(first.text) and _BLOCK_END.search(run[-1].text))
    )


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
    raised = {mark for line in page if line.size >= small for mark in _MARK.findall(line.text)}
    numbered = {line: _NOTE.match(line.text) for line in page if raised and line.size < small}
    return {
        line: number
        for line, number in numbered.items()
        if number and number[1] in raised and number.end() < len(line.text)
    }


def _split_footnotes(page: Page, body_size: float, base: int) -> tuple[Page, list[str]]:
    """The body with marks in place of its footnotes' numbers, and those notes, numbered from `base`."""
    starts = _note_starts(page, body_size)
    found = {number[1] for number in starts.values()}

    def call(raised: re.Match[str]) -> str:
        return marks.note_mark(base + int(raised[1])) if raised[1] in found else raised[0]

    body, notes, in_note = [], [], False
    for line in page:
        in_note = line in starts or (in_note and line.size < _NOTE_SIZE * body_size)
        if line in starts:
            notes.append((base + int(starts[line][1]), [line.text[starts[line].end() :]]))
        elif in_note:
            notes[-1][1].append(line.text)
        else:
            body.append(replace(line, text=_MARK.sub(call, line.text)))
    return body, [marks.note(number, "\n".join(lines)) for number, lines in notes]
