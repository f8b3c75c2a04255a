"""A PDF page's text layer as rows of placed words, upright, without watermarks and what cannot be seen."""

import re
import unicodedata
from collections import Counter
from contextlib import closing
from ctypes import CFUNCTYPE, c_double, c_int, c_uint, c_void_p, cast
from itertools import groupby
from math import atan2, degrees, hypot
from typing import NamedTuple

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
_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
# Called for each character, so with plain numbers for pointers, which is several times faster.
_code_at = CFUNCTYPE(c_uint, c_void_p, c_int)(cast(raw.FPDFText_GetUnicode, c_void_p).value or 0)
_object_at = CFUNCTYPE(c_void_p, c_void_p, c_int)(cast(raw.FPDFText_GetTextObject, c_void_p).value or 0)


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
        self._rectangle, self._x, self._y = raw.FS_RECTF(), c_double(), c_double()
        handle, indices = cast(layer.raw, c_void_p).value, range(layer.count_chars())
        codes = [_code_at(handle, index) for index in indices]
        self.letters = [
            chr(code) if 0 < code <= 0x10FFFF and not 0xFDD0 <= code < 0xFDF0 else "\ufffd" for code in codes
        ]
        self.runs: list[_Run] = []
        self._sizes = [0.0] * len(codes)
        drawn = [
            index
            for index in indices
            if codes[index] not in (0x20, 0x0A) and codes[index : index + 2] != [0x0D, 0x0A]
        ]
        for item, group in groupby(drawn, lambda index: _object_at(handle, index)):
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

    def body_size(self) -> float:
        sizes = Counter(self._sizes)
        return max(sizes, key=lambda size: (size > LARGEST_TINY, sizes[size]), default=0)

    def rows(self, letters: list[str], turn: int) -> list[Row]:
        """`letters` are the page's, with a space for each that is not to be read."""
        letters = tex_characters(letters)
        self._place_accents(letters)
        text = "".join(letter[:1] or GAP for letter in letters)
        rows: list[Row] = []
        last, last_level = 0, 0.0
        for found in _WORD.finditer(text):
            start, end = found.start() + len(found[0]) - len(found[0].lstrip(GAP)), found.end()
            if start == end:
                continue
            first, final = _turned(self._box(start), turn), _turned(self._box(end - 1), turn)
            level, size = self._level(start, turn), self._sizes[start]
            left, right = min(first.left, final.left), max(first.right, final.right)
            broken = "\n" in text[last:start] or text[last - 1] == "\x02"
            before = rows[-1][-1] if rows else None
            near = before is not None and abs(level - last_level) < 0.6 * max(size, before.size)
            # PDFium also breaks a line for a superscript.
            if before is None or not (near and left > before.left if broken else near or level > last_level):
                rows.append([])
            row = rows[-1]
            baseline = min((each.baseline for each in row[-2:]), default=level)
            body = max([size, *(each.size for each in row[-2:])])
            spelled = letters[start:end]
            for digits in _DIGITS.finditer(text, start, end):
                if self._level(digits.start(), turn) - baseline > _SUPERSCRIPT_RISE * body:
                    spelled[digits.start() - start] = RAISED + spelled[digits.start() - start]
                    spelled[digits.end() - start - 1] += RAISED
            word = Word(_spelled(spelled), left, right, level, size)
            if row and broken and abs(word.left - row[-1].right) < 0.15 * body:
                row[-1] = row[-1]._replace(text=row[-1].text + word.text, right=word.right)
            elif word.text:
                row.append(word)
            elif not row:
                rows.pop()
            last, last_level = end, level
        return rows

    def _place_accents(self, letters: list[str]) -> None:
        """Put each accent that is drawn by itself, as TeX does, on the letter that it stands over or under."""
        for found in _ACCENT.finditer("".join(letter[:1] or " " for letter in letters)):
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
        found = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._layer, index, found)
        return Box(found.left, found.bottom, found.right, found.top)

    def _level(self, index: int, turn: int) -> float:
        raw.FPDFText_GetCharOrigin(self._layer, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return (y, -x, -y, x)[turn // 90]


def _turned(box: Box, turn: int) -> Box:
    for _ in range(turn // 90):
        box = Box(box.bottom, -box.right, box.top, -box.left)
    return box


def _spelled(letters: list[str]) -> str:
    text = "".join(letters).replace("\x02", "-")
    if text.isascii():
        return text
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return unicodedata.normalize("NFC", paired) if unmarked(paired).strip() else ""
