"""The scanner's figures on a set of examples. Intervals resample the documents that the examples came from."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from retold.learning.bootstrap import estimate
from retold.pan.cases import Case, Span
from retold.pan.plagdet import Tally, coverage, overlaps, plagdet_of_sums, score, tally_overlaps
from retold.scanning.marking import characters
from retold.scanning.planting import Example
from retold.scanning.scan import Scan
from retold.studies.evaluation.intervals import mean, ratio
from retold.studies.evaluation.record import Record

Scanned = Sequence[tuple[Example, Scan]]

PLANTED = "planted"
_CURVE = (0.999, 0.99, 0.97, 0.9, 0.8, 0.65, 0.5, 0.35, 0.2, 0.1, 0.05, 0.02, 0.01, 0.003, 0.001, 1e-4, 1e-6)
_TABULATED_PERCENTS = (90, 50, 10, 1)  # thresholds whose points on the curve are also metrics
_LENGTHS = {"short": 1500, "medium": 8000, "long": np.inf}


def measure(scanned: Scanned) -> Record:
    """Detection in each collection that has cases, and false marks in each that has clean examples."""
    collections = defaultdict(list)
    for example, result in scanned:
        collections[example.collection].append((example, result))
    record = Record(details={"curves": {}, "clean": [], "cases": []})
    annotated = {name: part for name, part in collections.items() if any(each.spans for each, _ in part)}
    if planted := [each for name, part in annotated.items() if name.startswith(PLANTED) for each in part]:
        annotated[f"{PLANTED}.all"] = planted
    for name, part in sorted(annotated.items()):
        record.metrics |= {f"cases.{name}.{key}": value for key, value in _detection(part).items()}
        record.details["cases"].append(name)
        if not name.startswith(PLANTED) or part is planted:
            curve = record.details["curves"][name] = [_point(part, threshold) for threshold in _CURVE]
            record.metrics |= {
                f"filter.{name}.at_{percent}_percent.{key}": curve[_CURVE.index(percent / 100)][key]
                for percent in _TABULATED_PERCENTS
                for key in ("kept", "recall")
            }
    for name, part in sorted(collections.items()):
        if clean := [(example, result) for example, result in part if not example.spans]:
            record.metrics |= {f"clean.{name}.{key}": value for key, value in _false_marks(clean).items()}
            record.details["clean"].append(name)
    shares = (record.metrics.get(f"clean.{name}.share", 0.0) for name in record.details["clean"])
    record.metrics["worst_clean_share"] = max(shares, default=0.0)
    return record


def _false_marks(scanned: Scanned) -> dict[str, float]:
    """How much clean text is marked. Documents that could not be judged are left out, as they would lower it."""
    judged = [(example, result) for example, result in scanned if not result.not_judged]
    counts: dict[str, float] = {"documents": len(scanned), "judged": len(judged)}
    if not judged:
        return counts
    groups, marked = [example.group for example, _ in judged], [characters(r.passages) for _, r in judged]
    share = ratio(marked, [result.length for _, result in judged], groups)
    return counts | share.metrics("share") | mean(np.array(marked) > 0, groups).metrics("with_a_mark")


def _detection(scanned: Scanned) -> dict[str, float]:
    """PAN's macro measures without sources. The cases of a document that could not be judged are missed."""
    rows, recalls = [], defaultdict(list)
    for example, result in scanned:
        found, claimed = overlaps(*_cases(example, result))
        rows.append(tally_overlaps(found, claimed))
        for case, hits in found.items():
            length = next(name for name, most in _LENGTHS.items() if len(case.passage) < most)
            for part in (f"by_kind.{case.kind or 'unlabelled'}", f"by_length.{length}"):
                recalls[part].append((coverage(case, hits), example.group))
    groups, sums = [example.group for example, _ in scanned], Tally(*np.array(rows).T)
    figures: dict[str, float] = {
        "documents": len(scanned),
        "cases": sum(row.cases for row in rows),
        "marks": sum(row.detections for row in rows),
    }
    figures |= estimate(plagdet_of_sums, groups, *sums).metrics("plagdet")
    figures |= ratio(sums.covered, sums.cases, groups).metrics("recall")
    figures |= ratio(sums.correct, sums.detections, groups).metrics("precision")
    figures |= estimate(np.divide, groups, sums.hits, sums.cases_hit).metrics("granularity")
    for part, shares in sorted(recalls.items()):
        figures |= mean(*zip(*shares, strict=True)).metrics(f"{part}.recall") | {f"{part}.cases": len(shares)}
    return figures


def _point(scanned: Scanned, threshold: float) -> dict[str, float]:
    """The share of all text that a threshold marks, and the recall of the cases there."""
    cases, marks = [], []
    for number, (example, result) in enumerate(scanned):
        true, detected = _cases(example, result.at(threshold), str(number))
        cases += true
        marks += detected
    kept = sum(len(mark.passage) for mark in marks) / sum(result.length for _, result in scanned)
    return {"threshold": threshold, "kept": kept, "recall": score(cases, marks).macro.recall}


def _cases(example: Example, result: Scan, name: str = "") -> tuple[list[Case], list[Case]]:
    spans = zip(example.spans, example.kinds, strict=True)
    cases = [Case(Span(name, start, end), kind=kind) for (start, end), kind in spans if end > start]
    return cases, [Case(Span(name, mark.start, mark.end)) for mark in result.passages]
