"""What a matcher proposes, and how neighbouring proposals become one passage."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.search.query import Query
from retold.text.spans import runs

MOST_SOURCES = 32
"""Once so many are known for a stretch of text, no more are sought."""

_SLIGHT_GAP = 4  # words that a copier may change in a row, and that still count as reused
_WIDEST_GAP, _NEAR, _SLACK, _WORD = 2500, 350, 100, 6  # characters


class Candidate(NamedTuple):
    """Words `first` to `stop` of the document may come from characters `source_start` to `source_end` of a source."""

    source: int
    first: int
    stop: int
    source_start: int
    source_end: int
    confidence: float
    """The matcher's own until the candidate is judged, and then the judge's; from 0 to 1."""
    is_copy: bool = False
    is_certain: bool = False
    """Whether it is beyond chance on any topic, and so needs no judge."""
    gaps: tuple[tuple[int, int], ...] = ()
    """Ranges of words inside it that have no counterpart."""
    beside: tuple[tuple[int, int], ...] = ()
    """If it is what lies between or next to accepted passages, their characters in the source."""

    @property
    def words(self) -> int:
        return self.stop - self.first - sum(stop - first for first, stop in self.gaps)


Matcher = Callable[[Query, list[Candidate]], Iterable[Candidate]]
"""Proposes passages. It is given those that earlier matchers have had accepted, and need not find them again."""


def depth(length: int, candidates: Iterable[Candidate]) -> NDArray[np.int32]:
    """For each word, how many of the candidates hold it."""
    counts = np.zeros(length, np.int32)
    for each in candidates:
        counts[each.first : each.stop] += 1
        for first, stop in each.gaps:
            counts[first:stop] -= 1
    return counts


def remainders(candidate: Candidate, accepted: Iterable[Candidate]) -> list[Candidate]:
    """The parts of a candidate that no accepted passage of its source has, each to be judged on its own.

    So a copy lends no weight to the writer's own words around it.
    """
    inside = [each for each in accepted if each.first < candidate.stop and candidate.first < each.stop]
    if not inside:
        return [candidate]
    free = depth(candidate.stop, [candidate]) > depth(candidate.stop, inside)
    parts = []
    for first, stop in runs(free):
        before, after = (
            [each for each in inside if each.stop == first],
            [each for each in inside if each.first == stop],
        )
        start = before[0].source_end if before else candidate.source_start
        end = after[0].source_start if after else candidate.source_end
        reach = max(0, _WORD * (stop - first) - abs(end - start)) + _NEAR
        start, end = (
            max(candidate.source_start, min(start, end) - reach),
            min(candidate.source_end, max(start, end) + reach),
        )
        if stop - first > _SLIGHT_GAP and start < end:
            beside = tuple((each.source_start, each.source_end) for each in inside)
            parts.append(
                Candidate(candidate.source, first, stop, start, end, candidate.confidence, beside=beside)
            )
    return parts


def joined(candidates: Iterable[Candidate], starts: NDArray[np.int64]) -> list[Candidate]:
    """Candidates of one source that carry on from each other in both texts become one, and none overlap.

    `starts` are the offsets of the document's words.
    """
    result: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: (each.source, each.first, -each.stop)):
        last = result[-1] if result and result[-1].source == each.source else None
        if last and _carries_on(last, each, starts):
            result[-1] = _union(last, each)
        elif not last or last.stop <= each.first:
            result.append(each)
        elif each.stop - last.stop > _SLIGHT_GAP:
            gaps = tuple((max(first, last.stop), stop) for first, stop in each.gaps if stop > last.stop)
            result.append(each._replace(first=last.stop, gaps=gaps))
    return result


def _carries_on(one: Candidate, other: Candidate, starts: NDArray[np.int64]) -> bool:
    """Text between them must have about as much between them in the source, or the writer put it there."""
    there = max(other.source_start - one.source_end, one.source_start - other.source_end)
    if other.first < one.stop:
        return there <= _NEAR
    here = int(starts[other.first] - starts[one.stop])
    if one.is_copy and other.is_copy and other.source_start < one.source_end - _SLACK:
        return False  # moved or repeated
    shorter = min(each.source_end - each.source_start for each in (one, other))
    close = max(here, there) <= min(_WIDEST_GAP, _NEAR + shorter)
    return close and here <= 2 * max(0, there) + _SLACK


def _union(one: Candidate, other: Candidate) -> Candidate:
    first, stop = one.first, max(one.stop, other.stop)
    gaps = {*one.gaps, *other.gaps}
    if other.first - one.stop > _SLIGHT_GAP:
        gaps.add((one.stop, other.first))
    elif gaps and other.first < one.stop:
        gaps = {(start, end) for start, end in runs(depth(stop, (one, other)) == 0) if start >= first}
    return Candidate(
        one.source,
        first,
        stop,
        min(one.source_start, other.source_start),
        max(one.source_end, other.source_end),
        max(one.confidence, other.confidence),
        one.is_copy and other.is_copy,
        gaps=tuple(sorted(gaps)),
    )
