"""PDF files, through PDFium: the text layer in reading order, and the pages and pictures that have none."""

import re
from contextlib import closing
from pathlib import Path
from threading import Lock

import pypdfium2 as pdfium
from pypdfium2 import raw

from retold.files.extraction.layout import Row, lines_of, without_line_numbers
from retold.files.extraction.legibility import WORD, is_garbage
from retold.files.extraction.losses import GARBLED, PICTURE, SCANNED, Losses
from retold.files.extraction.marks import unmarked
from retold.files.extraction.pages import Page, running_text, without_running_heads
from retold.files.extraction.pictures import holds_text, recognised
from retold.files.limits import ENCRYPTED, MAX_CHARACTERS, MAX_PAGES, Refusal, within
from retold.files.readers.pdf.glyphs import mended
from retold.files.readers.pdf.layer import Layer
from retold.files.readers.pdf.sheet import Box, Sheet

_PDFIUM = Lock()  # it is not thread-safe, even across documents

_PICTURE_COVER = 0.3
_WHOLE_PAGE = 0.6
_CAPTION_CHARACTERS = 300
_STAMP_CHARACTERS = 40
_GARBLED_LINES = 2
_LEAST_STAMP_WORDS = 5
_STAMPED = "Turned or pale text, such as a watermark or the label of an axis,"
_NOT_LETTERS = re.compile(r"[\W\d]+")


def extract(path: Path, losses: Losses) -> str:
    with _PDFIUM, closing(_open(path)) as document:
        within(len(document), MAX_PAGES, "pages")
        pages, characters, lost, stamps = [], 0, [], []
        for number, page in enumerate(document, 1):
            with closing(page):
                _note_typed_text(page, number, losses)
                sheet = Sheet(page)
                layer = Layer(sheet, number, losses)
                characters += layer.characters
                within(characters, MAX_CHARACTERS, "characters")
                rows, loss = _rows(sheet, layer, number, losses)
                pages.append(rows)
                lost.append(loss)
                stamps += [(number, text) for text in layer.stamps]
    _note_stamps(stamps, losses)
    lines = without_running_heads([lines_of(rows) for rows in without_line_numbers(pages)])
    _require_a_page(lines, lost, losses)
    return mended(running_text(lines), losses)


def _open(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path.read_bytes())
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal(ENCRYPTED) from error
        raise


def _note_typed_text(page: pdfium.PdfPage, number: int, losses: Losses) -> None:
    """Warn of text that was typed onto a page in a viewer, which is no part of its text layer."""
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        key = {raw.FPDF_ANNOT_FREETEXT: b"Contents", raw.FPDF_ANNOT_WIDGET: b"V"}.get(
            raw.FPDFAnnot_GetSubtype(annotation)
        )
        if key and raw.FPDFAnnot_GetStringValue(annotation, key, None, 0) > _CAPTION_CHARACTERS / 2:
            losses.at(number, "Text in a form field or in a box added to the page was not read")
        raw.FPDFPage_CloseAnnot(annotation)


def _note_stamps(stamps: list[tuple[int, str]], losses: Losses) -> None:
    """Warn of what was taken for watermarks, stamps and labels, unless all of it is too little to be a match."""
    wordings = {
        _NOT_LETTERS.sub(" ", text).strip(): text for _, text in reversed(stamps)
    }  # page numbers vary
    if len(WORD.findall(" ".join(wordings))) >= _LEAST_STAMP_WORDS:
        for number, text in stamps:
            losses.at(number, _STAMPED)
            losses.unseen(number, _STAMPED, wordings.pop(_NOT_LETTERS.sub(" ", text).strip(), ""))


def _rows(sheet: Sheet, layer: Layer, number: int, losses: Losses) -> tuple[list[Row], str | None]:
    """A page's rows, with those of its pictures under OCR, and the loss if it is the whole page."""
    rows = layer.rows
    texts = [unmarked(" ".join(word.text for word in row)) for row in rows]
    wholly = is_garbage(" ".join(texts))
    if wholly or _has_garbled_lines(texts):
        if read := _read(sheet, sheet.box, [], number, losses):
            return read, None
        losses.at(number, GARBLED)
        return ([], GARBLED) if wholly else (rows, None)
    length, loss = sum(map(len, texts)), None
    for box in sheet.pictures():
        cover = box.area / sheet.box.area
        # A page's worth of picture without a caption may be handwriting, which does not look like print.
        unexplained = box in sheet.images and cover > (_WHOLE_PAGE if texts else _PICTURE_COVER)
        if not ((unexplained and length < _STAMP_CHARACTERS) or holds_text(sheet.view(box, layer.boxes))):
            continue
        if read := _read(sheet, box, layer.boxes, number, losses):
            top = read[0][0].baseline
            above = next((index for index, row in enumerate(rows) if row[0].baseline < top), len(rows))
            rows = rows[:above] + read + rows[above:]
        elif length < _CAPTION_CHARACTERS and cover > _PICTURE_COVER:
            losses.at(number, loss := SCANNED)
        else:
            losses.at(number, PICTURE)
    return rows, loss


def _has_garbled_lines(texts: list[str]) -> bool:
    """Whether one font of several is garbled. Formulas and tables, which have short lines, are not taken for it."""
    run = 0
    for text in texts:
        run = run + 1 if is_garbage(text, strictly=True) else 0
        if run >= _GARBLED_LINES:
            return True
    return False


def _read(sheet: Sheet, box: Box, known: list[Box], number: int, losses: Losses) -> list[Row]:
    """By OCR, the rows in a part of the page, but for the `known` text there."""
    if not losses.ocr:
        return []
    image = sheet.view(box, known)
    scale, top = (box.right - box.left) / image.width, box.top
    return [
        [
            word._replace(
                left=box.left + word.left * scale,
                right=box.left + word.right * scale,
                baseline=top + word.baseline * scale,
                size=word.size * scale,
            )
            for word in row
        ]
        for row in recognised(image, number, losses)
    ]


def _require_a_page(pages: list[Page], lost: list[str | None], losses: Losses) -> None:
    """Refuse a file of which only stamps and captions could be read."""
    left = [sum(len(line.text) for line in page) for page in pages]
    if (
        all(loss or not length for length, loss in zip(left, lost, strict=True))
        and any(lost)
        and sum(left) < _CAPTION_CHARACTERS
    ):
        count = sum(map(bool, lost))
        fault = "are images" if lost.count(SCANNED) >= lost.count(GARBLED) else "have a garbled text layer"
        advice = "OCR could not read them, so" if losses.ocr else "check again with --ocr, or"
        raise Refusal(f"scanned: {count} of {len(pages)} pages {fault}; {advice} ask for the original")
