"""Word documents (ECMA-376), with tracked changes accepted."""

from collections.abc import Mapping
from pathlib import Path
from posixpath import basename, dirname, join, normpath
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from retold.files.limits import ENCRYPTED, MAX_TAGS, Refusal, within
from retold.files.readers.flow import Element
from retold.files.readers.office import QUOTE_STYLE, OfficeFlow, package, unpack

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# A fallback repeats its text box for older readers.
_UNREAD = {"del", "moveFrom", "pPrChange", "rPrChange", "Fallback", "rt", "tabs"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}


def extract(path: Path) -> str:
    with path.open("rb") as file:
        if file.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            locked = "EncryptedPackage".encode("utf-16-le") in file.read()
            raise Refusal(ENCRYPTED if locked else "unknown format: an old Word file under a new extension")
    with package(path) as archive:
        main = _related(archive, "")["officeDocument"]
        parts = {**_related(archive, main), "main": main}
        names = [parts[kind] for kind in ("styles", "main", "footnotes", "endnotes") if kind in parts]
        return _Document().read(archive, names)


def _related(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that one refers to, by kind. Their names differ between writers."""
    name = join(dirname(part), "_rels", f"{basename(part)}.rels")
    if name not in archive.namelist():
        return {}
    content = unpack(archive, name)
    within(content.count(b"<"), MAX_TAGS, "tags")
    return {
        basename(link.attrib["Type"]): normpath(join(dirname(part), link.attrib["Target"])).lstrip("/")
        for link in fromstring(content, forbid_dtd=True)
    }


class _Document(OfficeFlow):
    def enter(self, element: Element, attributes: Mapping[str, str]) -> None:
        value = attributes.get("val", "")
        match element.name:
            case "p":
                element.block = True
            case "pStyle" if self.open[-3].name == "p":
                self.open[-3].quoted = self.is_quote(value)
            case "vanish" if self.open[-3].name == "r":
                self.open[-3].hidden = value not in ("0", "false", "off")
            case "br" | "cr":
                self.break_line()
            case "txbxContent":
                element.box = True
            case "footnote" | "endnote":
                element.story = self.notes
            case "blip" | "imagedata":
                self.has_pictures = True
            case "style":
                self.style = attributes.get("styleId", "")
            case "name" if self.open[-2].name == "style" and QUOTE_STYLE.search(value):
                self.quote_styles.add(self.style)
            case "basedOn":
                self.parents[self.style] = value
            case "altChunk":
                raise Refusal("unknown format: it embeds another file's text; save it again in Word")
            case name if name in _CHARACTERS:
                super().data(_CHARACTERS[name])
            case name if name in _UNREAD:
                element.hidden = True

    def data(self, text: str) -> None:
        if self.open[-1].name == "t":
            super().data(text)
