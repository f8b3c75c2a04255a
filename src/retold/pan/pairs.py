"""PAN's text alignment task on disk: the list of pairs, and folders of true and detected cases."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePath

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.pan.annotations import DETECTED, TRUTH, read_annotation
from retold.pan.cases import Case

_SEPARATORS = str.maketrans(",;\t", "   ")


@dataclass(frozen=True)
class Pair:
    """Two documents by file name, their texts, and the true cases between them if these are known."""

    name: str
    source_name: str
    text: str
    source: str
    cases: Sequence[Case] = ()
    group: str = ""
    """The corpus's own grouping: the folder of the pair's annotation."""


@dataclass(frozen=True)
class Outcome:
    """What is true of a pair, or of one suspicious document, and what was detected there."""

    cases: Sequence[Case]
    detections: Sequence[Case]
    group: str = ""


def annotation_name(name: str, source_name: str) -> str:
    """The name that PAN gives to a pair's XML file."""
    return f"{PurePath(name).stem}-{PurePath(source_name).stem}.xml"


def read_pair_names(path: Path) -> list[tuple[str, str]]:
    """The suspicious and the source file name on each line, without repeats."""
    pairs: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        names = _names(line)
        if not names:
            continue
        if len(names) != 2:
            raise RetoldError(
                f"{path}, line {number}: expected a suspicious and a source file name, found {line[:200]!r} "
                "(put a name with spaces in double quotes)"
            )
        pair, output = (names[0], names[1]), annotation_name(*names)
        if pairs.setdefault(output, pair) != pair:
            raise RetoldError(f"{path}, line {number}: this pair and an earlier one would share {output}")
    if not pairs:
        raise RetoldError(f"{path}: no pairs")
    return list(pairs.values())


def _names(line: str) -> list[str]:
    """Split at spaces, as PAN does, or at a spreadsheet's separator."""
    for separator in "\t;, ":
        try:
            cells = next(csv.reader([line.strip()], delimiter=separator, skipinitialspace=True), [])
        except csv.Error:
            return [line]
        names = [cell.strip() for cell in cells if cell.translate(_SEPARATORS).strip()]
        if len(names) == 2:
            break
    return names


def read_pairs(folder: Path, truth: Path | None = None) -> list[Pair]:
    """A corpus with `pairs`, `susp/` and `src/`. Its annotations are below `truth`, or else below it."""
    truth = truth or folder
    annotations, text_of, pairs = _annotation_files(truth), cache(read_text), []
    for name, source_name in read_pair_names(folder / "pairs"):
        file_name = annotation_name(name, source_name)
        if file_name.lower() not in annotations:
            raise RetoldError(f"{truth}: {file_name} is missing")
        path = annotations[file_name.lower()]
        texts = text_of(folder / "susp" / name), text_of(folder / "src" / source_name)
        pairs.append(Pair(name, source_name, *texts, read_annotation(path).cases, _group(path, truth)))
    return pairs


def read_outcomes(truth: Path, detections: Path) -> list[Outcome]:
    """One outcome for each file of truth, and one for the detections that belong to none.

    A detection belongs to the file of truth that is named after its pair, or after its document.
    """
    true_files, detected_files = _annotation_files(truth), _annotation_files(detections)
    detected = defaultdict(list)
    for file_name, path in detected_files.items():
        # Some systems mark their detections with the name that the truth uses.
        for case in read_annotation(path, DETECTED + TRUTH).cases:
            document = case.passage.document
            of_pair = annotation_name(document, case.source.document if case.source else "")
            homes = (file_name, of_pair.lower(), f"{PurePath(document).stem}.xml".lower())
            detected[next((home for home in homes if home in true_files), None)].append(case)
    outcomes = [
        Outcome(read_annotation(path).cases, detected[name], _group(path, truth))
        for name, path in true_files.items()
    ]
    return [*outcomes, Outcome([], detected[None])] if detected[None] else outcomes


def _group(path: Path, root: Path) -> str:
    return "/".join(path.relative_to(root).parts[:-1])


def _annotation_files(folder: Path) -> dict[str, Path]:
    """The XML files at any depth, by lowercase name. Hidden files, which archivers leave, are not read."""
    if not folder.is_dir():
        raise RetoldError(f"{folder}: no such folder")
    files: dict[str, Path] = {}
    for path in sorted(folder.rglob("[!.]*.[xX][mM][lL]")):
        if (earlier := files.setdefault(path.name.lower(), path)) != path:
            raise RetoldError(f"{path}: {earlier} has the same name; give the folder of one corpus or run")
    if not files:
        raise RetoldError(f"{folder}: no XML files")
    return files
