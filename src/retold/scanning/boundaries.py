"""Boundaries: the edges between sentences at which a document's style or subject changes."""

from itertools import pairwise

import numpy as np

from retold.scanning.cohesion import Positions
from retold.scanning.language import TOKEN_FEATURES
from retold.scanning.profile import Matrix, Profile

_FEATURE_WINDOWS = (1, 50, 200)
_COHESION_WINDOWS = (20, 60, 200, 600)
FEATURES = 2 * TOKEN_FEATURES * len(_FEATURE_WINDOWS) + 10 * len(_COHESION_WINDOWS) + 5

FINE, COARSE = -2.0, 0.0
"""The least logit of a boundary, for a fine and a coarse division of a document."""
_BLOCK_TOKENS = 500


def boundary_features(document: Profile) -> Matrix:
    """A row of features for each edge between sentences, both ends of the document included."""
    places = np.arange(len(document) + 1)
    columns = []
    for tokens in _FEATURE_WINDOWS:
        left, right = (document.features(side(places, tokens)) for side in (document.before, document.after))
        columns += [left + right, np.abs(left - right)]
    for tokens in _COHESION_WINDOWS:
        before, after = document.before(places, tokens), document.after(places, tokens)
        across = document.near(before, after) + document.near(after, before)
        around = np.pad(across, ((2, 2), (0, 0)), "edge")
        whole = before[0], after[1]
        fits = [document.elsewhere(side, whole) for side in (before, after)]
        columns += [across - across.mean(0), across - (around[1:-3] + around[3:-1]) / 2]
        columns += [across - (around[:-4] + around[4:]) / 2, np.abs(fits[0] - fits[1])]
        columns.append(np.minimum(*fits) - fits[0].mean(0))
    sizes = [document.size(side(places, n)) for side in (document.before, document.after) for n in (1, 600)]
    sizes.append(np.full(len(places), min(document.edges[-1], 50_000)))
    return np.hstack([*columns, np.log1p(sizes).T], dtype=np.float32)


def cuts(logits: Matrix, least: float) -> Positions:
    """The peaks among the edges' logits that reach `least`, and both ends of the document."""
    peaks = (logits[1:-1] >= least) & (logits[1:-1] > logits[:-2]) & (logits[1:-1] >= logits[2:])
    return np.flatnonzero(np.concatenate([[True], peaks, [True]]))


def fine_cuts(document: Profile, logits: Matrix) -> Positions:
    """The fine cuts, and the likeliest edge of each block, so that a missed boundary cannot spoil much."""
    blocks = document.blocks(_BLOCK_TOKENS)
    likeliest = [start + logits[start:end].argmax() for start, end in pairwise(blocks)]
    return np.union1d(cuts(logits, FINE), likeliest)
