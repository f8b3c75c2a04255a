"""The files that scanning reads and writes."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from retold.assess.scan import MOST_CHARACTERS, TOO_LONG
from retold.errors import RetoldError
from retold.formats.failures import reported
from retold.formats.plain import read_text

_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)


def read_document(path: Path) -> str:
    with reported(path):
        if path.stat().st_size <= _MOST_BYTES and len(text := read_text(path)) <= MOST_CHARACTERS:
            return text
    raise RetoldError(f"{path}: {TOO_LONG}")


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
