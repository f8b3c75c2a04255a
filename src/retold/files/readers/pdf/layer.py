"""A PDF page's text layer as rows of placed words, upright, without watermarks and what cannot be seen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from ctypes import PYFUNCTYPE, addressof, c_double, c_float, c_int, c_uint, c_void_p, cast
from functools import partial
from itertools import groupby, repeat
from math import atan2, degrees, hypot
from struct import Struct
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from retold.files.extraction.layout import Row, Word
from retold.files.extraction.looks import HIDDEN, LARGEST_TINY, TINY, WHITE, Colour
from retold.files.extraction.losses import Losses
from retold.files.extraction.marks import GAP, RAISED, unmarked
from retold.files.readers.pdf.glyphs import ACCENTS, tex_characters
from retold.files.readers.pdf.sheet import Box, Sheet, fill_of

_SUPERSCRIPT_RISE = 0.2
_CROOKED = 8  # degrees
_STAMP_CHARACTERS = 120
_WATERMARK_SIZE = 2.0
_PALE = 150
_FAINT = 20
_ACCENT_REACH = 100

# PDFium ends a line with CR LF, or with U+0002 in place of a hyphen and the break.
_WORD = re.compile(r"(?:[^ \r\n\x02\xa0\t]|\r(?!\n))+\x02?|\x02")
_DIGITS = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
_UNUSABLE = re.compile("[\0\ufdd0-\ufdef]")
_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_RECTANGLE = Struct("4f")


def _by_address(function: Any, result: Any, pointers: int = 0) -> Any:
    """A function of a text page and a character, which takes plain numbers for pointers: several times faster."""
    return PYFUNCTYPE(result, c_void_p, c_int, *[c_void_p] * pointers)(cast(function, c_void_p).value or 0)


_code_at = _by_address(raw.FPDFText_GetUnicode, c_uint)
_object_at = _by_address(raw.FPDFText_GetTextObject, c_void_p)
_box_at = _by_address(raw.FPDFText_GetLooseCharBox, c_int, 1)
_origin_at = _by_address(raw.FPDFText_GetCharOrigin, c_int, 2)


class _Run(NamedTuple):
    """Characters that are drawn together."""

    start: int
    end: int
    size: float
    turn: int | None
    """Degrees anticlockwise, if it is near a right angle."""
    colour: Colour
    opacity: int
    mode: int
    box: Box


class Layer:
    def __init__(self, sheet: Sheet, number: int, losses: Losses) -> None:
        self.rows: list[Row] = []
        self.boxes: list[Box] = []
        """Where the text that was read, and watermarks, are drawn."""
        self.stamps: list[str] = []
        """The text that was left out as a watermark, a stamp or a label."""
        self._sheet, self._number, self._losses = sheet, number, losses
        # PDFium orders text as if it were upright, so the page is turned for each direction that text runs in.
        sheet.page.set_rotation(0)
        with closing(sheet.page.get_textpage()) as layer:
            self.characters = layer.count_chars()
            upright = _Characters(layer)
            lengths = upright.lengths_by_turn()
            self._size = upright.body_size()
            main = max(lengths, key=lambda turn: (turn is not None, lengths[turn]), default=0)
            # Little text in another direction is a watermark, a stamp in the margin or the label of an axis.
            turns = [
                turn for turn, length in lengths.most_common() if turn == main or length > _STAMP_CHARACTERS
            ]
            self.boxes += [run.box for run in upright.runs if run.turn not in turns and run.turn is not None]
            for turn in (turn for turn in lengths if turn not in turns):
                self.stamps.append(upright.text_of(run for run in upright.runs if run.turn == turn))
            found: dict[int | None, list[Row]] = {
                turn: self._read(upright, turn) for turn in turns if not turn
            }
        for turn in turns:
            if turn:
                sheet.page.set_rotation(turn)
                with closing(sheet.page.get_textpage()) as layer:
                    found[turn] = self._read(_Characters(layer), turn)
            self.rows += found[turn]

    def _read(self, characters: "_Characters", turn: int | None) -> list[Row]:
        letters = characters.letters.copy()
        own = [run for run in characters.runs if run.turn == turn]
        marks = [run for run in own if self._is_watermark(run)]
        if sum(run.end - run.start for run in marks) > min(_STAMP_CHARACTERS, self.characters / 2):
            marks = []
        self.stamps += [characters.text_of(marks)] * bool(marks)
        for run in [*marks, *(run for run in characters.runs if run.turn != turn)]:
            letters[run.start : run.end] = " " * (run.end - run.start)
        for concealment, group in groupby((run for run in own if run not in marks), self._concealment):
            runs = list(group)
            if not concealment:
                self.boxes += [run.box for run in runs]
                continue
            text = "".join(letters[runs[0].start : runs[-1].end])
            if not "".join(text.split()).isdecimal():  # such as a page number that fell off the page
                self._losses.unseen(self._number, concealment, text)
            for run in runs:
                letters[run.start : run.end] = (GAP if concealment == TINY else " ") * (run.end - run.start)
        return characters.rows(letters, turn or 0)

    def _is_watermark(self, run: _Run) -> bool:
        pale = _PALE <= min(run.colour) < 250 or run.opacity < _PALE
        return pale and run.size >= _WATERMARK_SIZE * self._size

    def _concealment(self, run: _Run) -> str | None:
        if not run.box.touches(self._sheet.box):
            return HIDDEN
        filled = run.mode == raw.FPDF_TEXTRENDERMODE_FILL
        if run.mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and run.opacity < _FAINT):
            concealment = HIDDEN
        elif run.size <= LARGEST_TINY:
            concealment = TINY
        elif filled and self._sheet.hides(run.box, run.colour):
            concealment = WHITE
        else:
            return None
        return None if self._sheet.is_on_scan(run.box) else concealment


class _Characters:
    """PDFium's characters of a page, by its own indices, which are not those of the page's whole text."""

    def __init__(self, layer: pdfium.PdfTextPage) -> None:
        self._layer = layer.raw
        self._handle = handle = cast(layer.raw, c_void_p).value
        self._rectangle, self._origin = (c_float * 4)(), (c_double * 2)()
        self._x_at, self._y_at = addressof(self._origin), addressof(self._origin) + 8
        codes = map(_code_at, repeat(handle), range(layer.count_chars()))
        text = _UNUSABLE.sub("\ufffd", "".join([chr(code) if code <= 0x10FFFF else "\0" for code in codes]))
        self.letters = list(text)
        self.runs: list[_Run] = []
        self._sizes = [0.0] * len(text)
        drawn = [index for index, letter in enumerate(text.replace("\r\n", "  ")) if letter not in " \n"]
        for item, group in groupby(drawn, partial(_object_at, handle)):
            members = list(group)
            if item:
                run = self._run(members[0], members[-1] + 1, cast(item, raw.FPDF_PAGEOBJECT))
                self.runs.append(run)
                self._sizes[run.start : run.end] = [run.size] * (run.end - run.start)

    def lengths_by_turn(self) -> Counter[int | None]:
        lengths = Counter[int | None]()
        for run in self.runs:
            lengths[run.turn] += run.end - run.start
        return lengths

    def text_of(self, runs: Iterable[_Run]) -> str:
        # With the character after each, which is a space or a break unless the word goes on.
        pieces = ((self.letters[run.start : run.end], self.letters[run.end : run.end + 1]) for run in runs)
        text = "".join("".join(own) + " " * (after in ([" "], ["\r"], [])) for own, after in pieces)
        return " ".join(_spelled([text]).split())

    def body_size(self) -> float:
        sizes = Counter(self._sizes)
        return max(sizes, key=lambda size: (size > LARGEST_TINY, sizes[size]), default=0)

    def rows(self, letters: list[str], turn: int) -> list[Row]:
        """`letters` are the page's, with a space for each that is not to be read."""
        letters = tex_characters(letters)
        self._place_accents(letters)
        text = _initials(letters)
        rows: list[Row] = []
        last, last_level = 0, 0.0
        for found in _WORD.finditer(text):
            end, written = found.end(), found[0].lstrip(GAP)
            if not written:
                continue
            start = end - len(written)
            left, right = self._extent(start, end, turn)
            level, size = self._level(start, turn), self._sizes[start]
            broken = "\n" in text[last:start] or text[last - 1] == "\x02"
            before = rows[-1][-1] if rows else None
            near = before is not None and abs(level - last_level) < 0.6 * max(size, before.size)
            # PDFium also breaks a line for a superscript.
            if before is None or not (near and left > before.left if broken else near or level > last_level):
                rows.append([])
            row, spelled = rows[-1], letters[start:end]
            for digits in () if written.isalpha() else _DIGITS.finditer(text, start, end):
                baseline = min((each.baseline for each in row[-2:]), default=level)
                if self._level(digits.start(), turn) - baseline > _SUPERSCRIPT_RISE * _body(size, row):
                    spelled[digits.start() - start] = RAISED + spelled[digits.start() - start]
                    spelled[digits.end() - start - 1] += RAISED
            word = Word(_spelled(spelled), left, right, level, size)
            if row and broken and abs(word.left - row[-1].right) < 0.15 * _body(size, row):
                row[-1] = row[-1]._replace(text=row[-1].text + word.text, right=word.right)
            elif word.text:
                row.append(word)
            elif not row:
                rows.pop()
            last, last_level = end, level
        return rows

    def _place_accents(self, letters: list[str]) -> None:
        """Put each accent that is drawn by itself, as TeX does, on the letter that it stands over or under."""
        for found in _ACCENT.finditer(_initials(letters)):
            index = found.start()
            accent = self._box(index, tight=True)
            x, y = (accent.left + accent.right) / 2, (accent.bottom + accent.top) / 2
            for other in sorted(
                range(max(0, index - _ACCENT_REACH), min(len(letters), index + _ACCENT_REACH)),
                key=lambda each: abs(each - index - 0.1),
            ):
                if not letters[other][:1].isalpha() or letters[other] in ACCENTS:
                    continue
                box, reach = self._box(other, tight=True), 0.35 * self._sizes[other]
                if box.left < x < box.right and box.bottom - reach < y < box.top + reach:
                    base = letters[other].replace("ı", "i").replace("ȷ", "j")
                    letters[other], letters[index] = base + ACCENTS[found[0]], ""
                    between = range(min(index, other) + 1, max(index, other))
                    if (
                        all(raw.FPDFText_IsGenerated(self._layer, each) for each in between)
                        and letters[min(index, other) - 1][:1].isalpha()
                    ):
                        letters[between.start : between.stop] = [""] * len(between)
                    break

    def _run(self, start: int, end: int, item: raw.FPDF_PAGEOBJECT) -> _Run:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._layer, start, matrix)
        declared = raw.FPDFText_GetFontSize(self._layer, start)
        size = abs(declared) * hypot(matrix.c, matrix.d)
        angle = degrees(atan2(matrix.b, matrix.a)) + 180 * (declared < 0)
        turn = round(angle / 90) * 90
        box = self._box(start).union(self._box(end - 1))
        if size <= LARGEST_TINY:  # bitmap fonts have units of their own
            drawn = self._box(start, tight=True).union(self._box(end - 1, tight=True))
            extent = min(drawn.top - drawn.bottom, drawn.right - drawn.left)
            size = max(size, box.top - box.bottom) if extent > LARGEST_TINY or size < 0.2 < extent else size
        mode = raw.FPDFTextObj_GetTextRenderMode(item)
        return _Run(
            start, end, size, turn % 360 if abs(angle - turn) < _CROOKED else None, *fill_of(item), mode, box
        )

    def _box(self, index: int, tight: bool = False) -> Box:
        if tight:
            left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
            raw.FPDFText_GetCharBox(self._layer, index, left, right, bottom, top)
            return Box(left.value, bottom.value, right.value, top.value)
        loose = self._loose_box(index)
        return Box(loose[0], loose[3], loose[2], loose[1])

    def _loose_box(self, index: int) -> tuple[float, ...]:
        """Left, top, right and bottom."""
        _box_at(self._handle, index, addressof(self._rectangle))
        return _RECTANGLE.unpack(self._rectangle)

    def _extent(self, start: int, end: int, turn: int) -> tuple[float, float]:
        """Where these characters begin and end, in the direction of their line."""
        first, final = self._loose_box(start), self._loose_box(end - 1)
        low, high = (3, 1) if turn % 180 else (0, 2)
        least, most = min(first[low], final[low]), max(first[high], final[high])
        return (least, most) if turn < 180 else (-most, -least)

    def _level(self, index: int, turn: int) -> float:
        _origin_at(self._handle, index, self._x_at, self._y_at)
        along = self._origin[0 if turn % 180 else 1]
        return -along if 0 < turn < 270 else along


def _initials(letters: list[str]) -> str:
    """One character for each of PDFium's, so that the indices hold."""
    text = "".join(letters)
    if len(text) == len(letters) and "" not in letters:
        return text
    return "".join([letter[:1] or GAP for letter in letters])


def _body(size: float, row: Row) -> float:
    """The size of a line's text, at a word that may be a superscript."""
    return max([size, *(each.size for each in row[-2:])])


def _spelled(letters: list[str]) -> str:
    text = "".join(letters).replace("\x02", "-")
    if text.isascii():
        return text
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return unicodedata.normalize("NFC", paired) if unmarked(paired).strip() else ""
