"""Word documents (ECMA-376), with tracked changes accepted."""

import re
from collections.abc import Mapping
from pathlib import Path
from posixpath import basename, dirname, join, normpath
from typing import Any
from zipfile import ZipFile

from retold.files.extraction.flow import Element, Paragraph
from retold.files.extraction.looks import PAPER, Format, hex_colour, points
from retold.files.extraction.losses import Losses
from retold.files.extraction.marks import unmarked
from retold.files.readers.office import QUOTE_STYLE, OfficeFlow, member, package, parse, require_words

EMU_PER_INCH = 914_400

# A fallback repeats its text box for older readers.
_SKIPPED = {"moveFrom", "Fallback", "rt", "tabs", "latentStyles", "sdtPr"}
_SKIPPED |= {f"{kind}PrChange" for kind in ("p", "r", "tc", "tbl")}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_OWNERS = {"rPr": "r", "pPr": "p", "tcPr": "tc", "tblPr": "tbl"}
_HIGHLIGHTS = {"white": PAPER, "black": (0, 0, 0), "yellow": (255, 255, 0)}
_OFF = ("0", "false", "off")
_SHAPE_SIZE = re.compile(r"\b(?:width|height):([^;]+)")
_PARAGRAPHS_ON_A_BACKDROP = 20
_NARROWEST = 20  # per cent of a letter's width


def extract(path: Path, losses: Losses) -> str:
    with package(path) as archive:
        [main] = [name for kind, name in _related(archive, "").values() if kind == "officeDocument"]
        document, related = _Document(archive, losses), _related(archive, main).values()
        for wanted in "styles", "main", "footnotes", "endnotes", "header", "footer":
            document.open[0].aside = "headers and footers" if wanted in ("header", "footer") else ""
            for name in [main] if wanted == "main" else [name for kind, name in related if kind == wanted]:
                document.links = _related(archive, name)
                parse(archive, name, document)
        return require_words(document)


