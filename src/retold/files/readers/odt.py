"""OpenDocument text, with tracked changes accepted."""

from collections.abc import Mapping
from pathlib import Path

from retold.files.limits import ENCRYPTED, Refusal
from retold.files.readers.flow import Element
from retold.files.readers.office import QUOTE_STYLE, OfficeFlow, package, unpack

_MANIFEST = "META-INF/manifest.xml"
# Running heads are in the master styles.
_UNREAD = {"master-styles", "tracked-changes", "annotation", "note-citation", "number", "desc", "ruby-text"}
_UNREAD |= {"binary-data", "index-title-template", "script", "forms"}


def extract(path: Path) -> str:
    with package(path) as archive:
        names = archive.namelist()
        if _MANIFEST in names and b"encryption-data" in unpack(archive, _MANIFEST):
            raise Refusal(ENCRYPTED)
        return _Document().read(archive, ["styles.xml"] * ("styles.xml" in names) + ["content.xml"])


class _Document(OfficeFlow):
    def __init__(self) -> None:
        super().__init__()
        self.hidden_styles: set[str] = set()

    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        style = attributes.get("style-name", "")
        match element.name:
            case "p" | "h":
                element.block, element.quoted = True, self.is_quote(style)
            case "span":
                element.hidden = style in self.hidden_styles
            case "s" | "tab":
                self.data(" ")
            case "line-break":
                self.break_line()
            case "frame" | "custom-shape" | "rect" | "ellipse" | "g":
                element.box = True
            case "title" if self.open[-2].box:  # a picture's, as against the field
                element.hidden = True
            case "note-body":
                element.story = self.notes
            case "image":
                self.has_pictures = True
            case "style":
                self._define(attributes)
            case "text-properties" if attributes.get("display") == "none":
                self.hidden_styles.add(self.style)
            case name if name in _UNREAD:
                element.hidden = True

    def _define(self, attributes: Mapping[str, str]) -> None:
        self.style = attributes.get("name", "")
        self.parents[self.style] = attributes.get("parent-style-name", "")
        self.hidden_styles.discard(self.style)  # each part numbers its automatic styles anew
        if QUOTE_STYLE.search(attributes.get("display-name", self.style)):
            self.quote_styles.add(self.style)

    def data(self, text: str) -> None:
        if any(element.name in ("p", "h") for element in reversed(self.open)):
            super().data(text)
