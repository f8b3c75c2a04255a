"""What the judge is told of a chain of sentences.

Two honest texts on one subject have sentences that mean much the same. They seldom have several in the same
order and of the same lengths, each much nearer to its counterpart than to the sentences around that, and nearer
than to any other source.
"""

from typing import Any

import numpy as np

from retold.learning.network import Matrix
from retold.meaning.chains import Chain
from retold.meaning.encoding.transformer import unit_rows
from retold.meaning.leads import rivals
from retold.meaning.nearest import SAME_PLACE
from retold.meaning.regions import Region, weights

FEATURES = 58
ANY_LANGUAGE = 27
"""So many of the features, from the first, do not depend on the two texts being in one language."""


def describe(region: Region, chain: Chain) -> Matrix:
    rows, columns = chain.T
    ours, theirs = region.ours.lengths, region.theirs.lengths
    weight = weights(region.ours)[rows] + 1e-3
    share = weight / weight.sum()
    steps = np.diff(columns) if len(chain) > 1 else np.full(1, -9)
    used, own = np.unique(columns, return_inverse=True)
    # Each counterpart's length against that of all the sentences that follow it.
    ratios = np.log((np.bincount(own, ours[rows]) + 3) / (theirs[used] + 3))[own]
    ratio = ratios @ share
    features = [
        np.log(weight.sum()),
        np.log(ours[rows].sum() + 1),
        np.log(len(used)),
        ours[rows].sum() / max(1, ours[rows[0] : rows[-1] + 1].sum()),
        theirs[used].sum() / max(1, theirs[used[0] : used[-1] + 1].sum()),
        np.mean(steps == 1),
        np.log1p(np.sum(steps == 1)),
        np.mean(steps == 0),
        np.mean(steps < 0),
        abs(ratio),
        np.abs(ratios - ratio) @ share,
        np.log(min(len(region.theirs), 16)),
    ]
    features += _as_wholes(region, chain)
    for number, matrix in enumerate(region.alike):
        along = matrix[rows, columns]
        rest = matrix.copy()
        rest[rows, columns] = 0
        mean, least = along @ share, 0.5 if number == 0 else 0.15
        features += [
            mean,
            np.max(along * weight),
            np.sqrt((along - mean) ** 2 @ share),
            np.log(0.1 + np.maximum(along - least, 0) @ weight),
            rest[rows].max(axis=1) @ share,
            rest[:, columns].max(axis=0) @ share,
            rest[rows][:, used].sum() / max(1, len(rows) * (len(used) - 1)),
        ]
        if number == 0:
            features += [np.log(0.1 + np.maximum(along - 0.75, 0) @ weight), np.median(along), along.min()]
    return np.array([*features, *_against_rivals(region, chain)], np.float32)


def _as_wholes(region: Region, chain: Chain) -> list[Any]:
    """How alike the two sides are when it matters less where their sentences end: whole, and by halves."""
    rows, columns = chain.T
    ours, theirs = (
        region.vectors[0][rows[0] : rows[-1] + 1],
        region.vectors[1][columns.min() : columns.max() + 1],
    )
    halves = unit_rows(_halves(ours)) @ unit_rows(_halves(theirs)).T
    whole, their_whole = unit_rows(ours.sum(axis=0)), unit_rows(theirs.sum(axis=0))
    around, their_around = (
        unit_rows(np.round(every.sum(axis=0) - own.sum(axis=0), 3))
        for every, own in zip(region.vectors, (ours, theirs), strict=True)
    )
    crossed = (halves[0, 1] + halves[1, 0]) / 2
    return [
        whole @ their_whole,
        halves.trace() / 2 - crossed,
        halves.diagonal().min(),
        around @ their_whole,
        whole @ their_around,
    ]


def _halves(vectors: Matrix) -> Matrix:
    """The sums of the first and of the second half of the rows, by their lengths. The middle row is shared."""
    lengths = np.linalg.norm(vectors, axis=1) + 1e-6
    first = np.clip((lengths.sum() / 2 - (lengths.cumsum() - lengths)) / lengths, 0, 1)
    return np.stack([first, 1 - first]) @ vectors


def _against_rivals(region: Region, chain: Chain) -> list[float]:
    """How near the chain's windows are to its place in the source, and to other places."""
    hits, windows = region.query.hits, region.query.windows
    start, end = region.ours.spans[chain[0, 0], 0], region.ours.spans[chain[-1, 0], 1]
    low, high = region.theirs.spans[chain[:, 1].min(), 0], region.theirs.spans[chain[:, 1].max(), 1]
    first = min(int(windows[:, 1].searchsorted(start, "right")), len(windows) - 1)
    near = slice(first, max(first + 1, int(windows[:, 0].searchsorted(end))))
    inside = (np.minimum(windows[near, 1], end) - np.maximum(windows[near, 0], start)) / np.diff(
        windows[near]
    )[:, 0]
    share = np.maximum(inside, 0.01) ** 2
    share /= share.sum()
    hits = hits.part(near)
    own = (
        (hits.sources == region.source)
        & (hits.spans[..., 1] > low - SAME_PLACE)
        & (hits.spans[..., 0] < high + SAME_PLACE)
    )
    cosines, others = (hits.cosines * own).max(axis=1), rivals(hits, own.T[..., None])[:, 0]
    return [
        cosines @ share,
        *(share @ others),
        (cosines - others[:, 1]).max(),
        own[:, 0] @ share,
        region.query.foreign[near] @ share,
        (hits.sources >= 0).sum(axis=1) @ share,
        np.log(hits.searched + 1),
        np.log(region.gain(chain)),
    ]
