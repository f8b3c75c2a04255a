"""A researcher's own material: pairs in CSV or JSON Lines, and a folder of text."""

import csv
import io
import json
import logging
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.files.plain import read_text

_SIDES = ("original", "rewritten")
_SEPARATORS = ",;\t|"
_TITLE_LINES = 20


log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pair:
    name: str
    original: str
    rewritten: str
    kind: str = ""
    source: str = ""
    """The document that the original was taken from."""
    writer: str = ""
    """Who rewrote it, or any other group whose pairs belong together."""


@dataclass
class Dataset:
    pairs: list[Pair] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many cases could not be used, by cause."""

    def add(self, pair: Pair) -> None:
        for side in ("original", "rewritten"):
            if not any(character.isalnum() for character in getattr(pair, side)):
                return self.skip(pair.name, "empty segment", f"the {side} text has no words")
        return self.pairs.append(pair)

    def skip(self, name: str, cause: str, detail: str) -> None:
        log.warning("skipped %s: %s (%s)", name, cause, detail)
        self.skipped[cause] += 1


def read_pairs(path: Path) -> Dataset:
    """Read the fields `original`, `rewritten` and, if there is one, `group`. Others are ignored."""
    text = read_text(path)
    rows = _json_rows if path.suffix.lower() in (".jsonl", ".ndjson", ".json") else _csv_rows
    dataset = Dataset()
    for line, row in rows(text, path):
        fields = {_field(key): value for key, value in row.items()}
        if missing := [side for side in _SIDES if side not in fields]:
            raise RetoldError(f"{path}, line {line}: has no field `{missing[0]}`")
        original, rewritten = ("" if fields[side] is None else fields[side] for side in _SIDES)
        if not isinstance(original, str) or not isinstance(rewritten, str):
            raise RetoldError(f"{path}, line {line}: `original` and `rewritten` must be text")
        group = "" if fields.get("group") is None else str(fields["group"]).strip().casefold()
        dataset.add(Pair(f"{path.name}, line {line}", original.strip(), rewritten.strip(), writer=group))
    return dataset


def text_files(folder: Path) -> list[Path]:
    """Every `.txt` file below a folder, but for hidden ones."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() == ".txt" and path.is_file())
    return sorted(p for p in found if not any(part[0] == "." for part in p.relative_to(folder).parts))


def _field(name: str) -> str:
    return name.strip().casefold()


def _json_rows(text: str, path: Path) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise RetoldError(f"{path}, line {number}: not one JSON object a line ({error.msg})") from error
        if not isinstance(row, dict):
            raise RetoldError(f"{path}, line {number}: not one JSON object a line")
        yield number, row


def _csv_rows(text: str, path: Path) -> Iterator[tuple[int, Mapping[str, Any]]]:
    csv.field_size_limit(sys.maxsize)
    lines = io.StringIO(text, newline="").readlines()
    above, separator = _find_header(lines, path)
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        header = [_field(name) for name in next(reader)]
        if repeated := [name for name in (*_SIDES, "group") if header.count(name) > 1]:
            raise RetoldError(f"{path}: has two columns named `{repeated[0]}`")
        while not header[-1]:
            header.pop()
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise csv.Error(f"more cells than columns; put text that holds {separator!r} in quotes")
            if any(cell.strip() for cell in cells) and [_field(c) for c in cells[: len(header)]] != header:
                yield above + reader.line_num, dict.fromkeys(header) | dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise RetoldError(f"{path}, line {above + reader.line_num}: broken CSV ({error})") from error


def _find_header(lines: list[str], path: Path) -> tuple[int, str]:
    """The header is the first line that names both columns, and what parts them is the separator."""
    for index, line in enumerate(lines[:_TITLE_LINES]):
        for separator in _SEPARATORS:
            names = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if set(_SIDES) <= {_field(name) for name in names}:
                return index, separator
    raise RetoldError(f"{path}: no header line with the columns `original` and `rewritten`")
