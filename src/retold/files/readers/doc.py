"""Word 97 to 2003 files ([MS-DOC]). anydoc reads the text, after a pass here has blanked what cannot be seen."""

import io
import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from struct import unpack_from
from typing import NamedTuple

import olefile

from retold.files.extraction.looks import HIDDEN, PAPER, TINY, WHITE, Format, Look
from retold.files.extraction.losses import Losses, after
from retold.files.limits import ENCRYPTED, Refusal
from retold.files.readers.converted import converted
from retold.files.readers.office import inherited, refuse_if_locked, require_words

# Offsets in the file's header, of flags and of where its tables are.
_FLAGS, _STORY_LENGTHS, _STYLES, _RUNS, _PARAGRAPHS, _PIECES = 0x0A, 0x4C, 0xA2, 0xFA, 0x102, 0x1A2
_LOCKED, _SECOND_TABLE, _WORD_97 = 0x100, 0x200, 0xC0
# The stories follow one another in the text, and the body is the first.
_HEADERS, _TEXT_BOXES = 2, 6
# Properties.
_VANISH, _PALETTE_COLOUR, _COLOUR, _SIZE, _STYLE, _IN_TABLE = 0x083C, 0x2A42, 0x6870, 0x4A43, 0x4A30, 0x2416
_HIGHLIGHT, _SHADINGS = 0x2A0C, (0xCA71, 0xC64D)
_PALETTE_WHITE = 8
_FIELD_START = "\x13"
_FIELD_EDGE = re.compile("[\x13\x14\x15\r]")
_FIELD_CODE = re.compile("\x13[^\x14\x15\r]*")
_CONTROL = re.compile("[\x00-\x1f]")
# Each character is replaced by one of its own size, and these fit in a byte.
_TINY_TEXT = "¤"
_IN_PLACE_OF = {HIDDEN: "\xad", WHITE: " ", TINY: _TINY_TEXT}


class _Span(NamedTuple):
    """Bytes of the main stream."""

    start: int
    end: int
    changes: Format


def extract(path: Path, losses: Losses) -> str:
    refuse_if_locked(path)
    file = io.BytesIO(path.read_bytes())
    with olefile.OleFileIO(file, write_mode=True) as container:
        stream = container.openstream("WordDocument").read()
        (version,), (flags,) = unpack_from("<H", stream, 2), unpack_from("<H", stream, _FLAGS)
        if flags & _LOCKED:
            raise Refusal(ENCRYPTED)
        if version < _WORD_97:
            raise Refusal("unknown format: from Word 95 or earlier; save it again as DOCX")
        table = container.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
        try:
            visible, boxes = _visible(stream, table, losses)
        except (struct.error, IndexError):
            visible, boxes = stream, ""
            losses.warn(
                "Its formatting is damaged, so hidden text was read as any other, and text boxes not at all."
            )
        if visible != stream:
            container.write_stream("WordDocument", visible)
        content = file.getvalue()
    flow = converted(content, "doc", losses, _TINY_TEXT if losses.unseen_words(TINY) else "\0")
    for paragraph in boxes.split("\r"):
        with flow.inside(block=True):
            flow.data(_CONTROL.sub(" ", paragraph))
    return require_words(flow)


def _visible(stream: bytes, table: bytes, losses: Losses) -> tuple[bytes, str]:
    """The stream with what cannot be seen blanked, and the text of its boxes, which anydoc leaves out."""
    result, boxes, seen, in_code, done = bytearray(stream), [], "", False, 0
    ends = list(accumulate(unpack_from(f"<{_TEXT_BOXES + 1}I", stream, _STORY_LENGTHS)))
    for (start, end, changes), encoding in _runs(stream, table):
        text, story = stream[start:end].decode(encoding, "replace"), bisect_right(ends, done)
        done += (end - start) // len(" ".encode(encoding))
        concealment = Look(ground=PAPER if story < _TEXT_BOXES else None).but(changes).concealment
        # A field's code is often hidden, and is never read.
        edges = _FIELD_EDGE.findall(text)
        is_code = in_code or _FIELD_START in edges
        shown = _FIELD_CODE.sub("", _FIELD_START * in_code + text)
        in_code = edges[-1] == _FIELD_START if edges else in_code
        if story == _HEADERS:
            losses.aside("headers and footers", _CONTROL.sub(" ", shown))
        elif concealment and not is_code:
            losses.unseen(after(seen), concealment, _CONTROL.sub(" ", text))
            # Control characters give the document its structure, and stay.
            blank = (
                each if each < " " else _IN_PLACE_OF[concealment] * (1 + (each > "\uffff")) for each in text
            )
            result[start:end] = "".join(blank).encode(encoding)[: end - start]
            shown = " "
        if story == _TEXT_BOXES:
            boxes.append(shown)
        seen = (seen + _CONTROL.sub(" ", shown))[-200:]
    return bytes(result), "".join(boxes)


