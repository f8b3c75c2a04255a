"""PAN's measures of text alignment.

Potthast, Stein, Barrón-Cedeño and Rosso (2010), "An Evaluation Framework for Plagiarism Detection".
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any, NamedTuple

import numpy as np

from retold.pan.cases import Case, Span
from retold.pan.pairs import Outcome
from retold.text.spans import covered_length

Overlaps = dict[Case, list[Case]]


@dataclass(frozen=True)
class Measures:
    plagdet: float
    precision: float
    recall: float
    granularity: float


@dataclass(frozen=True)
class Scores:
    macro: Measures
    """Each case and each detection weighs the same. This is PAN's official figure."""
    micro: Measures
    """Each character weighs the same."""
    cases: int
    detections: int


class Tally(NamedTuple):
    """The macro measures as sums, which add up over documents and so can be resampled and compared.

    Recall is `covered / cases`, precision `correct / detections` and granularity `hits / cases_hit`.
    """

    covered: float
    cases: int
    correct: float
    detections: int
    hits: int
    cases_hit: int


def tally(outcome: Outcome) -> Tally:
    """The sums for one pair or document. Repeated entries count once."""
    return tally_overlaps(*overlaps(_distinct(outcome.cases), _distinct(outcome.detections)))


def tally_overlaps(found: Overlaps, claimed: Overlaps) -> Tally:
    """The sums for what `overlaps` gives."""
    covered, correct = (fsum(coverage(*each) for each in side.items()) for side in (found, claimed))
    hits = [len(each) for each in found.values() if each]
    return Tally(covered, len(found), correct, len(claimed), sum(hits), len(hits))


def plagdet(precision: Any, recall: Any, granularity: Any) -> Any:
    """F1, discounted for cases that are detected in pieces. Takes numbers or arrays, and fails on 0 / 0."""
    return 2 * precision * recall / (precision + recall) / np.log2(1 + granularity)


def plagdet_of_sums(*sums: Any) -> Any:
    """Plagdet from the six fields of a `Tally`, which may be arrays: the statistic for a bootstrap."""
    recall, precision, granularity = (sums[index] / sums[index + 1] for index in (0, 2, 4))
    return plagdet(precision, recall, granularity)


def score(cases: Iterable[Case], detections: Iterable[Case]) -> Scores:
    """PAN's measures. Sources count wherever both the case and the detection have one. Repeated entries count once."""
    found, claimed = overlaps(_distinct(cases), _distinct(detections))
    sums = tally_overlaps(found, claimed)
    granularity = sums.hits / sums.cases_hit if sums.cases_hit else 1.0
    if not found or not claimed:
        agreement = float(not found and not claimed)
        measures = _measures(agreement, agreement, granularity)
        return Scores(measures, measures, len(found), len(claimed))
    correct = _characters(_common(case, hit) for case, hits in found.items() for hit in hits)
    return Scores(
        _measures(sums.correct / sums.detections, sums.covered / sums.cases, granularity),
        _measures(correct / _characters(claimed), correct / _characters(found), granularity),
        len(found),
        len(claimed),
    )


def overlaps(cases: Sequence[Case], detections: Sequence[Case]) -> tuple[Overlaps, Overlaps]:
    """The detections of each case, and the cases of each detection."""
    found: Overlaps = {case: [] for case in cases}
    claimed: Overlaps = {detection: [] for detection in detections}
    for case, detection in _meeting_in_passage(found, claimed):
        if case.source is None or detection.source is None or _intersection(case.source, detection.source):
            found[case].append(detection)
            claimed[detection].append(case)
    return found, claimed


def coverage(case: Case, overlapping: Iterable[Case]) -> float:
    """The share of a case's characters, on both sides together, that lie in those that overlap it."""
    return _characters(_common(case, other) for other in overlapping) / _characters([case])


def _distinct(cases: Iterable[Case]) -> list[Case]:
    return list(dict.fromkeys(Case(case.passage, case.source) for case in cases if len(case.passage)))


def _meeting_in_passage(cases: Iterable[Case], detections: Iterable[Case]) -> Iterator[tuple[Case, Case]]:
    """A sweep along each document, so that only passages that are open together are compared."""
    entries = [(0, case) for case in cases] + [(1, detection) for detection in detections]
    entries.sort(key=lambda entry: (entry[1].passage.document, entry[1].passage.start))
    open_now: list[list[Case]] = [[], []]
    for side, entry in entries:
        others = [other for other in open_now[1 - side] if _intersection(other.passage, entry.passage)]
        open_now[1 - side] = others
        open_now[side].append(entry)
        yield from ((other, entry) if side else (entry, other) for other in others)


def _intersection(one: Span, other: Span) -> Span | None:
    start, end = max(one.start, other.start), min(one.end, other.end)
    return Span(one.document, start, end) if one.document == other.document and start < end else None


def _common(one: Case, other: Case) -> Case:
    passage = _intersection(one.passage, other.passage)
    assert passage is not None
    if one.source is None or other.source is None:
        return Case(passage)
    return Case(passage, _intersection(one.source, other.source))


def _characters(cases: Iterable[Case]) -> int:
    """Characters in the union of the passages, plus those in the union of the sources."""
    ranges = defaultdict(list)
    for case in cases:
        for side, span in enumerate((case.passage, case.source)):
            if span is not None:
                ranges[side, span.document].append((span.start, span.end))
    return sum(map(covered_length, ranges.values()))


def _measures(precision: float, recall: float, granularity: float) -> Measures:
    overall = float(plagdet(precision, recall, granularity)) if precision + recall else 0.0
    return Measures(overall, precision, recall, granularity)
