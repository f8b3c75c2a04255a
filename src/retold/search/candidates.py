"""What a matcher proposes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.search.library import WORD_CHARACTERS
from retold.search.query import Query
from retold.text.spans import runs

MOST_SOURCES = 32
"""Once so many are known for a stretch of text, no more are sought."""

SLIGHT_GAP = 4
"""Words that a copier may change in a row, and that still count as reused."""


_MOSTLY_FREE = 0.8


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


Matcher = Callable[[Sequence[Query], Sequence[list[Candidate]]], list[list[Candidate]]]
"""Proposes passages for each document. It is given those that were accepted before, and need not find them again."""


def held(candidates: Iterable[Candidate], first: int, stop: int) -> NDArray[np.bool_]:
    """For each word from `first` to `stop`, whether any of the candidates has it outside its gaps."""
    flags = np.zeros(stop - first, np.bool_)
    for each in candidates:
        edges = [max(0, edge - first) for edge in (each.first, *chain(*each.gaps), each.stop)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            flags[start:end] = True
    return flags


def remainders(candidate: Candidate, accepted: Iterable[Candidate]) -> list[Candidate]:
    """The parts of a candidate that no accepted passage of its source has, each to be judged on its own.

    So a copy lends no weight to the writer's own words around it.
    """
    inside = [each for each in accepted if each.first < candidate.stop and candidate.first < each.stop]
    if not inside:
        return [candidate]
    span = candidate.first, candidate.stop
    free = np.array(runs(held([candidate], *span) & ~held(inside, *span))) + candidate.first
    parts, beside = [], tuple((each.source_start, each.source_end) for each in inside)
    if np.diff(free.reshape(-1, 2)).sum() > _MOSTLY_FREE * candidate.words:
        return [candidate._replace(beside=beside)]  # a few short copies do not cut a shuffled passage to bits
    for first, stop in free.tolist():
        if stop - first > SLIGHT_GAP:
            start, end = _counterpart(candidate, first, stop, inside)
            parts.append(
                Candidate(candidate.source, first, stop, start, end, candidate.confidence, beside=beside)
            )
    return parts


def _counterpart(candidate: Candidate, first: int, stop: int, inside: list[Candidate]) -> tuple[int, int]:
    """Where these words of a candidate should be in the source, given the passages before and after them."""
    if 2 * (stop - first) > candidate.words:
        return candidate.source_start, candidate.source_end
    before = [each.source_end for each in inside if each.stop == first]
    after = [each.source_start for each in inside if each.first == stop]
    start, end = (*before, candidate.source_start)[0], (*after, candidate.source_end)[0]
    length = WORD_CHARACTERS * (stop - first)
    if 0 < end - start <= 3 * length:
        return start, end
    if before:
        return start - 1, max(start, min(candidate.source_end, start + length))
    return min(end, max(candidate.source_start, end - length)), end + 1
