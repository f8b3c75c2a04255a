"""The files that a check reads and writes, kept apart."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from retold.checking.findings import Findings, NotChecked
from retold.cli.common import complain
from retold.errors import RetoldError
from retold.files.failures import reported
from retold.files.folders import find_files
from retold.files.writing import check_output
from retold.outputs import csv_file, json_file, pan_xml, texts
from retold.outputs.page import html_file
from retold.outputs.terms import printable

# Folders first, as a file may be asked for inside one.
WRITERS: dict[str, Callable[[Findings, Path], None]] = {
    "pan_xml": pan_xml.write_pan_xml,
    "text": texts.write_texts,
    "json": json_file.write_json,
    "csv": csv_file.write_csv,
    "html": html_file.write_html,
}

_FOLDERS = ("pan_xml", "text")
_EARLIER = "an output of an earlier `retold check`; move it out of the folder"
_OPENINGS = {
    "json": re.escape(json_file.OPENING),
    "csv": re.escape(csv_file.OPENING),
    "html": re.escape(html_file.OPENING),
    "pan_xml": re.escape(pan_xml.OPENING)
    + rf'"[^"]*"(?: />|>\s*<feature name="(?:detected-plagiarism|{pan_xml.NOT_CHECKED})")',
}
_OPENING = re.compile("|".join(f"(?P<{kind}>{opening})" for kind, opening in _OPENINGS.items()).encode())
_OPENING_BYTES = 4096


def prepare(
    documents: Sequence[Path],
    sources: Sequence[Path] | None,
    ignored: Sequence[Path],
    outputs: Mapping[str, Path],
) -> tuple[list[Path], list[Path] | None, list[NotChecked]]:
    """The documents and the sources to read, and the earlier outputs among them. Refuses unsafe outputs.

    An earlier output is listed as not checked, unless this run replaces it: so no document can slip
    through by looking like one.
    """
    places = [os.path.realpath(path) for path in outputs.values()]
    if len(set(places)) < len(places):
        raise RetoldError("two outputs were given the same path")
    kind_of, inputs, left_out = _recogniser(), [*documents, *find_files(ignored)], []

    def sift(given: Sequence[Path], role: Literal["document", "source"]) -> list[Path]:
        found, named = find_files(given), set(given)
        kinds = {path: kind_of(path) for path in found}
        earlier = {path for path, kind in kinds.items() if kind and not (kind == "text" and path in named)}
        inputs.extend(path for path in found if path not in earlier)
        if not earlier:
            return list(given)
        kept = []
        for path in found:
            if path in earlier:
                if {os.path.realpath(path), os.path.realpath(path.parent)}.isdisjoint(places):
                    left_out.append(NotChecked(str(path), _EARLIER, role))
            elif path in named or os.path.exists(path):  # noqa: PTH110 (never raises)
                kept.append(path)
            else:  # if it were named to the check as a source, that would be a bad call
                left_out.append(NotChecked(str(path), "a link that leads nowhere", role))
        if not kept:
            raise RetoldError(f"{given[0]}: no {role}s, only outputs of an earlier check")
        return kept

    files, searched = sift(documents, "document"), None if sources is None else sift(sources, "source")
    folders = [outputs[kind].resolve() for kind in _FOLDERS if kind in outputs]
    for kind, path in outputs.items():
        with reported(path):
            if kind in _FOLDERS:
                _check_folder(path, inputs, kind_of)
            elif path.parent.exists() or path.parent.resolve() not in folders:
                _check_file(path, kind, inputs, kind_of)
    return files, searched, left_out


def write(findings: Findings, outputs: Mapping[str, Path]) -> list[Path]:
    """Those that were written. One that fails is named, and does not cost the others."""
    written = []
    for kind, path in outputs.items():
        try:
            WRITERS[kind](findings, path)
            written.append(path)
        except RetoldError as error:
            complain(printable(str(error)))
    return written


def _recogniser() -> Callable[[Path], str | None]:
    """From a file to the kind of output that it is, if it is one."""
    exported = cache(lambda folder: {each["text"] for each in texts.exported(folder)})

    def kind_of(path: Path) -> str | None:
        try:
            if not path.is_file():
                return None
            with path.open("rb") as file:
                opening = _OPENING.match(file.read(_OPENING_BYTES))
        except OSError:
            return None
        return opening.lastgroup if opening else "text" if path.name in exported(path.parent) else None

    return kind_of


def _check_file(path: Path, kind: str, inputs: Sequence[Path], kind_of: Callable[[Path], str | None]) -> None:
    """In `retold check --html *.html`, the first document is taken for the output."""
    check_output(path, inputs)
    expected = kind != "html" and path.suffix.lower() == f".{kind}"
    if path.is_file() and path.stat().st_size and not expected and kind_of(path) != kind:
        raise RetoldError(
            f"{path}: exists and is not an earlier --{kind} output, so it will not be overwritten"
        )
    _check_writable(path)


def _check_folder(path: Path, inputs: Sequence[Path], kind_of: Callable[[Path], str | None]) -> None:
    nearest = _check_writable(path)
    if not nearest.is_dir():
        raise RetoldError(f"{nearest}: is not a folder")
    real = path.resolve()
    if any(Path(os.path.realpath(each)).is_relative_to(real) for each in inputs):
        raise RetoldError(f"{path}: holds an input; give a new or empty folder")
    if any(each.is_file() and not kind_of(each) for each in path.rglob("[!.]*")):
        raise RetoldError(f"{path}: holds files that are not outputs of a check; give a new or empty folder")


def _check_writable(path: Path) -> Path:
    """Returns the path, or the nearest folder above it that exists."""
    nearest = next(each for each in (path, *path.parents) if each.exists())
    if not os.access(nearest, os.W_OK):
        raise RetoldError(f"{path}: cannot be written")
    return nearest
