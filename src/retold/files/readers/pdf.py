"""PDF files: the text layer as placed lines, through PDFium."""

import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from math import hypot
from pathlib import Path
from threading import Lock

import pypdfium2 as pdfium
from pypdfium2 import raw

from retold.files.limits import ENCRYPTED, MAX_CHARACTERS, MAX_PAGES, Refusal, within
from retold.files.readers.legibility import is_garbage
from retold.files.readers.pages import RAISED, Line, Page, running_text, without_running_heads

_PDFIUM = Lock()  # it is not thread-safe, even across documents

_PICTURE_COVER = 0.3
_CAPTION_CHARACTERS = 300
_OUTLINE_PATHS = 200
_SUPERSCRIPT_RISE = 0.2

# PDFium ends a line with CR LF, or with U+0002 in place of a hyphen and the break.
_LINE = re.compile(r"(?=\S)(?:[^\r\n\x02]|\r(?!\n))+\x02?")
_DIGITS = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
# Unicode's ligatures, and their places in TeX's two font encodings, which old files leave unmapped.
_LIGATURES = {
    code: letters
    for codes in ("ﬀﬁﬂﬃﬄ", "\x0b\x0c\x0d\x0e\x0f", "\x1b\x1c\x1d\x1e\x1f")
    for code, letters in zip(codes, ("ff", "fi", "fl", "ffi", "ffl"), strict=True)
}
_LIGATURE = re.compile("[ﬀ-ﬄ]|(?<=[A-Za-z])[\x0b-\x0f\x1b-\x1f]|[\x0b-\x0f\x1b-\x1f](?=[a-z])")


def extract(path: Path) -> str:
    with _PDFIUM, closing(_open(path)) as document:
        within(len(document), MAX_PAGES, "pages")
        pages = without_running_heads(list(_pages(document)))
        texts = [" ".join(line.text for line in page) for page in pages]
        pictures = [
            len(text) < _CAPTION_CHARACTERS and _is_picture(document, number)
            for number, text in enumerate(texts)
        ]
    garbled = [is_garbage(text) for text in texts]
    lost = sum(picture or garbage for picture, garbage in zip(pictures, garbled, strict=True))
    used = sum(picture or bool(text) for picture, text in zip(pictures, texts, strict=True))
    if lost and 2 * lost >= used:
        fault = "are images" if sum(pictures) >= sum(garbled) else "have a garbled text layer"
        raise Refusal(f"scanned: {lost} of {used} pages {fault}; run OCR on it, or ask for the original")
    return running_text(pages)


def _open(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path.read_bytes())
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal(ENCRYPTED) from error
        raise


def _pages(document: pdfium.PdfDocument) -> Iterator[Page]:
    characters = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as layer:
            characters += layer.count_chars()
            within(characters, MAX_CHARACTERS, "characters")
            yield _lines(layer)


def _lines(layer: pdfium.PdfTextPage) -> Page:
    # One at a time, as the indices of the page's whole text are not those of its characters.
    codes = [raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars())]
    text = "".join([chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes])
    text = text.replace(RAISED, "\ufffd")
    spans: list[tuple[int, int]] = []
    for found in _LINE.finditer(text):
        start, end = found.start(), found.start() + len(found[0].rstrip(" "))
        if spans and _continues(layer, spans[-1][1] - 1, start):
            start = spans.pop()[0]
        spans.append((start, end))
    return [line for start, end in spans if (line := _line(layer, text, start, end)).text]


def _continues(layer: pdfium.PdfTextPage, last: int, first: int) -> bool:
    """Whether PDFium has only broken a line for a superscript."""
    (x, y, size), (next_x, next_y, next_size) = _place(layer, last), _place(layer, first)
    return next_x > x and abs(next_y - y) < 0.6 * max(size, next_size)


def _line(layer: pdfium.PdfTextPage, text: str, start: int, end: int) -> Line:
    places = [_place(layer, index) for index in (start, (start + end) // 2, end - 1)]
    _, baseline, size = max(places, key=lambda place: place[2])

    def mark(digits: re.Match[str]) -> str:
        rise = _place(layer, start + digits.start())[1] - baseline
        return f"{RAISED}{digits[0]}{RAISED}" if rise > _SUPERSCRIPT_RISE * size else digits[0]

    marked = _DIGITS.sub(mark, text[start:end]).replace(f"\r\n{RAISED}", RAISED).replace("\r\n", " ")
    spelled = _LIGATURE.sub(lambda found: _LIGATURES[found[0]], marked).replace("\x02", "-")
    paired = spelled.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return Line(" ".join(paired.split()), baseline, abs(places[-1][0] - places[0][0]), size)


def _place(layer: pdfium.PdfTextPage, index: int) -> tuple[float, float, float]:
    """A character's origin and its size as printed."""
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(layer.raw, index, x, y)
    raw.FPDFText_GetMatrix(layer.raw, index, matrix)
    return x.value, y.value, raw.FPDFText_GetFontSize(layer.raw, index) * hypot(matrix.c, matrix.d)


def _is_picture(document: pdfium.PdfDocument, number: int) -> bool:
    """Whether images cover much of a page, or it has enough paths to be lettering drawn as outlines."""
    with closing(document[number]) as page:
        covered, paths = 0.0, 0
        for item in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
            if item.type == raw.FPDF_PAGEOBJ_PATH:
                paths += 1
                continue
            area = 1.0  # an image is the unit square, scaled by its matrix and those of the forms around it
            while item is not None:
                matrix = item.get_matrix()
                area, item = area * abs(matrix.a * matrix.d - matrix.b * matrix.c), item.container
            covered += area
        return covered > _PICTURE_COVER * page.get_width() * page.get_height() or paths > _OUTLINE_PATHS
