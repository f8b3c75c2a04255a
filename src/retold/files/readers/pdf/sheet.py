"""A PDF page as it is drawn: where its pictures are, and what shows in a part of it."""

from ctypes import c_uint
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageDraw
from pypdfium2 import raw

from retold.files.extraction.looks import PAPER, SAME_COLOUR, Colour, alike
from retold.files.extraction.pictures import LONGEST_SIDE, SMALLEST

_OUTLINE_PATHS = 200
_OUTLINE_SEGMENTS = 3_000
_TOUCHING = 12  # points, as between lines that were pasted in one by one
_MOST_PICTURES = 20
_SCAN_COVER = 0.5
_LEAST_CONTRAST_SHARE = 0.4


class Box(NamedTuple):
    """In points, from the foot of the page."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        return max(0, self.right - self.left) * max(0, self.top - self.bottom)

    def touches(self, other: "Box", margin: float = 0) -> bool:
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.bottom - other.top, other.bottom - self.top) <= margin

    def union(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


class Sheet:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        self.box = Box(*page.get_bbox())
        self.images: list[Box] = []
        """Those that touch are one, as scanners cut a page into strips."""
        self._fills = {PAPER}
        self._is_a_fill: dict[Colour, bool] = {}
        paths = segments = 0
        for item in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
            if item.type == raw.FPDF_PAGEOBJ_IMAGE:
                self._add_image(_placed(item).within(self.box))
            elif (paths := paths + 1) <= _OUTLINE_PATHS:
                segments += raw.FPDFPath_CountSegments(item.raw)
                left, bottom, right, top = item.get_bounds()
                if min(right - left, top - bottom) > 6:
                    self._fills.add(fill_of(item.raw)[0])
        self._has_outlines = paths > _OUTLINE_PATHS or segments > _OUTLINE_SEGMENTS

    def pictures(self) -> list[Box]:
        """Where text may be drawn without being text: images, or the page if it has paths enough for lettering."""
        large = [box for box in self.images if box.area >= SMALLEST * 72**2]
        if self._has_outlines and not any(box.area > _SCAN_COVER * self.box.area for box in large):
            return [self.box]
        return large

    def is_on_scan(self, box: Box) -> bool:
        """Whether text lies on a picture of a page, where OCR programs put it unseen."""
        return any(box.touches(image) for image in self.images if image.area > _SCAN_COVER * self.box.area)

    def hides(self, box: Box, colour: Colour) -> bool:
        """Whether text of this colour is on a ground of the same."""
        if colour not in self._is_a_fill:
            self._is_a_fill[colour] = any(alike(colour, fill) for fill in self._fills)
        if not self._is_a_fill[colour]:
            return False
        part = _pixels(box.within(self.box), self.box, self._drawn)
        pixels = np.asarray(self._drawn.crop(part), dtype=np.int16)
        differs = np.abs(pixels - colour).max(axis=-1, initial=0) > SAME_COLOUR
        return bool(differs.size and differs.mean() < _LEAST_CONTRAST_SHARE)

    def view(self, box: Box, blanked: list[Box]) -> Image.Image:
        """A part of the page in grey, with the `blanked` parts painted over."""
        image = self._render(box, self._scale, grey=True)
        ground, canvas = int(np.median(np.asarray(image)[::4, ::4])), ImageDraw.Draw(image)
        for each in blanked:
            if each.touches(box):
                canvas.rectangle(_pixels(each, box, image), fill=ground)
        return image

    def _add_image(self, box: Box) -> None:
        if not box.area:
            return
        crowded = len(self.images) >= _MOST_PICTURES
        touching = [other for other in self.images if crowded or box.touches(other, _TOUCHING)]
        for other in touching:
            box = box.union(other)
        self.images = [*(other for other in self.images if other not in touching), box]

    @cached_property
    def _scale(self) -> float:
        return LONGEST_SIDE / max(self.box.right - self.box.left, self.box.top - self.box.bottom, 1)

    @cached_property
    def _drawn(self) -> Image.Image:
        return self._render(self.box, self._scale / 2, grey=False)

    def _render(self, box: Box, scale: float, grey: bool) -> Image.Image:
        self.page.set_rotation(0)
        whole = self.box
        margins = (
            box.left - whole.left,
            box.bottom - whole.bottom,
            whole.right - box.right,
            whole.top - box.top,
        )
        bitmap = self.page.render(scale, crop=margins, grayscale=grey, draw_annots=False)
        return bitmap.to_pil().convert("L" if grey else "RGB")


def _pixels(box: Box, frame: Box, image: Image.Image) -> tuple[int, int, int, int]:
    """Where `box` is in an image of `frame`."""
    scale = image.width / (frame.right - frame.left)
    left, right = (round((x - frame.left) * scale) for x in (box.left, box.right))
    top, bottom = (round((frame.top - y) * scale) for y in (box.top, box.bottom))
    return left, top, max(right, left + 1), max(bottom, top + 1)


def fill_of(item: raw.FPDF_PAGEOBJECT) -> tuple[Colour, int]:
    """An object's colour and its opacity, of 255."""
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    raw.FPDFPageObj_GetFillColor(item, red, green, blue, alpha)
    return (red.value, green.value, blue.value), alpha.value


def _placed(image: pdfium.PdfObject) -> Box:
    """An image is the unit square, moved by its matrix and those of the forms around it."""
    corners, item = (0.0, 0.0, 1.0, 1.0), image
    while item is not None:
        corners, item = item.get_matrix().on_rect(*corners), item.container
    return Box(*corners)
