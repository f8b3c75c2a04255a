"""How text is formatted, as far as that decides whether a reader of the page can see it."""

import re
from typing import Any, NamedTuple

Colour = tuple[int, int, int]
Format = dict[str, Any]
"""Some of the fields of a `Look`, as a style sets them."""

HIDDEN, WHITE, TINY = "Hidden text", "Text in the colour of its background", "Text too small to read"
PAPER: Colour = (255, 255, 255)
LARGEST_TINY = 3.0
SAME_COLOUR = 24
"""The most by which red, green and blue may differ, of 255, for two colours to look alike."""

_HEX = re.compile("#?([0-9a-fA-F]{6})")


class Look(NamedTuple):
    hidden: bool = False
    colour: Colour | None = None
    """None if it is automatic or unknown."""
    ground: Colour | None = PAPER
    """None if it is a picture or unknown, so that text on it is taken to be visible."""
    size: float = 11.0
    """In points."""
    indent: float | None = 0.0
    """Of the paragraph, in points. None where it cannot mean a quotation, as in lists and tables."""
    quoted: bool = False
    symbols: bool = False
    """Whether the font is Symbol, which shows Greek for Latin letters."""

    def but(self, changes: Format) -> "Look":
        if self.indent is None:
            changes = {**changes, "indent": None}
        return self._replace(**changes) if changes else self

    @property
    def concealment(self) -> str | None:
        """Why the text cannot be seen, if it cannot."""
        if self.hidden:
            return HIDDEN
        if self.size <= LARGEST_TINY:
            return TINY
        return WHITE if self.colour and self.ground and alike(self.colour, self.ground) else None


def alike(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) <= SAME_COLOUR for a, b in zip(one, other, strict=True))


def hex_colour(value: str) -> Colour | None:
    if not (found := _HEX.fullmatch(value)):
        return None
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


def points(length: str, em: float = 11.0) -> float | None:
    """A length as CSS, OpenDocument and TeX write it."""
    found = re.fullmatch(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*([a-z%]*)\s*", length.lower())
    units = {"": 1, "pt": 1, "px": 0.75, "pc": 12, "in": 72, "cm": 28.35, "mm": 2.835}
    units |= {"em": em, "rem": 12, "%": em / 100}
    return float(found[1]) * units[found[2]] if found and found[2] in units else None
