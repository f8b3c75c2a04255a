"""Whether a picture may hold text: it has long rows of small, dense marks with clear space between them."""

import io
import re
import warnings
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from retold.files.extraction import ocr
from retold.files.extraction.layout import Row, lines_of
from retold.files.extraction.losses import PICTURE, RECOGNISED, Losses, Place
from retold.files.extraction.pages import running_text
from retold.files.limits import MAX_PICTURES, MAX_PIXELS, MAX_RECOGNISED

SMALLEST = 2.5
"""In square inches. A smaller picture is a logo or an icon."""
LONGEST_SIDE = 2000

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")  # for some others, Pillow runs a program
_PAGE_SIZED = 45  # square inches
_SMALLEST_UNOPENED = 6
_SMALLEST_FILE = 5_000
_STRIPS = 12  # narrow enough for the lines of a crooked scan to stay apart in each
_EDGE = 48
_LEAST_LETTERS = 110
_SHORTEST_LINE = 24
_LINE_GAP = 5  # pixels
_SVG_TEXT = re.compile(rb">([^<>]+)</(?:text|tspan)>")


def read_picture(content: bytes | None, square_inches: float | None, place: Place, losses: Losses) -> str:
    """With OCR, a picture's text. If it may hold text that was not read, a warning is recorded."""
    if square_inches is not None and square_inches < SMALLEST:
        return ""
    losses.pictures += 1
    if losses.pictures > MAX_PICTURES:
        losses.warn(f"Pictures after the first {MAX_PICTURES:,} were not looked at, and may hold text.")
        return ""
    if content and b"<svg" in content[:1000]:
        doubtful = sum(map(len, _SVG_TEXT.findall(content))) >= _LEAST_LETTERS
    elif (image := _opened(content)) is None:
        small = content is not None and len(content) < _SMALLEST_FILE
        doubtful = not small if square_inches is None else square_inches >= _SMALLEST_UNOPENED
    else:
        doubtful = holds_text(image) or (square_inches or 0) >= _PAGE_SIZED
        if doubtful and (rows := recognised(image, place, losses)):
            return running_text([lines_of(rows)], paged=False)
    if doubtful:
        losses.at(place, PICTURE)
    return ""


def recognised(image: Image.Image, place: Place, losses: Losses) -> list[Row]:
    """The rows of words in a picture, in pixels. There are none if OCR is off or fails."""
    losses.recognised += 1
    if not losses.ocr or losses.recognised > MAX_RECOGNISED or not (rows := _read_in_bands(image)):
        return []
    losses.at(place, RECOGNISED)
    return rows


def _read_in_bands(image: Image.Image) -> list[Row]:
    """A long screenshot is cut between its lines of text, as OCR would shrink it until they were illegible."""
    cuts = [0]
    is_long = image.height > 2 * image.width  # a page is not, and may lie on its side
    while is_long and image.height - cuts[-1] > LONGEST_SIDE:
        first = cuts[-1] + LONGEST_SIDE // 2
        busy = np.asarray(image.crop((0, first, image.width, first + LONGEST_SIDE // 4))).std(axis=1)
        cuts.append(first + int(np.convolve(busy, np.ones(_LINE_GAP), "valid").argmin()) + _LINE_GAP // 2)
    rows: list[Row] = []
    for top, bottom in pairwise([*cuts, image.height]):
        band = image.crop((0, top, image.width, bottom))
        if not (found := ocr.read(band)) and holds_text(band):
            return []
        rows += [[word._replace(baseline=word.baseline - top) for word in row] for row in found]
    return rows


def holds_text(image: Image.Image) -> bool:
    """For a grey picture, upright or on its side."""
    pixels = np.asarray(ImageOps.autocontrast(image, cutoff=0.1), dtype=np.int16)
    return any(_letters(each) >= _LEAST_LETTERS for each in (pixels, pixels.T))


def _opened(content: bytes | None) -> Image.Image | None:
    """In grey on white, at a size that is quick to look at. None if it cannot be decoded."""
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(content or b""), formats=_FORMATS)
            if file.width * file.height > MAX_PIXELS:
                return None
            file.draft("L", (LONGEST_SIDE, LONGEST_SIDE))
            image = ImageOps.exif_transpose(file)
            if image.has_transparency_data:
                image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
            image = image.convert("L")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    # A long screenshot keeps its width.
    image.thumbnail((LONGEST_SIDE, 8 * LONGEST_SIDE))
    return image


def _letters(pixels: NDArray[np.int16]) -> float:
    """About how many letters stand in long horizontal lines."""
    height, width = pixels.shape[0], (pixels.shape[1] - 2) // _STRIPS
    if width < 8:
        return 0
    steep = np.abs(pixels[:, 2:] - pixels[:, :-2]) > _EDGE
    total, lines = 0.0, np.zeros(height)  # for each row, the letters so far of the line that it is in
    for strip in range(_STRIPS):
        edges = steep[:, strip * width : (strip + 1) * width]
        strokes = (edges[:, 1:] & ~edges[:, :-1]).sum(axis=1)
        busy = strokes > max(1, 0.3 * np.sort(strokes)[height * 49 // 50])
        earlier, lines = lines, np.zeros(height)
        for top, bottom in np.flatnonzero(np.diff(busy, prepend=False, append=False)).reshape(-1, 2):
            tall = bottom - top
            # A letter is about as wide as its body is tall, and a row through it crosses a few edges.
            if 3 <= tall <= width and 0.7 <= strokes[top:bottom].mean() * tall / width <= 9:
                before = earlier[top:bottom].max()
                lines[top:bottom] = length = before + width / tall
                if length >= _SHORTEST_LINE:
                    total += length - before * (before >= _SHORTEST_LINE)
    return total
