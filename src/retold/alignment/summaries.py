"""Summaries: short passages that draw on all parts of a source, which is then reported whole."""

import numpy as np
from numpy.typing import NDArray

from retold.alignment import evidence
from retold.alignment.indexed_pair import IndexedPair, Spans
from retold.alignment.matching import MATCH_FEATURES, best_stretch, likelihoods, match_features
from retold.learning.network import Matrix

_LONGEST_SOURCE = 5000
_FEWEST_WORDS = 25
# A summary is much shorter than its source, and stands out from a text that is about something else.
_LARGEST_SHARE = 0.5
# A long source has most common words, so each word must earn this much for a summary to reach it.
_WORD_PENALTY = 0.15
_LEAST_LIKELIHOOD = 5.0
_SURE = 0.5

FEATURES = evidence.FEATURES + MATCH_FEATURES + 7


def find_summary(pair: IndexedPair) -> Spans:
    """The stretch of the text that the source as a whole explains best, if it could be a summary."""
    _, split, size = pair.limits.tolist()
    if split <= _LONGEST_SOURCE:
        scores = np.empty(size - split, np.float32)
        likelihoods(pair, split, size, 0, split, scores)
        scores -= _WORD_PENALTY
        start, stop, likelihood = best_stretch(scores, len(scores))
        short = _FEWEST_WORDS <= stop - start <= _LARGEST_SHARE * min(split, size - split)
        if short and likelihood >= _LEAST_LIKELIHOOD:
            return np.array([[0, split, split + start, split + stop]])
    return np.empty((0, 4), np.int64)


def describe(
    pair: IndexedPair, span: Spans, row: Matrix, others: Spans, scores: NDArray[np.float32]
) -> Matrix:
    """A candidate summary's features: its own `row`, and how far the `others`, with their `scores`, cover it."""
    _, split, start, stop = span.tolist()
    shares = (np.minimum(others[:, 3], stop) - np.maximum(others[:, 2], start)).clip(0) / (stop - start)
    meeting, sure = shares > 0, scores >= _SURE
    best = others[(shares * scores).argmax(), :2].tolist() if meeting.any() else (0, 1)
    sources = others[meeting, :2]
    context = [
        (shares * scores).max(initial=0),
        scores[meeting].max(initial=0),
        shares[sure].max(initial=0),
        np.log1p(meeting.sum()),
        np.log1p((sure & ~meeting).sum()),
        np.log((np.ptp(sources) if meeting.any() else split) / (stop - start)),
        (best[1] - best[0]) / split,
    ]
    against_best = match_features(pair, start, stop, start, stop, *best).mean(axis=1)
    return np.concatenate([row, against_best, context], dtype=np.float32)[None]
