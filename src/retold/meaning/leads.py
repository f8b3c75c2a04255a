"""Which of a window's nearest places are worth the encoder's time, and the regions that those make up.

A window that is near to many places shares their topic. One that is near to a single place, as its neighbours
are to that place's neighbours, may have come from it.
"""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.nearest import KEPT, Hits

FEATURES = 19
LEADS = 6
"""How many of a window's places can be leads."""

_NEAR = 1200  # characters, in either text, between leads of one region
_LONGEST = 20_000  # characters of a region


class Lead(NamedTuple):
    """Characters of a document, and of a source."""

    start: int
    end: int
    source: int
    source_start: int
    source_end: int
    chance: float
    """The filter's, for its best hit."""


def describe(hits: Hits, windows: NDArray[np.int64], foreign: NDArray[np.bool_]) -> Matrix:
    """By window and rank. The hits are one document's, and `windows` has each window's start and end in it.

    A `foreign` window is in another language than the sources, and is less near to its own source.
    """
    cosines, sources, spans = hits.cosines[:, :LEADS], hits.sources[:, :LEADS], hits.spans[:, :LEADS]
    ours = np.diff(windows) + 1
    columns: list[Any] = [
        cosines,
        np.arange(LEADS),
        np.log(hits.searched + 1),
        np.log(ours),
        np.log((np.diff(spans)[..., 0] + 1) / ours),
    ]
    columns += [
        rivals(hits, np.arange(LEADS) == np.arange(KEPT)[:, None, None])[..., each] for each in range(3)
    ]
    columns.append((hits.sources >= 0).sum(axis=1, keepdims=True))
    columns += [foreign[:, None], foreign.mean()]
    numbers = np.arange(len(windows))
    for shift in (-2, -1, 1, 2):
        other = np.clip(numbers + shift, 0, len(windows) - 1)
        exists = ((other == numbers + shift) & (np.abs(windows[other, 0] - windows[:, 0]) < _NEAR))[:, None]
        same = (hits.sources[other, None] == sources[..., None]) & (
            np.abs(hits.spans[other, None, :, 0] - spans[..., :1]) < _NEAR
        )
        cosine = (hits.cosines[other, None] * same).max(axis=2)
        columns += [
            np.where(exists, cosine, -0.1),
            exists * (cosine > 0) * (cosine - hits.cosines[other, 3:4]),
        ]
    return np.stack(np.broadcast_arrays(*columns), axis=2, dtype=np.float32)


def rivals(hits: Hits, own: NDArray[np.bool_]) -> Matrix:
    """By window and by the last axis of `own`: the best cosine, the mean of the best three, and the lowest.

    `own` says, by rank and window, which hits are not rivals.
    """
    others = np.sort(np.where(own, np.float32(0), hits.cosines.T[..., None]), axis=0)
    lowest = np.broadcast_to(hits.cosines[:, -1:], others[-1].shape)
    return np.stack([others[-1], others[-3:].mean(axis=0), lowest], axis=-1)


def joined(hits: Hits, windows: NDArray[np.int64], chosen: NDArray[np.bool_], chances: Matrix) -> list[Lead]:
    """The chosen hits, by window and rank, joined where they are near each other in both texts. Likeliest first."""
    by_source = defaultdict[int, list[Lead]](list)
    for window, rank in np.argwhere(chosen).tolist():
        (start, end), (low, high) = windows[window].tolist(), hits.spans[window, rank].tolist()
        new = Lead(start, end, int(hits.sources[window, rank]), low, high, float(chances[window, rank]))
        leads = by_source[new.source]
        for number in reversed(range(max(0, len(leads) - LEADS), len(leads))):
            old = leads[number]
            apart = max(
                new.source_start - old.source_end, old.source_start - new.source_end, new.start - old.end
            )
            start, end = min(old.source_start, new.source_start), max(old.source_end, new.source_end)
            if apart < _NEAR and max(new.end - old.start, end - start) < _LONGEST:
                leads[number] = Lead(old.start, new.end, old.source, start, end, max(old.chance, new.chance))
                break
        else:
            leads.append(new)
    return sorted((lead for leads in by_source.values() for lead in leads), key=lambda lead: -lead.chance)
