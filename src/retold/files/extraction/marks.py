"""Places in a text that is still being put together, held by Unicode's noncharacters until offsets can be taken."""

import re
from typing import NamedTuple

from retold.files.extraction.english import is_one_word

RAISED = "\ufdd0"
"""Either side of a superscript number in a printed line."""
PAGE = "\ufdd1"
"""The start of a page or slide."""
GAP = "\ufdd2"
"""Where text too small to see stood, which may have been inside a word or in place of a space."""
_MARK, _NOTE, _NOTE_END = "\ufdd3", "\ufdd4", "\ufdd5"
_ZERO = 0xFDE0

_RESERVED = re.compile("[\ufdd0-\ufdef]")
_PLACE = re.compile(f"([{PAGE}{_MARK}{_NOTE}{_NOTE_END}])([\ufde0-\ufde9]*)")
_GAPPED = re.compile(rf"(?<![\w{GAP}])\w*+{GAP}[\w{GAP}]*+")
_NUMERALS = {ord(str(digit)): _ZERO + digit for digit in range(10)}


class Placed(NamedTuple):
    """As the fields of `Document`."""

    text: str
    pages: tuple[int, ...] = ()
    notes: tuple[tuple[int, int, int], ...] = ()


def unmarked(text: str) -> str:
    """Without marks. A file's own text passes through this, so that it cannot hold any."""
    return text if text.isascii() else _RESERVED.sub("", text)


def note_mark(number: int | None = None) -> str:
    """Where a footnote is called, or without a number, a citation."""
    return _MARK if number is None else _MARK + str(number).translate(_NUMERALS)


def note(number: int, text: str) -> str:
    return f"{_NOTE}{str(number).translate(_NUMERALS)}{text}{_NOTE_END}"


def placed(marked: str) -> Placed:
    """The text without its marks, and their offsets."""
    if GAP in marked:
        marked = _GAPPED.sub(_closed, marked)
    pages, calls, spans = [], [], {}
    removed, opened = 0, ("", 0)
    for found in _PLACE.finditer(marked):
        (kind, number), offset = found.groups(), found.start() - removed
        removed += len(found[0])
        if kind == PAGE:
            pages.append(offset)
        elif kind == _MARK:
            calls.append((offset, number))
        elif kind == _NOTE:
            opened = number, offset
        else:
            spans[opened[0]] = opened[1], offset
    notes = tuple((offset, *spans.get(number, (offset, offset))) for offset, number in calls)
    return Placed(_PLACE.sub("", marked), tuple(pages), notes)


def _closed(run: re.Match[str]) -> str:
    pieces = [piece for piece in run[0].split(GAP) if piece]
    if is_one_word(pieces):
        return "".join(pieces)
    after_punctuation = run[0].startswith(GAP) and run.string[run.start() - 1 : run.start()].strip()
    return " " * bool(after_punctuation) + " ".join(pieces)
