"""OpenDocument text, with tracked changes accepted."""

from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path
from posixpath import normpath
from zipfile import ZipFile

from retold.files.extraction.flow import Element
from retold.files.extraction.looks import HIDDEN, Format, hex_colour, points
from retold.files.extraction.losses import Losses
from retold.files.extraction.marks import unmarked
from retold.files.limits import ENCRYPTED, Refusal
from retold.files.readers.office import QUOTE_STYLE, OfficeFlow, member, package, parse, require_words

_SKIPPED = {
    "annotation",
    "note-citation",
    "number",
    "desc",
    "ruby-text",
    "index-title-template",
    "script",
    "forms",
}
_SKIPPED |= {"change-info", "list-style", "outline-style"}
_ASIDES = {"master-styles": "headers and footers", "tracked-changes": "tracked deletions"}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse", "g"}
_NEVER = ("", "0", "false")


def extract(path: Path, losses: Losses) -> str:
    with package(path) as archive:
        if b"encryption-data" in (member(archive, "META-INF/manifest.xml") or b""):
            raise Refusal(ENCRYPTED)
        document = _Document(archive, losses)
        for name in ["styles.xml"] * ("styles.xml" in archive.NameToInfo) + ["content.xml"]:
            parse(archive, name, document)
        return require_words(document)


def _holds(condition: str) -> bool:
    """A condition is a formula, which is not evaluated. Unless it is plainly false, it is taken to hide."""
    return condition.rpartition(":")[2].strip().lower() not in _NEVER


class _Document(OfficeFlow):
    def __init__(self, archive: ZipFile, losses: Losses) -> None:
        super().__init__(archive, losses)
        self._paragraphs: list[Element] = []
        self._square_inches: float | None = None
        self._encoded: list[str] = []

    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        if element.name in _SKIPPED:
            element.skipped = True
        elif element.name.endswith("-properties"):
            self._define(attributes)
        elif style := attributes.get("style-name"):
            self._apply(element, self.styled(style))
        match element.name:
            case "p" | "h":
                element.block = True
                self._paragraphs.append(element)
                if element.name == "h":
                    element.look = element.look.but({"indent": None})
            case "list" | "table":
                element.look = element.look.but({"indent": None})
            case "s" | "tab":
                self.data(" ")
            case "line-break":
                self.break_line()
            case "title" if self.open[-2].box:  # a picture's, as against the field
                element.skipped = True
            case "note-body":
                self.call_note(name := str(len(self.notes)))
                element.story = self.notes[name]
                element.look = self.open[0].look.but({"hidden": element.look.hidden})
            case "bibliography-mark":
                self.call_note()
            case "image" if "href" in attributes:
                self.picture(member(self.archive, normpath(attributes["href"])), self._square_inches)
            case "style" | "default-style" | "page-layout":
                self.style = (
                    attributes.get("name", "") if element.name != "default-style" else "default style"
                )
                self.parents[self.style] = attributes.get("parent-style-name", "")
                # Each part numbers its automatic styles anew.
                quoted = QUOTE_STYLE.search(attributes.get("display-name", self.style))
                self.formats[self.style] = {"quoted": True} if quoted else {}
            case name if name in _SHAPES:
                element.box = True
                element.look = self.open[0].look.but({"ground": None, "hidden": element.look.hidden})
                width, height = (points(attributes.get(side, "")) for side in ("width", "height"))
                self._square_inches = width * height / 72**2 if width and height else None
            case name if name in _ASIDES:
                element.aside = _ASIDES[name]
            case _:
                self._hide(element, attributes)

    def end(self, tag: str) -> None:
        element = self.open[-1]
        if self._paragraphs and self._paragraphs[-1] is element:
            self._paragraphs.pop()
        elif element.name == "binary-data" and not element.skipped:
            self.picture(b64decode("".join(self._encoded)), self._square_inches)
            self._encoded = []
        super().end(tag)

    def data(self, text: str) -> None:
        if self.open[-1].name == "binary-data":
            self._encoded.append(text)
        elif self._paragraphs:
            super().data(text)

    def _apply(self, element: Element, changes: Format) -> None:
        changes = dict(changes)
        if scale := changes.pop("scale", None):
            changes["size"] = scale * changes.get("size", element.look.size)
        element.look = element.look.but(changes)

    def _hide(self, element: Element, attributes: Mapping[str, str]) -> None:
        """Hidden sections, fields and paragraphs."""
        display, stated = attributes.get("display"), attributes.get("is-hidden")
        by_condition = stated == "true" if stated else _holds(attributes.get("condition", ""))
        if element.name == "hidden-paragraph" and by_condition and self._paragraphs:
            # The field hides its whole paragraph, wherever in it it stands.
            self.losses.unseen("", HIDDEN, unmarked("".join(element.story.pieces)))
            element.story.pieces.clear()
            for each in reversed(self.open):
                each.look = each.look.but({"hidden": True})
                if each is self._paragraphs[-1]:
                    break
        elif display == "none" or (
            by_condition and (display == "condition" or element.name == "hidden-text")
        ):
            element.look = element.look.but({"hidden": True})

    def _define(self, attributes: Mapping[str, str]) -> None:
        style, size = self.formats[self.style], attributes.get("font-size", "")
        if "display" in attributes:
            style["hidden"] = attributes["display"] in ("none", "false")
        if "color" in attributes:
            automatic = attributes.get("use-window-font-color") == "true"
            style["colour"] = None if automatic else hex_colour(attributes["color"])
        if points(attributes.get("opacity", ""), em=1) == 0 and self.open[-1].name == "text-properties":
            style["hidden"] = True
        if ground := hex_colour(attributes.get("background-color", "")):
            style["ground"] = ground
        elif attributes.get("fill", "none") != "none":
            style["ground"] = (
                hex_colour(attributes.get("fill-color", "")) if attributes["fill"] == "solid" else None
            )
        if "ground" in style and self.open[-2].name == "page-layout":
            self.open[0].look = self.open[0].look.but({"ground": style["ground"]})
        if (value := points(size, em=1)) is not None:
            style |= {"scale": value} if size.endswith("%") else {"size": value, "scale": None}
        if "font-name" in attributes:
            style["symbols"] = attributes["font-name"] == "Symbol"
        if self.open[-1].name == "paragraph-properties" and "margin-left" in attributes:
            hanging = (points(attributes.get("text-indent", "")) or 0) < 0
            style["indent"] = None if hanging else points(attributes["margin-left"])
