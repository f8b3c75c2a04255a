"""Plain text files, in whatever encoding they were saved."""

from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from retold.errors import RetoldError
from retold.files.failures import reported

NOT_TEXT = "not text in any known encoding"


class Decoded(NamedTuple):
    text: str
    encoding: str
    confidence: float


def decode(content: bytes) -> Decoded:
    """Raises `UnicodeDecodeError` if the bytes are not text."""
    # Most files are UTF-8, and the detector takes longer than all the rest of reading them. UTF-16 and ISO-2022 can
    # be valid as UTF-8 too, but they have these two bytes.
    if b"\0" not in content and b"\x1b" not in content:
        with suppress(UnicodeDecodeError):
            return Decoded(content.removeprefix(BOM_UTF8).decode(), "utf-8", 1.0)
    import chardet

    # With the code pages of DOS and mainframes too, the detector misreads a few accents in English.
    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    found = chardet.detect(content, max_bytes=len(content) + 1, encoding_era=in_use, prefer_superset=True)
    encoding = found["encoding"] or "utf-8"
    return Decoded(content.decode(encoding), encoding, found["confidence"])


def read_text(path: Path) -> str:
    """The file's characters after any byte order mark, with line ends untouched, as PAN counts offsets."""
    with reported(path):
        content = path.read_bytes()
    try:
        return decode(content).text
    except UnicodeDecodeError as error:
        raise RetoldError(f"{path}: {NOT_TEXT}; save it as UTF-8 ({error})") from error
