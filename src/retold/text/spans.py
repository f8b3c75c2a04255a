"""Ranges of characters or words, each a start and an exclusive end."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Span = tuple[int, int]


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that overlap joined into one. Spans that only touch stay apart."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def covered_length(spans: Iterable[Span]) -> int:
    """How many positions lie in at least one of the spans."""
    return sum(end - start for start, end in merge_spans(spans))


def shares_covered(spans: NDArray[np.int64], by: Iterable[Span]) -> NDArray[np.float64]:
    """The share of each span's characters that lie in any of the others."""
    flags = np.zeros(int(spans.max(initial=0)) + 1, np.int32)
    for start, end in by:
        flags[start + 1 : end + 1] = 1
    return np.diff(flags.cumsum()[spans])[:, 0] / np.maximum(np.diff(spans)[:, 0], 1)


def runs(flags: NDArray[np.bool_]) -> list[Span]:
    """The start and the exclusive end of each run of set flags."""
    padded = np.concatenate(([False], flags, [False]))
    edges = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
