"""What DOCX and ODT share: XML in a ZIP archive, and styles that inherit."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from defusedxml import DTDForbidden
from defusedxml.ElementTree import XMLParser

from retold.files.limits import ENCRYPTED, MAX_TAGS, MAX_UNPACKED_BYTES, MAX_XML_BYTES, Refusal, within
from retold.files.readers.flow import Flow

QUOTE_STYLE = re.compile(r"quot(e|ation)|block.?text", re.IGNORECASE)

_MIN_WORDS_BESIDE_PICTURES = 25
_MAX_STYLE_DEPTH = 20


@contextmanager
def package(path: Path) -> Iterator[ZipFile]:
    with ZipFile(path) as archive:
        members = archive.infolist()
        within(sum(member.file_size for member in members), MAX_UNPACKED_BYTES, "bytes unpacked")
        if any(member.flag_bits & 1 for member in members):
            raise Refusal(ENCRYPTED)
        # Neither format allows another method, and zipfile does not bound what the others unpack to.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise Refusal("corrupt: compressed as no word processor does")
        yield archive


def unpack(archive: ZipFile, name: str) -> bytes:
    size = archive.getinfo(name).file_size
    within(size, MAX_XML_BYTES, "bytes of unpacked XML")
    with archive.open(name) as member:
        return member.read(size + 1)  # bounded, as the archive may lie about the size


class OfficeFlow(Flow):
    def __init__(self) -> None:
        super().__init__()
        self.style = ""
        """The style that is being defined."""
        self.parents: dict[str, str] = {}
        self.quote_styles: set[str] = set()
        self.has_pictures = False

    def is_quote(self, style: str) -> bool:
        for _ in range(_MAX_STYLE_DEPTH):
            if style in self.quote_styles or style not in self.parents:
                break
            style = self.parents[style]
        return style in self.quote_styles

    def read(self, archive: ZipFile, names: list[str]) -> str:
        """The text of these parts, of which those that define styles must come first."""
        for name in names:
            content = unpack(archive, name)
            within(content.count(b"<"), MAX_TAGS, "tags")
            parser = XMLParser(target=self, forbid_dtd=True)
            try:
                parser.feed(content)
                parser.close()
            except DTDForbidden as error:
                raise Refusal("corrupt: its XML has a DTD, whose entities are not expanded") from error
        text = self.text()
        few = len(text.split(maxsplit=_MIN_WORDS_BESIDE_PICTURES)) < _MIN_WORDS_BESIDE_PICTURES
        if self.has_pictures and few:
            raise Refusal("scanned: it has pictures and next to no text")
        return text
