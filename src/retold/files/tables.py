"""Rows with named columns, from CSV as any spreadsheet saves it, or from JSON Lines."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.files.plain import read_text

_SEPARATORS = ",;\t|"
_TITLE_LINES = 20
_LONGEST_CELL = 2**31 - 1  # the most that Windows takes


def read_rows(
    path: Path, required: Sequence[str], optional: Iterable[str] = ()
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row's line number, and its values by `column_name`. Empty rows are skipped."""
    text, needed = read_text(path), [column_name(name) for name in required]
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        rows = _json_rows(text, path)
    else:
        rows = _csv_rows(text, path, needed, [column_name(name) for name in optional])
    for line, row in rows:
        fields = {column_name(key): value for key, value in row.items()}
        if missing := [name for name in needed if name not in fields]:
            raise RetoldError(f"{path}, line {line}: has no field `{missing[0]}`")
        yield line, fields


def column_name(name: str) -> str:
    return name.strip().casefold()


def _json_rows(text: str, path: Path) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise RetoldError(f"{path}, line {number}: not one JSON object a line ({error.msg})") from error
        except (RecursionError, ValueError) as error:
            raise RetoldError(f"{path}, line {number}: nested too deeply, or a number is too long") from error
        if not isinstance(row, dict):
            raise RetoldError(f"{path}, line {number}: not one JSON object a line")
        yield number, row


def _csv_rows(
    text: str, path: Path, required: list[str], optional: list[str]
) -> Iterator[tuple[int, Mapping[str, Any]]]:
    csv.field_size_limit(_LONGEST_CELL)
    lines = io.StringIO(text, newline="").readlines()
    above, separator = _find_header(lines, path, required)
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        header = [column_name(name) for name in next(reader)]
        if repeated := [name for name in required + optional if header.count(name) > 1]:
            raise RetoldError(f"{path}: has two columns named `{repeated[0]}`")
        while not header[-1]:
            header.pop()
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise csv.Error(f"more cells than columns; put text that holds {separator!r} in quotes")
            if (
                any(cell.strip() for cell in cells)
                and [column_name(c) for c in cells[: len(header)]] != header
            ):
                yield above + reader.line_num, dict.fromkeys(header) | dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise RetoldError(f"{path}, line {above + reader.line_num}: broken CSV ({error})") from error


def _find_header(lines: list[str], path: Path, required: list[str]) -> tuple[int, str]:
    """The header is the first line that names the required columns, and what parts them is the separator."""
    for index, line in enumerate(lines[:_TITLE_LINES]):
        for separator in _SEPARATORS:
            names = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if set(required) <= {column_name(name) for name in names}:
                return index, separator
    listed = " and ".join(f"`{name}`" for name in required)
    raise RetoldError(f"{path}: no header line with the column{'s' * (len(required) > 1)} {listed}")
