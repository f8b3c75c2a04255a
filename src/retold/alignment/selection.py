"""Choosing, from scored candidates and exact copies, passages that do not overlap in the text."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from retold.alignment.candidates import Candidates
from retold.alignment.indexed_pair import IndexedPair
from retold.alignment.matching import IN_PHRASE, match_features
from retold.alignment.merging import Piece, merge

# A piece is dropped as a duplicate if earlier ones leave it less than this share of its text.
_LEAST_NEW = 0.2
# A candidate with this share of the threshold may extend a passage, though it cannot be one alone.
_SUPPORT = 0.25
# The model has seen no case as short as a sentence, so exact copies are scored by their length: 1 from
# about 60 words. Letters are counted, so that a formula or a row of figures must be longer.
_CERTAIN_LETTERS = 280


def select(candidates: Candidates, scores: NDArray[np.float32], threshold: float) -> list[Piece]:
    """The passages to report, in order. Where they overlap in the text, a summary wins, and then the longest."""
    pair, pieces, summaries = candidates.pair, [], []
    copies, copied = _copies(candidates, threshold), np.zeros(len(pair.hashes), np.bool_)
    for copy in copies:
        copied[copy.ends[2] : copy.ends[3]] = True
    for number in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= _SUPPORT * threshold)]:
        ends, score = candidates.spans[number].tolist(), float(scores[number])
        if copied[ends[2] : ends[3]].all():
            continue  # the copies say the same, with exact ends
        if not candidates.summaries[number]:
            pieces.append(Piece(ends, score))
        elif score >= threshold:
            summaries.append(Piece(ends, score, summary=True))
    pieces = _disjoint(pieces + copies, pair)
    if len(pieces) > 1:
        pieces = merge(pieces, _unshared(pair))
    pieces = [piece for piece in pieces if piece.score >= threshold]
    pieces.sort(key=lambda piece: piece.ends[2] - piece.ends[3])
    return sorted(_disjoint(summaries + pieces, pair), key=lambda piece: piece.ends[2])


def _copies(candidates: Candidates, threshold: float) -> list[Piece]:
    """The exact copies that are long enough to reach the threshold."""
    letters = np.diff(candidates.pair.letters[candidates.runs[:, :2]]).ravel()
    scored = zip(candidates.runs.tolist(), np.minimum(1, letters / _CERTAIN_LETTERS).tolist(), strict=True)
    return [Piece(run, score, verbatim=True) for run, score in scored if score >= threshold]


def _disjoint(pieces: list[Piece], pair: IndexedPair) -> list[Piece]:
    """Each piece in turn keeps the longest stretch of its text that no earlier one has."""
    taken, kept = np.zeros(len(pair.hashes), np.bool_), []
    for piece in pieces:
        start, stop = piece.ends[2:]
        if taken[start:stop].any():
            taken_at = np.flatnonzero(np.pad(taken[start:stop], 1, constant_values=True)) + start
            widest = np.diff(taken_at).argmax()
            first, last = int(taken_at[widest]), int(taken_at[widest + 1]) - 1
            if last - first <= _LEAST_NEW * (stop - start):
                continue
            shifts = (first - start, last - stop) if piece.verbatim else (0, 0)
            piece = replace(piece, ends=[piece.ends[0] + shifts[0], piece.ends[1] + shifts[1], first, last])
        taken[piece.ends[2] : piece.ends[3]] = True
        kept.append(piece)
    return kept


def _unshared(pair: IndexedPair) -> NDArray[np.int64]:
    """The running count of words that lie in no phrase of the other document."""
    _, split, size = pair.limits.tolist()
    source, text = (
        match_features(pair, 0, split, 0, 0, split, size),
        match_features(pair, split, size, 0, 0, 0, split),
    )
    return np.concatenate([[0], source[IN_PHRASE] == 0, text[IN_PHRASE] == 0]).cumsum()