def _related(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the name of each part that one refers to, by its id. Names differ between writers."""
    name = join(dirname(part), "_rels", f"{basename(part)}.rels")
    if name not in archive.NameToInfo:
        return {}
    return {
        link.get("Id", str(number)): (
            basename(link.attrib["Type"]),
            normpath(join(dirname(part), link.attrib["Target"])).lstrip("/"),
        )
        for number, link in enumerate(parse(archive, name))
    }


def diagram_paragraphs(root: Any) -> list[str]:
    """The text of SmartArt, from the root of its data part."""
    texts = (
        "".join(text.text or " " for text in each.iterfind(".//{*}t")) for each in root.iterfind(".//{*}p")
    )
    return [text for text in texts if text.strip()]


class _Document(OfficeFlow):
    def __init__(self, archive: ZipFile, losses: Losses) -> None:
        super().__init__(archive, losses)
        self.links: dict[str, tuple[str, str]] = {}
        self._plain: Format = {}
        self._plain_style = ""
        self._fields: list[bool] = []
        """For each open field, whether its code is being read, as against its result."""
        self._square_inches: float | None = None
        self._on_backdrop = 0

    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        if element.name in _SKIPPED:
            element.skipped = True
        elif self.open[-2].name in _OWNERS:
            self._format(element.name, attributes)
        else:
            self._structure(element, attributes)
            self._drawing(element, attributes)

    def data(self, text: str) -> None:
        if self.open[-1].name in ("t", "delText") and not any(self._fields):
            super().data(text)

    def _structure(self, element: Element, attributes: Mapping[str, str]) -> None:
        match element.name:
            case "p":
                self._fields = [False] * len(self._fields)  # so that a field left open loses no more
                self._on_backdrop = max(0, self._on_backdrop - 1)
                unknown = {"ground": None} if self._on_backdrop else {}
                element.block = True
                element.look = element.look.but(self._plain | self.styled(self._plain_style) | unknown)
            case "tbl":
                element.look = element.look.but({"indent": None})
            case "br" | "cr":
                self.break_line()
            case "fldChar":
                kind = attributes.get("fldCharType")
                kept = self._fields if kind == "begin" else self._fields[:-1]
                self._fields = kept[-9:] + ([] if kind == "end" else [kind == "begin"])
            case "sym":
                code = int(attributes.get("char", "20"), 16)
                element.look = element.look.but({"symbols": attributes.get("font") == "Symbol"})
                super().data(chr(code) if element.look.symbols or code < 0xE000 else " ")
            case "footnote" | "endnote":
                element.story = self.notes[element.name + attributes.get("id", "")]
            case "footnoteReference" | "endnoteReference":
                self.call_note(element.name.removesuffix("Reference") + attributes.get("id", ""))
            case "del":
                element.aside = "tracked deletions"
            case "style":
                self.style = attributes.get("styleId", "")
                if attributes.get("type") == "paragraph" and attributes.get("default", "0") not in _OFF:
                    self._plain_style = self.style
            case "name" if self.open[-2].name == "style" and QUOTE_STYLE.search(attributes.get("val", "")):
                self.formats[self.style]["quoted"] = True
            case "basedOn":
                self.parents[self.style] = attributes.get("val", "")
            case "background":
                for each in self.open:
                    each.look = each.look.but({"ground": hex_colour(attributes.get("color", "")) or PAPER})
            case "noFill" if self.open[-2].name == "textFill" and self.open[-4].name == "r":
                self.open[-4].look = self.open[-4].look.but({"colour": self.open[-4].look.ground})
            case "altChunk":
                self.losses.at(self.place, "Text that Word takes from an embedded file was not read")
                self.losses.warn("Open the file in Word and save it again, which brings that text in.")
            case name if name in _CHARACTERS and not any(self._fields):
                super().data(_CHARACTERS[name])

    def _drawing(self, element: Element, attributes: Mapping[str, str]) -> None:
        match element.name:
            case "txbxContent":
                element.box = True
                element.look = self.open[0].look.but({"ground": None, "hidden": element.look.hidden})
            case "anchor" if attributes.get("behindDoc", "0") not in _OFF:
                self._on_backdrop = _PARAGRAPHS_ON_A_BACKDROP
            case "extent" if "cx" in attributes:
                self._square_inches = int(attributes["cx"]) * int(attributes["cy"]) / EMU_PER_INCH**2
            case "shape":
                sides = [points(side) or 0 for side in _SHAPE_SIZE.findall(attributes.get("style", ""))]
                self._square_inches = sides[0] * sides[1] / 72**2 if len(sides) == 2 else None
            case "blip" | "imagedata":
                _, name = self.links.get(attributes.get("embed") or attributes.get("id", ""), ("", ""))
                self.picture(member(self.archive, name), self._square_inches)
            case "relIds" if attributes.get("dm") in self.links and not element.look.hidden:
                # Each diagram is read once, however often a file names it.
                texts = diagram_paragraphs(parse(self.archive, self.links.pop(attributes["dm"])[1]))
                element.story.boxes += [Paragraph(unmarked(text)) for text in texts]

    def _format(self, name: str, attributes: Mapping[str, str]) -> None:
        """Apply a property to the run, paragraph, cell or table that has it, or to the style being defined."""
        group, owner = self.open[-2].name, self.open[-3]
        changes = self._changes(name, attributes)
        if owner.name == _OWNERS[group]:
            if name == "pStyle":  # in place of the default style
                owner.look = self.open[-4].look.but(self._plain | {"ground": owner.look.ground})
            owner.look = owner.look.but(changes)
            if name == "framePr" and attributes.get("dropCap", "none") != "none":
                owner.story.joins = 2
        elif owner.name == "style":
            self.formats[self.style] |= changes
        elif owner.name == "tblStylePr" and "ground" in changes:
            self.formats[self.style]["ground"] = None  # it depends on the cell
        elif owner.name == "rPrDefault":
            self._plain |= changes

    def _changes(self, name: str, attributes: Mapping[str, str]) -> Format:
        value = attributes.get("val", "")
        match name:
            case "pStyle" | "rStyle" | "tblStyle":
                return self.styled(value)
            case "vanish":
                return {"hidden": value not in _OFF}
            case "color":
                return {"colour": hex_colour(value)}
            case "sz" if size := points(value):
                return {"size": size if value[-1].isalpha() else size / 2}
            case "w" if (points(value.rstrip("%")) or 100) <= _NARROWEST:
                return {"size": 1}
            case "highlight" if value != "none":
                return {"ground": _HIGHLIGHTS.get(value)}
            case "shd" if value not in ("clear", "nil", ""):
                return {"ground": None}  # a pattern
            case "shd" if fill := hex_colour(attributes.get("fill", "")):
                return {"ground": fill}
            case "rFonts" if "ascii" in attributes:
                return {"symbols": attributes["ascii"] == "Symbol"}
            case "numPr" | "outlineLvl":
                return {"indent": None}
            case "ind" if points(attributes.get("hanging", "")):
                return {"indent": None}
            case "ind" if (left := attributes.get("left") or attributes.get("start")) is not None:
                return {"indent": (points(left) or 0) / (1 if left[-1:].isalpha() else 20)}
        return {}
