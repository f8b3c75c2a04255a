"""Putting the pieces of one passage together. What lies between them is kept as a gap, and never counts."""

from collections.abc import Iterable
from functools import reduce
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from retold.alignment.merging import Piece, blocks
from retold.search.candidates import SLIGHT_GAP, Candidate, held
from retold.text.spans import runs

_WIDEST_GAP, _NEAR, _SLACK, _SHORTEST_BLOCK = 2500, 350, 100, 1200  # characters
_LEAST_FILLED = 0.45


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
        elif each.stop - last.stop > SLIGHT_GAP:
            gaps = tuple((max(first, last.stop), stop) for first, stop in each.gaps if stop > last.stop)
            result.append(each._replace(first=last.stop, gaps=gaps))
    return result


def in_blocks(passages: list[Candidate], starts: NDArray[np.int64]) -> list[Candidate]:
    """Joined passages that fill a stretch of both texts, in whatever order, become one: it was shuffled."""
    result = []
    for _, same_source in groupby(passages, lambda each: each.source):
        left = list(same_source)
        pieces = [
            Piece((e.source_start, e.source_end, starts[e.first], starts[e.stop - 1]), 1.0) for e in left
        ]
        for block in blocks(pieces, lambda start, stop, _: stop - start > _WIDEST_GAP):
            (start, _, first, _), (_, end, _, last) = (
                np.min(ends := [p.ends for p in block], 0),
                np.max(ends, 0),
            )
            inside = [each for each in left if first <= starts[each.first] <= last]
            if (
                len(inside) > 1
                and last - first >= _SHORTEST_BLOCK
                and 0.5 <= (end - start) / (last - first) <= 2
            ):
                whole = reduce(_union, inside)._replace(source_start=int(start), source_end=int(end))
                if not whole.is_copy and whole.words >= _LEAST_FILLED * (whole.stop - whole.first):
                    left = sorted([whole, *(each for each in left if each not in inside)])
        result += left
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
    if other.first - one.stop > SLIGHT_GAP:
        gaps.add((one.stop, other.first))
    elif gaps and other.first < one.stop:
        gaps = {(first + start, first + end) for start, end in runs(~held((one, other), first, stop))}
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
