"""What DOCX, ODT, PPTX and EPUB share: XML in a ZIP archive, and styles that inherit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from defusedxml import DTDForbidden
from defusedxml.ElementTree import XMLParser, fromstring

from retold.files.extraction.flow import Flow
from retold.files.extraction.legibility import WORD
from retold.files.extraction.looks import Format
from retold.files.extraction.losses import Losses
from retold.files.limits import ENCRYPTED, MAX_TAGS, MAX_UNPACKED_BYTES, MAX_XML_BYTES, Refusal, within

QUOTE_STYLE = re.compile(r"quot(e|ation)|block.?text", re.IGNORECASE)

_MIN_WORDS_BESIDE_PICTURES = 25
_MAX_STYLE_DEPTH = 20


@contextmanager
def package(path: Path) -> Iterator[ZipFile]:
    with ZipFile(path) as archive:
        members = archive.infolist()
        within(sum(each.file_size for each in members), MAX_UNPACKED_BYTES, "bytes unpacked")
        if any(each.flag_bits & 1 for each in members):
            raise Refusal(ENCRYPTED)
        # No such format allows another method, and zipfile does not bound what the others unpack to.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
            raise Refusal("corrupt: compressed as no word processor does")
        yield archive


def unpack(archive: ZipFile, name: str) -> bytes:
    size = archive.getinfo(name).file_size
    within(size, MAX_XML_BYTES, "bytes of unpacked XML")
    with archive.open(name) as part:
        return part.read(size + 1)  # bounded, as the archive may lie about the size


def parse(archive: ZipFile, name: str, target: Flow | None = None) -> Any:
    """Feed a part to `target`, or without one, return its root element."""
    content = unpack(archive, name)
    within(content.count(b"<"), MAX_TAGS, "tags")
    try:
        if target is None:
            return fromstring(content, forbid_dtd=True)
        parser = XMLParser(target=target, forbid_dtd=True)
        parser.feed(content)
        return parser.close()
    except DTDForbidden as error:
        raise Refusal("corrupt: its XML has a DTD, whose entities are not expanded") from error


def member(archive: ZipFile, name: str) -> bytes | None:
    """None if the archive lacks it, as it does a picture that is only linked to."""
    return unpack(archive, name) if name in archive.NameToInfo else None


def refuse_if_locked(path: Path) -> None:
    """Office keeps a document that has a password in the container of its older formats."""
    with path.open("rb") as file:
        if file.read(4) == b"\xd0\xcf\x11\xe0" and "EncryptedPackage".encode("utf-16-le") in file.read():
            raise Refusal(ENCRYPTED)


def require_words(flow: Flow) -> str:
    """The text of a document that is more than pictures."""
    text = flow.text()
    if (
        flow.has_pictures
        and not flow.losses.ocr
        and len(WORD.findall(text[:10_000])) < _MIN_WORDS_BESIDE_PICTURES
    ):
        raise Refusal(
            "scanned: it has pictures and next to no text; check again with --ocr, or ask for the original"
        )
    return text


class OfficeFlow(Flow):
    def __init__(self, archive: ZipFile, losses: Losses) -> None:
        super().__init__(losses)
        self.archive = archive
        self.style = ""
        """The style that is being defined."""
        self.parents: dict[str, str] = {}
        self.formats: dict[str, Format] = defaultdict(dict)

    def styled(self, style: str) -> Format:
        return inherited(style, self.formats, self.parents)


def inherited(style: Any, formats: Mapping[Any, Format], parents: Mapping[Any, Any]) -> Format:
    """What a style sets, with those that it is based on."""
    found: Format = {}
    for _ in range(_MAX_STYLE_DEPTH):
        found = formats.get(style, {}) | found
        if style not in parents:
            break
        style = parents[style]
    return found
