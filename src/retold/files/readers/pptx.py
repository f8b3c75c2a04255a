"""PowerPoint files, through python-pptx: each slide's shapes, and then its speaker's notes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from defusedxml.ElementTree import fromstring
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.shapes.group import GroupShape

from retold.files.extraction.flow import Flow
from retold.files.extraction.looks import PAPER, Colour, Look, hex_colour
from retold.files.extraction.losses import Losses
from retold.files.extraction.marks import PAGE
from retold.files.limits import MAX_PAGES, MAX_TAGS, within
from retold.files.readers.docx import EMU_PER_INCH, diagram_paragraphs
from retold.files.readers.office import package, refuse_if_locked, unpack

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_FURNITURE = ("sldNum", "dt", "ftr", "hdr")
_LARGEST_PICTURE = 20  # square inches: on a slide, size alone does not make a picture a page


def extract(path: Path, losses: Losses) -> str:
    refuse_if_locked(path)
    with package(path) as archive:
        for name in archive.namelist():
            if name.endswith((".xml", ".rels")):
                within(unpack(archive, name).count(b"<"), MAX_TAGS, "tags")
    with path.open("rb") as file:
        deck = Presentation(file)
    within(len(deck.slides), MAX_PAGES, "slides")
    losses.unit = "slide"
    texts = [_Slide(slide, deck, number, losses).text() for number, slide in enumerate(deck.slides, 1)]
    return "".join(PAGE + text + "\n\n" * bool(text) for text in texts).removesuffix("\n\n")


class _Slide(Flow):
    def __init__(self, slide: Any, deck: Any, number: int, losses: Losses) -> None:
        super().__init__(losses)
        self.page, self._slide = number, slide
        layers = [slide, slide.slide_layout, slide.slide_layout.slide_master]
        self._theme = _theme(layers)
        self._ground = self._background(layers)
        # What is drawn under a shape may be of any colour.
        self._under = [shape for layer in layers[1:] for shape in layer.shapes if not shape.is_placeholder]
        hidden = slide.element.get("show") in ("0", "false")
        for shape in slide.shapes:
            off = None not in (shape.left, shape.top, shape.width, shape.height) and not (
                -shape.width <= shape.left <= deck.slide_width
                and -shape.height <= shape.top <= deck.slide_height
            )
            self._shape(shape, Look(hidden=hidden or off, ground=self._ground_of(shape), indent=None))
            if not shape.has_text_frame or shape.element.xpath(
                "p:style|p:spPr/a:solidFill|p:spPr/a:gradFill|p:spPr/a:blipFill"
            ):
                self._under.append(shape)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
            self._paragraphs(notes.element, Look(hidden=hidden, ground=None, indent=None))

    def _shape(self, shape: Any, look: Look) -> None:
        node = shape.element
        look = look.but(
            {"hidden": look.hidden or bool(node.xpath("*/p:cNvPr[@hidden='1' or @hidden='true']"))}
        )
        if isinstance(shape, GroupShape):
            for each in shape.shapes:
                self._shape(each, look.but({"ground": None}))
        elif not set(node.xpath("*/p:nvPr/p:ph/@type")) & set(_FURNITURE):
            self._paragraphs(node, look)
            with self.inside(look, block=True):
                area = (shape.width or 0) * (shape.height or 0) / EMU_PER_INCH**2
                for content in self._linked(node, "blip", "embed"):
                    self.picture(content, min(area, _LARGEST_PICTURE) or None)
                for content in self._linked(node, "relIds", "dm"):
                    for text in diagram_paragraphs(fromstring(content)) if content else ():
                        with self.inside(block=True):
                            self.data(text)

    def _linked(self, node: Any, tag: str, attribute: str) -> Iterator[bytes | None]:
        for each in node.iterfind(f".//{{*}}{tag}"):
            link = self._slide.part.rels.get(each.get(_RELATION + attribute))
            yield None if link is None or link.is_external else link.target_part.blob

    def _paragraphs(self, node: Any, look: Look) -> None:
        for paragraph in node.iterfind(".//{*}p"):
            with self.inside(look, block=True):
                for run in paragraph:
                    if run.tag.endswith("}br"):
                        self.break_line()
                    elif text := run.findtext("{*}t"):
                        with self.inside(self._look_of(run.find("{*}rPr"), look)):
                            self.data(text)

    def _look_of(self, properties: Any, look: Look) -> Look:
        if properties is None:
            return look
        alpha = properties.find("{*}solidFill/*/{*}alpha")
        clear = properties.find("{*}noFill") is not None or (alpha is not None and alpha.get("val") == "0")
        return look._replace(
            hidden=look.hidden or (clear and properties.find("{*}ln") is None),
            colour=self._colour(properties.find("{*}solidFill/*")),
            ground=look.ground if properties.find("{*}highlight") is None else None,
            size=int(properties.get("sz", 1800)) / 100,
        )

    def _ground_of(self, shape: Any) -> Colour | None:
        node = shape.element
        if fills := node.xpath("p:spPr/a:solidFill/*"):
            return self._colour(fills[0])
        base = getattr(shape, "_base_placeholder", None)
        filled = "p:style|p:spPr/a:solidFill|p:spPr/a:gradFill|p:spPr/a:blipFill|p:spPr/a:pattFill"
        if not shape.has_text_frame or any(
            each.element.xpath(filled) for each in (shape, base) if each is not None
        ):
            return None
        return None if any(_overlap(shape, other) for other in self._under[-100:]) else self._ground

    def _background(self, layers: list[Any]) -> Colour | None:
        for layer in layers:
            for ground in layer.element.xpath("p:cSld/p:bg"):
                plain = ground.find("{*}bgRef[@idx='1001']/*")
                return self._colour(ground.find("{*}bgPr/{*}solidFill/*") if plain is None else plain)
        return self._theme.get("bg1", PAPER)

    def _colour(self, node: Any) -> Colour | None:
        if node is None or len(node):  # tinted or shaded
            return None
        value = node.get("lastClr") or node.get("val", "")
        return PAPER if value == "white" else self._theme.get(value) or hex_colour(value)


def _theme(layers: list[Any]) -> dict[str, Colour | None]:
    """The theme's colours, also by the names that the slide, its layout or its master gives them."""
    theme = fromstring(layers[-1].part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
    colours = {
        each.tag.rpartition("}")[2]: hex_colour(each[0].get("lastClr") or each[0].get("val", ""))
        for each in theme.iterfind("{*}themeElements/{*}clrScheme/*")
        if len(each)
    }
    maps = [
        each for layer in layers for each in layer.element.xpath("p:clrMap|p:clrMapOvr/a:overrideClrMapping")
    ]
    return colours | {name: colours.get(value) for each in maps[:1] for name, value in each.attrib.items()}


def _overlap(one: Any, other: Any) -> bool:
    if any(None in (each.left, each.top, each.width, each.height) for each in (one, other)):
        return True
    across = one.left < other.left + other.width and other.left < one.left + one.width
    return bool(across and one.top < other.top + other.height and other.top < one.top + one.height)
