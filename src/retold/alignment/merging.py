"""Merging pieces that lie close together in both documents into one passage."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retold.alignment.indexed_pair import SOURCE, TEXT

# Two stretches are close if this many words lie between them at most, plus a share of the shorter one.
_GAP_WORDS, _GAP_SHARE, _WIDEST_GAP = 50, 0.3, 150


@dataclass(frozen=True)
class Piece:
    """A scored match between a span of the source and a span of the text."""

    ends: Sequence[int]
    """Source start, source stop, text start and text stop, in words."""
    score: float
    verbatim: bool = False
    summary: bool = False


IsWide = Callable[[int, int, int], bool]
"""Given where a gap starts and stops, and the length of the shorter stretch beside it."""


def merge(pieces: list[Piece], unshared: NDArray[np.int64]) -> list[Piece]:
    """One piece for each block, but that exact copies join only in order.

    `unshared` is the running count of words that lie in no phrase of the other document. Only those widen a gap.
    """

    def is_wide(start: int, stop: int, shorter: int) -> bool:
        return bool(unshared[stop] - unshared[start] > min(_WIDEST_GAP, _GAP_WORDS + _GAP_SHARE * shorter))

    merged: list[Piece] = []
    for block in blocks(pieces, is_wide):
        merged += map(_bounding_piece, _in_order(block) if all(each.verbatim for each in block) else [block])
    return merged


def blocks(pieces: list[Piece], is_wide: IsWide) -> Iterator[list[Piece]]:
    """Groups that have no wide gap in either document, in whatever order their sentences were put.

    This is the recursive X-Y cut of Nagy and Seth (1984), "Hierarchical Representation of Optically
    Scanned Documents", with the two documents as its axes.
    """
    pending = [pieces] if pieces else []
    while pending:
        group = pending.pop()
        parts = _cut(group, SOURCE, is_wide)
        if len(parts) == 1:
            parts = _cut(group, TEXT, is_wide)
        if len(parts) > 1:
            pending += parts
        else:
            yield parts[0]


def _cut(pieces: list[Piece], side: int, is_wide: IsWide) -> list[list[Piece]]:
    """Split pieces at the wide gaps of one document."""
    ordered = sorted(pieces, key=lambda piece: piece.ends[2 * side])
    runs: list[tuple[int, int, int]] = []
    for number, piece in enumerate(ordered):
        first, (start, stop) = number, piece.ends[2 * side : 2 * side + 2]
        while runs:
            earlier, earlier_start, earlier_stop = runs[-1]
            shorter = min(stop - start, earlier_stop - earlier_start)
            if is_wide(earlier_stop, start, shorter):
                break
            first, start, stop = earlier, earlier_start, max(stop, earlier_stop)
            runs.pop()
        runs.append((first, start, stop))
    firsts = [run[0] for run in runs]
    return [ordered[first:stop] for first, stop in zip(firsts, [*firsts[1:], None], strict=True)]


def _in_order(pieces: list[Piece]) -> list[list[Piece]]:
    """Exact copies join only where one carries on from the last: each moved or repeated one stays apart."""
    chains: list[list[Piece]] = []
    for piece in pieces:
        if chains:
            last = chains[-1][-1].ends
            if 0 <= piece.ends[0] - last[1] <= _GAP_WORDS and piece.ends[2] - last[3] <= _GAP_WORDS:
                chains[-1].append(piece)
                continue
        chains.append([piece])
    return chains


def _bounding_piece(pieces: list[Piece]) -> Piece:
    columns = zip(*(piece.ends for piece in pieces), strict=True)
    ends = [extreme(column) for extreme, column in zip((min, max, min, max), columns, strict=True)]
    return Piece(ends, max(piece.score for piece in pieces))
