"""The lines and paragraphs of a text as it was extracted, and quick counts of its words."""

import re
from collections.abc import Iterable
from itertools import pairwise

from retold.text.spans import Span

WORD = re.compile(r"[^\W_]+")
BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r")

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_FULL_STOP = re.compile(r"""[.!?:…]["”“’'»)\]]*$""")
_LONG_LINE = 200


def line_spans(text: str) -> list[Span]:
    """Each line that is not blank, without the space around it."""
    return [line.span() for line in _LINE.finditer(text)]


def count_words(text: str, spans: Iterable[Span]) -> int:
    return sum(len(WORD.findall(text, *span)) for span in spans)


def paragraph_starts(text: str) -> list[int]:
    """A paragraph follows a full stop and a blank line, or a line too long to have been wrapped."""
    lines = line_spans(text)
    return [start for start, _ in lines[:1]] + [
        following
        for (start, end), (following, _) in pairwise(lines)
        if _FULL_STOP.search(text, max(start, end - 6), end)
        and (end - start > _LONG_LINE or BLANK_LINE.search(text, end, following))
    ]
