"""Plain text files, in whatever encoding they were saved."""

from pathlib import Path

import chardet

from retold.errors import RetoldError
from retold.files.failures import reported

# Left to guess among all code pages, the detector takes a few accents in English for Greek or Baltic.
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS = [*_UNICODE, "cp1252", "cp1251"]


def read_text(path: Path) -> str:
    """The file's characters after any byte order mark, with line ends untouched, as PAN counts offsets."""
    with reported(path):
        content = path.read_bytes()
    try:
        found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
        return content.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise RetoldError(f"{path}: not text in Unicode, Windows-1252 or Windows-1251 ({error})") from error
