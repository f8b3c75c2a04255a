"""The words of a printed page to its lines in reading order: column by column, and without line numbers."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from math import inf
from statistics import median, median_high
from typing import NamedTuple

from retold.files.extraction.english import is_one_word
from retold.files.extraction.marks import RAISED
from retold.files.extraction.pages import Line, Page

_NUMBER = re.compile(rf"{RAISED}?([0-9]{{1,5}}){RAISED}?")
_LEAST_NUMBERS = 3
_NUMBERED_SHARE = 0.7
_GUTTER = 0.75  # in font sizes
_COLUMN_LINES = 3
_COLUMN_CHARACTERS = 16
_MOST_GUTTERS = 8
_DROP_CAPITAL = 1.8


class Word(NamedTuple):
    """Measures are in points, and `baseline` counts up from the foot of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


Row = list[Word]
"""Words on one baseline, which may cross columns."""


def lines_of(rows: list[Row]) -> Page:
    """Rows keep the order that they were given in, unless it runs across columns."""
    return [_line(row) for row in _by_column(_with_drop_capitals(rows))]


def without_line_numbers(pages: list[list[Row]]) -> list[list[Row]]:
    result, following = [], None
    for rows in pages:
        numbers: set[Word] = set()
        for strip in _strips(rows):
            values = [int(word.text.strip(RAISED)) for word in strip]
            if _counts_lines(strip, values, rows, carried_on=values[0] == following):
                numbers.update(strip)
                following = values[-1] + (values[-1] - values[-2] if len(values) > 1 else 1)
        result.append([kept for row in rows if (kept := [word for word in row if word not in numbers])])
    return result


def _strips(rows: list[Row]) -> list[Row]:
    """Numbers that stand above one another with space on both sides, each set from the top down."""
    apart = [
        word
        for row in rows
        for before, word, after in zip([None, *row], row, [*row[1:], None], strict=False)
        if _NUMBER.fullmatch(word.text)
        and all(other is None or _distance(word, other) > word.size / 2 for other in (before, after))
    ]
    strips: list[Row] = []
    for word in sorted(apart, key=lambda word: word.left):
        if strips and word.left < strips[-1][-1].right:
            strips[-1].append(word)
        else:
            strips.append([word])
    return [sorted(strip, key=lambda word: -word.baseline) for strip in strips]


def _counts_lines(strip: Row, values: list[int], rows: list[Row], carried_on: bool) -> bool:
    """Whether numbers go up as the lines do, in a margin or gutter. Those of a list skip lines, or are in the text."""
    if len(strip) < _LEAST_NUMBERS and not carried_on:
        return False
    steps = Counter(b - a for a, b in pairwise(values))
    step, count = steps.most_common(1)[0] if steps else (1, 0)
    if step not in (1, 2, 3, 4, 5, 10) or count < _NUMBERED_SHARE * steps.total():
        return False
    left, right = min(word.left for word in strip), max(word.right for word in strip)
    top, foot, own = strip[0].baseline + 2, strip[-1].baseline - 2, set(strip)
    others = [word for row in rows for word in row if word not in own]
    beside = [word for word in others if foot <= word.baseline <= top]
    crossing = {round(word.baseline) for word in others if word.left < right and word.right > left}
    if not beside or len(crossing) > 2 or any(foot <= level <= top for level in crossing):
        return False
    lines = min(
        len(levels)
        for side in (True, False)
        if (levels := {round(word.baseline / 4) for word in beside if (word.left < left) == side})
    )
    return (len(strip) - 1) * step + 1 >= _NUMBERED_SHARE * lines


def _distance(one: Word, other: Word) -> float:
    return max(other.left - one.right, one.left - other.right)


def _with_drop_capitals(rows: list[Row]) -> list[Row]:
    """Join a large initial to the rest of its word."""
    result: list[Row] = []
    for row in rows:
        if result and len(result[-1]) == 1 and _is_initial(result[-1][0], row[0]):
            row = [*result.pop(), *row]
        if len(row) > 1 and _is_initial(row[0], row[1]):
            pieces = [row[0].text, row[1].text]
            whole = row[0].text not in "AI" or is_one_word([pieces[0], pieces[1].rstrip(",.;:")])
            row = [row[1]._replace(text=("" if whole else " ").join(pieces), left=row[0].left), *row[2:]]
        result.append(row)
    return result


def _is_initial(letter: Word, rest: Word) -> bool:
    large = letter.size > _DROP_CAPITAL * rest.size and abs(rest.baseline - letter.baseline) < letter.size
    return large and len(letter.text) == 1 and letter.text.isupper() and _distance(letter, rest) < rest.size


def _by_column(rows: list[Row]) -> list[Row]:
    gaps = _gaps(rows)
    starts = Counter(
        round(word.left / word.size) * word.size
        for word, gap in gaps
        if word.size and gap > _GUTTER * word.size
    )
    for start in sorted(start for start, count in starts.most_common(_MOST_GUTTERS) if count >= 2):
        near = [word.left for word, _ in gaps if abs(word.left - start) <= word.size / 2]
        if len(near) >= 2 and (parted := _parted_at(min(near), rows)) != rows:
            rows, gaps = parted, _gaps(parted)
    return rows


def _gaps(rows: list[Row]) -> list[tuple[Word, float]]:
    """The words that begin a row or follow more than a space, each with the distance before it."""
    return [
        (word, gap)
        for row in rows
        for before, word in zip([None, *row], row, strict=False)
        if (gap := inf if before is None else word.left - before.right) > word.size / 2
    ]


def _parted_at(start: float, rows: list[Row]) -> list[Row]:
    """Put the left column before the right, in each run of rows that has a gutter just before `start`."""
    result: list[Row] = []
    run: list[Row] = []
    for row in rows:
        if any(word.left < start - 0.4 * word.size and word.right > start - 0.6 * word.size for word in row):
            result += [*_untangled(start, run), row]
            run = []
        else:
            run.append(row)
    return result + _untangled(start, run)


def _untangled(start: float, rows: list[Row]) -> list[Row]:
    if len(rows) < _COLUMN_LINES:
        return rows
    parts = [
        (on_right, part)
        for row in rows
        for on_right in (False, True)
        if (part := [word for word in row if (word.right > start) == on_right])
    ]
    returns = sum(a[0] and not b[0] for a, b in pairwise(parts))
    columns = [[part for on_right, part in parts if on_right == side] for side in (False, True)]
    if returns < _COLUMN_LINES - 1 or not all(map(_is_prose, columns)):
        return rows
    if unicodedata.bidirectional(columns[0][0][0].text[0]) in ("R", "AL"):
        columns.reverse()
    return columns[0] + columns[1]


def _is_prose(column: list[Row]) -> bool:
    """As against the short cells of a table, which are read by row."""
    texts = [" ".join(word.text for word in row) for row in column]
    lengths = [sum(2 if letter >= "\u2e80" else 1 for letter in text if letter.isalpha()) for text in texts]
    return median(lengths) >= _COLUMN_CHARACTERS


def _line(row: Row) -> Line:
    longest = max(row, key=lambda word: (len(word.text) > 1, word.size, len(word.text)))
    left, right = min(word.left for word in row), max(word.right for word in row)
    size = median_high(word.size for word in row)
    return Line(" ".join(word.text for word in row), longest.baseline, left, right - left, size)
