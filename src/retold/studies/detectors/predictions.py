"""Reads the predictions of a detector that was run elsewhere."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.files.tables import read_rows
from retold.pan.annotations import DETECTED, TRUTH, read_annotation
from retold.pan.cases import Case, Span
from retold.pan.pairs import Pair

SPAN_FIELDS = ("start", "end", "source_start", "source_end")
# The value above which each column predicts the label 1.
_THRESHOLDS = {"score": 0.0, "probability": 0.5}


def read_scores(path: Path, ids: Sequence[str]) -> NDArray[np.float64]:
    """A score for each id, above 0 for the label 1. The file may hold other ids too."""
    found: dict[str, float] = {}
    columns = set()
    for line, row in read_rows(path, ["id"], _THRESHOLDS):
        where, item = f"{path}, line {line}", str(row["id"]).strip().casefold()
        if len(given := [name for name in _THRESHOLDS if name in row]) != 1:
            raise RetoldError(f"{where}: needs either a `score` or a `probability`")
        (column,) = given
        value = _number(row[column], f"{where}: its {column}")
        if column == "probability" and not 0 <= value <= 1:
            raise RetoldError(f"{where}: a probability lies between 0 and 1, and {value} does not")
        if found.setdefault(item, value - _THRESHOLDS[column]) != value - _THRESHOLDS[column]:
            raise RetoldError(f"{where}: {item} already has another {column}")
        columns.add(column)
    if missing := [item for item in ids if item not in found]:
        raise RetoldError(
            f"{path}: lacks {len(missing):,} of the {len(ids):,} items, such as {missing[0]}. "
            "`snakemake items` lists those of each dataset and task"
        )
    scores = np.array([found[item] for item in ids])
    if columns == {"score"} and 0 <= scores.min() < scores.max() <= 1:
        raise RetoldError(
            f"{path}: every `score` lies between 0 and 1, but a score above 0 predicts the label 1. "
            "For probabilities or labels, name the column `probability`"
        )
    return scores


def read_detections(path: Path, pairs: Sequence[Pair]) -> list[list[Case]]:
    """Each pair's detections, from a folder of PAN's XML files or a table with a row for each detection."""
    numbers = {(pair.name.casefold(), pair.source_name.casefold()): n for n, pair in enumerate(pairs)}
    found: list[list[Case]] = [[] for _ in pairs]

    def add(name: str, source: str, offsets: Sequence[Any], where: str) -> None:
        if (number := numbers.get((name.strip().casefold(), source.strip().casefold()))) is None:
            raise RetoldError(f"{where}: {name} and {source or 'no source'} are not a pair of this corpus")
        found[number].append(detection(pairs[number], offsets, where))

    if not path.is_dir():
        for line, row in read_rows(path, ["document", "source", *SPAN_FIELDS]):
            offsets = [row[field] for field in SPAN_FIELDS]
            add(str(row["document"]), str(row["source"]), offsets, f"{path}, line {line}")
        return found
    if not (files := sorted(path.rglob("[!.]*.[xX][mM][lL]"))):
        raise RetoldError(f"{path}: no XML files")
    for file in files:
        for case in read_annotation(file, DETECTED + TRUTH).cases:
            passage, source = case.passage, case.source or Span("", 0, 0)
            add(
                passage.document,
                source.document,
                [passage.start, passage.end, source.start, source.end],
                str(file),
            )
    return found


def detection(pair: Pair, offsets: Any, where: str) -> Case:
    """From the four `SPAN_FIELDS`. As PAN's scorer does, this lets a span run past the end of its text."""
    values = [str(each).strip().removesuffix(".0") for each in np.ravel(np.array(offsets, dtype=object))]
    if len(values) != 4 or not all(map(str.isdecimal, values)):
        raise RetoldError(f"{where}: a detection is four whole numbers from 0 up, {', '.join(SPAN_FIELDS)}")
    start, end, source_start, source_end = map(int, values)
    if start > end or source_start > source_end:
        raise RetoldError(
            f"{where}: a detection in {pair.name} ends before it starts; give ends, not lengths"
        )
    return Case(Span(pair.name, start, end), Span(pair.source_name, source_start, source_end))


def _number(value: Any, what: str) -> float:
    """A decimal comma counts as a point."""
    try:
        number = float(value.replace(",", ".").replace("−", "-") if isinstance(value, str) else value)
    except (TypeError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        raise RetoldError(f"{what} must be a number, not {value!r}")
    return number
