"""Any document as text, or the reason why it cannot be checked."""

import os
import re
import stat
from bisect import bisect_right
from codecs import BOM_UTF8
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from retold.errors import RetoldError
from retold.files import limits
from retold.files.extraction.losses import Losses
from retold.files.extraction.marks import Placed, placed
from retold.files.failures import cause_of, reported
from retold.files.limits import EMPTY, Refusal, within
from retold.files.plain import read_text
from retold.files.readers.text import require_text
from retold.parallel.workers import Died, Limits, OutOfTime, isolated

_COMPRESSED = ("docx", "odt", "pdf", "pptx", "epub")
# The module whose `extract` reads a format, imported when first needed, and the largest file that it takes.
_FORMATS = {
    **dict.fromkeys(["", ".txt", ".text"], ("text", limits.MAX_TEXT_BYTES)),
    **dict.fromkeys([".md", ".markdown"], ("markdown", limits.MAX_MARKDOWN_BYTES)),
    **dict.fromkeys([".html", ".htm", ".xhtml"], ("html", limits.MAX_TEXT_BYTES)),
    **{f".{name}": (name, limits.MAX_FILE_BYTES) for name in _COMPRESSED},
    **{f".{name}": (name, limits.MAX_TEXT_BYTES) for name in ("doc", "rtf", "ipynb")},
    ".tex": ("tex", limits.MAX_TEX_BYTES),
}
# Word opens any of these under another's extension, so people save them so.
_WORD_SIGNATURES = {b"PK\x03\x04": "docx", b"\xd0\xcf\x11\xe0": "doc", b"{\\rtf": "rtf", b"<": "html"}
_UNKNOWN = (
    "unknown format: Retold reads text, Markdown, HTML, DOCX, DOC, RTF, ODT, PDF, PPTX, EPUB, TeX "
    "and Jupyter notebooks"
)
_PAGES = "unknown format: open it in Apple's Pages or at icloud.com, and export it as Word (File > Export To > Word)"
_ADVICE = "save it in another format"
_WORD = re.compile(r"[^\W_\u115f\u1160\u3164\uffa0]")  # Hangul's blank fillers are letters to Unicode
_BYTES_PER_CHARACTER = 4


@dataclass(frozen=True)
class Document:
    """A file as a check sees it. Later stages take this, and do not go back to the file."""

    path: str
    """As the user named it. Within one check, it identifies the document."""
    text: str
    """What all offsets index."""
    pages: tuple[int, ...] = ()
    """The offset at which each page or slide starts, from 0. Empty if the format has no pages."""
    warnings: tuple[str, ...] = ()
    """Sentences for a teacher, each naming what was not read or was left out, and where."""
    notes: tuple[tuple[int, int, int], ...] = ()
    """For each footnote mark, where it stood and the start and end of its note. A citation's note is empty."""

    def page_at(self, offset: int) -> int | None:
        """The number of the page or slide, from 1. A footnote, which follows the body, is on that of its mark."""
        place = next((mark for mark, start, end in self.notes if start <= offset < end), offset)
        return bisect_right(self.pages, place) or None

    @classmethod
    def read(cls, path: Path, *, ocr: bool = False) -> "Document":
        """Raises a `RetoldError` that names the file and the cause, if it cannot be checked.

        With `ocr`, scanned pages and pictures of text are read too, which needs the extra of that name.
        """
        if ocr:
            require_ocr()
        try:
            (text, pages, notes), warnings = _extract(path, ocr)
            within(len(text), limits.MAX_CHARACTERS, "characters")
            if not _WORD.search(text):
                raise Refusal(". ".join([EMPTY, " ".join(warnings)]).removesuffix(". "))
        except Refusal as refusal:
            raise RetoldError(f"{path}: {refusal}") from refusal
        except OSError as error:
            raise RetoldError(f"{path}: {cause_of(error)}") from error
        return cls(str(path), text, pages, warnings, notes)


def require_ocr() -> None:
    """Raise a `RetoldError` that says what to install, unless pictures of text can be read."""
    if not (find_spec("rapidocr") and find_spec("onnxruntime")):
        raise RetoldError("reading scanned pages needs the extra 'ocr': install Retold again as \".[ocr]\"")