def _runs(stream: bytes, table: bytes) -> Iterator[tuple[_Span, str]]:
    """Each stretch of text with one formatting, in the order of the text, with its encoding."""
    styles = _styles(stream, table)
    paragraphs, runs = (
        sorted(_spans(stream, table, kind, styles), key=_start) for kind in (_PARAGRAPHS, _RUNS)
    )
    for first, last, encoding in _pieces(stream, table):
        for run in _between(runs, first, last):
            for part in _between(paragraphs, run.start, run.end):
                yield _Span(part.start, part.end, part.changes | run.changes), encoding


def _between(spans: list[_Span], start: int, end: int) -> list[_Span]:
    """The parts of sorted spans that lie in a range."""
    first, stop = bisect_right(spans, start, key=_start), bisect_right(spans, end - 1, key=_start)
    return [
        _Span(max(start, each.start), min(end, each.end), each.changes)
        for each in spans[max(0, first - 1) : stop]
    ]


def _start(span: _Span) -> int:
    return span.start


def _part(stream: bytes, table: bytes, place: int) -> bytes:
    start, length = unpack_from("<II", stream, place)
    return table[start : start + length]


def _pieces(stream: bytes, table: bytes) -> Iterator[tuple[int, int, str]]:
    """Where the text lies in the main stream, in its order, and in which encoding."""
    listing = _part(stream, table, _PIECES)
    while listing[0] == 1:
        listing = listing[3 + unpack_from("<H", listing, 1)[0] :]
    count = (unpack_from("<I", listing, 1)[0] - 4) // 12
    for number, (first, last) in enumerate(pairwise(unpack_from(f"<{count + 1}I", listing, 5))):
        (place,) = unpack_from("<I", listing, 5 + 4 * (count + 1) + 8 * number + 2)
        if place & 1 << 30:
            yield (start := (place - (1 << 30)) // 2), start + last - first, "cp1252"
        else:
            yield place, place + 2 * (last - first), "utf-16-le"


def _spans(stream: bytes, table: bytes, kind: int, styles: dict[int, Format]) -> Iterator[_Span]:
    """The formatting of runs or of paragraphs, which is kept in pages of 512 bytes."""
    index = _part(stream, table, kind)
    pages = (len(index) - 4) // 8
    for number in set(unpack_from(f"<{pages}I", index, 4 * (pages + 1))):
        page = stream[512 * number : 512 * (number + 1)]
        count = page[-1]
        for entry, (start, end) in enumerate(pairwise(unpack_from(f"<{count + 1}I", page))):
            at = 2 * page[4 * (count + 1) + entry * (1 if kind == _RUNS else 13)]
            if not at:
                yield _Span(start, end, {})
            elif kind == _RUNS:
                yield _Span(start, end, _changes(page[at + 1 : at + 1 + page[at]], styles))
            else:
                body = (
                    page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]
                )
                yield _Span(
                    start,
                    end,
                    styles.get(int.from_bytes(body[:2], "little"), {}) | _changes(body[2:], styles),
                )


def _styles(stream: bytes, table: bytes) -> dict[int, Format]:
    sheet, own, parents = _part(stream, table, _STYLES), {}, {}
    header, count, fixed = unpack_from("<3H", sheet)
    at = 2 + header
    for number in range(count):
        (length,) = unpack_from("<H", sheet, at)
        style, at = sheet[at + 2 : at + 2 + length], at + 2 + length + length % 2
        if not style:
            continue
        (kind,), (letters,) = unpack_from("<H", style, 2), unpack_from("<H", style, fixed)
        rest = style[fixed + 4 + 2 * letters :]
        changes: Format = {}
        # A paragraph's style has two lists of properties, of which the first begins with its own number.
        for skipped in {1: (2, 0), 2: (0,)}.get(kind & 15, ()):
            size = int.from_bytes(rest[:2], "little")
            changes |= _changes(rest[2 + skipped : 2 + size], {})
            rest = rest[2 + size + size % 2 :]
        own[number], parents[number] = changes, kind >> 4
    return {number: inherited(number, own, parents) for number in own}


def _changes(properties: bytes, styles: dict[int, Format]) -> Format:
    changes: Format = {}
    while len(properties) > 2:
        code = int.from_bytes(properties[:2], "little")
        size = (1, 1, 2, 4, 2, 2, 1 + properties[2], 3)[code >> 13]
        operand, properties = properties[2 : 2 + size], properties[2 + size :]
        value = int.from_bytes(operand, "little")
        if code == _STYLE:
            changes |= styles.get(value, {})
        elif code == _VANISH:
            changes["hidden"] = bool(value & 1)
        elif code == _SIZE:
            changes["size"] = value / 2
        elif code == _PALETTE_COLOUR:
            changes["colour"] = PAPER if value == _PALETTE_WHITE else None
        elif code == _COLOUR:
            changes["colour"] = None if value >> 24 else tuple(operand[:3])
        elif code in _SHADINGS and len(operand) > 8 and not operand[8]:
            changes["ground"] = tuple(operand[5:8])
        elif code in (_IN_TABLE, _HIGHLIGHT) and value:
            changes["ground"] = None
    return changes
