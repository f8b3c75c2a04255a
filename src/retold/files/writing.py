"""The files that the commands read and write."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.files.documents import has_markup, read_document
from retold.files.failures import reported
from retold.files.limits import Refusal
from retold.files.plain import read_text
from retold.files.readers.text import require_text

_BYTES_PER_CHARACTER = 4


def read_prose(path: Path, most_characters: int) -> str:
    """As a check reads a document, but plain text may be empty, a pipe, or have any extension."""
    too_long = RetoldError(f"{path}: too long: the limit is {most_characters:,} characters")
    with reported(path):
        if not has_markup(path) and path.stat().st_size > _BYTES_PER_CHARACTER * (most_characters + 1):
            raise too_long
    try:
        text = read_document(path) if has_markup(path) else require_text(read_text(path))
    except Refusal as refusal:
        raise RetoldError(f"{path}: {refusal}") from refusal
    if len(text) > most_characters:
        raise too_long
    return text


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Before any work is done. Links count as the files that they lead to."""
    with reported(path):
        if path.is_dir() or not path.parent.is_dir():
            raise RetoldError(f"{path}: {'is a folder' if path.is_dir() else 'its folder does not exist'}")
        if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
            raise RetoldError(f"{path}: is an input, and will not be overwritten")


def check_replaceable(path: Path) -> None:
    """In `retold scan --json *.txt`, the first document is taken for the output."""
    with reported(path):
        if path.suffix.lower() != ".json" and path.is_file():
            with path.open("rb") as file:
                if file.read(1) not in b"{":
                    raise RetoldError(f"{path}: exists and is not JSON, so it will not be overwritten")


def write_json(path: Path, content: Any) -> None:
    with reported(path):
        path.write_text(json.dumps(content, indent=2) + "\n", "utf-8")