def read_document(path: Path) -> str:
    """A file's text. That of a plain text file is untouched, and other formats lose their markup."""
    return Document.read(path).text


def read_prose(path: Path, most_characters: int) -> str:
    """As `read_document`, with a limit on length. Plain text may also be empty, a pipe, or have any extension."""
    too_long = RetoldError(f"{path}: too long: the limit is {most_characters:,} characters")
    with reported(path):
        if path.is_dir() and not _has_markup(path):  # Windows would only deny access
            raise RetoldError(f"{path}: Is a directory")
        if not _has_markup(path) and path.stat().st_size > _BYTES_PER_CHARACTER * (most_characters + 1):
            raise too_long
    try:
        text = read_document(path) if _has_markup(path) else require_text(read_text(path))
    except Refusal as refusal:
        raise RetoldError(f"{path}: {refusal}") from refusal
    if len(text) > most_characters:
        raise too_long
    return text


def _has_markup(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix == ".pages" or _FORMATS.get(suffix, _FORMATS[""])[0] != "text"


def _extract(path: Path, ocr: bool) -> tuple[Placed, tuple[str, ...]]:
    """The text, and the warnings."""
    status = path.stat()
    if path.name.lower().endswith((".pages", ".pages.zip")):
        raise Refusal(_PAGES)
    if stat.S_ISDIR(status.st_mode):
        os.scandir(path).close()  # raises the reason why `find_files` could not walk it
    if not stat.S_ISREG(status.st_mode):
        raise Refusal("not a regular file")
    if path.suffix.lower() not in _FORMATS:
        raise Refusal(_UNKNOWN)
    if not status.st_size:
        raise Refusal(EMPTY)
    name, most = _FORMATS[path.suffix.lower()]
    within(status.st_size, most, "bytes")
    if name == "text":
        return _parse(name, ocr, path)
    with path.open("rb") as file:  # also so that no parser takes a lack of permission for damage
        start = file.read(64).removeprefix(BOM_UTF8).lstrip()
    if name in ("docx", "doc", "rtf"):
        name = next(
            (kind for signature, kind in _WORD_SIGNATURES.items() if start.startswith(signature)), name
        )
        within(status.st_size, _FORMATS[f".{name}"][1], "bytes")
    return _parse_apart(name, ocr, path, status.st_size)


def _parse_apart(name: str, ocr: bool, path: Path, size: int) -> tuple[Placed, tuple[str, ...]]:
    """In another process, so that a file which crashes its parser or exhausts time or memory costs only itself."""
    rate = limits.SECONDS_PER_COMPRESSED_MEGABYTE if name in _COMPRESSED else limits.SECONDS_PER_MEGABYTE
    seconds = min(limits.LEAST_SECONDS + rate * size // limits.MEGABYTE, limits.MAX_SECONDS)
    allowed = Limits(seconds + limits.OCR_SECONDS * ocr, limits.MAX_MEMORY + limits.OCR_MEMORY * ocr)
    try:
        return isolated(partial(_parse, name, ocr), path, allowed)
    except OutOfTime as error:
        raise Refusal(f"too large: reading it takes over {allowed.seconds:,} seconds; {_ADVICE}") from error
    except MemoryError as error:
        megabytes = allowed.memory // limits.MEGABYTE
        raise Refusal(f"too large: reading it takes over {megabytes:,} MB of memory; {_ADVICE}") from error
    except Died as error:
        raise Refusal(
            f"crashed: the {name.upper()} parser stopped twice, on damage or for lack of memory; {_ADVICE}"
        ) from error


def _parse(name: str, ocr: bool, path: Path) -> tuple[Placed, tuple[str, ...]]:
    losses = Losses(ocr)
    extract = import_module(f"retold.files.readers.{name}").extract
    try:
        text = extract(path, losses)
        return Placed(text) if name == "text" else placed(text), losses.warnings()
    except RecursionError as error:
        raise Refusal("too large: its parts are nested too deeply") from error
    except Refusal as refusal:
        raise refusal if path.suffix else Refusal(_UNKNOWN) from None
    except Exception as error:  # on damaged input, parsers raise far more kinds than they document
        if isinstance(error, MemoryError) or (name == "text" and isinstance(error, OSError)):
            raise
        raise Refusal(f"corrupt: not a readable {name.upper()} file") from error
