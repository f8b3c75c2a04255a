"""From judged candidates to passages that share no word of the text."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from retold.reuse.alignment.candidates import Candidates
from retold.reuse.alignment.joint import Joint
from retold.reuse.alignment.matching import IN_PHRASE, profile
from retold.reuse.alignment.merging import Piece, merge

# A piece with less than this share of its text to itself is another account of what is already explained.
_LEAST_NEW = 0.5
# An exact copy of this many words is reported whatever the model says, which has seen no case so short.
_SURE_RUN = 20


def select(candidates: Candidates, scores: NDArray[np.float32], threshold: float) -> list[Piece]:
    """Summaries have the first claim on the text, and then the longest passages."""
    joint, pieces, summaries = candidates.joint, [], []
    for number in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= threshold)]:
        ends, score = candidates.spans[number].tolist(), float(scores[number])
        if candidates.summaries[number]:
            summaries.append(Piece(ends, score, summary=True))
        else:
            verbatim = np.array_equal(joint.hashes[ends[0] : ends[1]], joint.hashes[ends[2] : ends[3]])
            pieces.append(Piece(ends, score, verbatim))
    pieces += [
        Piece(run, 1.0, verbatim=True) for run in candidates.runs.tolist() if run[1] - run[0] >= _SURE_RUN
    ]
    pieces = _disjoint(pieces, joint)
    if len(pieces) > 1:
        pieces = merge(pieces, _unshared(joint))
        pieces.sort(key=lambda piece: piece.ends[2] - piece.ends[3])
    return sorted(_disjoint(summaries + pieces, joint), key=lambda piece: piece.ends[2])


def _disjoint(pieces: list[Piece], joint: Joint) -> list[Piece]:
    """Each piece in turn keeps the longest stretch of its text that no earlier one has."""
    taken, kept = np.zeros(len(joint.hashes), np.bool_), []
    for piece in pieces:
        start, stop = piece.ends[2:]
        if taken[start:stop].any():
            fences = np.flatnonzero(np.pad(taken[start:stop], 1, constant_values=True)) + start
            widest = np.diff(fences).argmax()
            first, last = int(fences[widest]), int(fences[widest + 1]) - 1
            if last - first <= _LEAST_NEW * (stop - start):
                continue
            start, stop = first, last
        taken[start:stop] = True
        kept.append(replace(piece, ends=[*piece.ends[:2], start, stop]))
    return kept


def _unshared(joint: Joint) -> NDArray[np.int64]:
    _, split, size = joint.limits.tolist()
    source, text = profile(joint, 0, split, 0, 0, split, size), profile(joint, split, size, 0, 0, 0, split)
    return np.concatenate([[0], source[IN_PHRASE] == 0, text[IN_PHRASE] == 0]).cumsum()
