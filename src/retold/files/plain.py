"""Plain text files, in whatever encoding they were saved."""

from pathlib import Path
from typing import NamedTuple

import chardet

from retold.errors import RetoldError
from retold.files.failures import reported

NOT_TEXT = "not text in any known encoding"

# With the code pages of DOS and mainframes too, the detector misreads a few accents in English.
_IN_USE = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC


class Decoded(NamedTuple):
    text: str
    encoding: str
    confidence: float


def decode(content: bytes) -> Decoded:
    """Raises `UnicodeDecodeError` if the bytes are not text."""
    found = chardet.detect(content, max_bytes=len(content) + 1, encoding_era=_IN_USE, prefer_superset=True)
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
