"""From judged candidates to passages that share no word of the text."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from retold.alignment.candidates import Candidates
from retold.alignment.joint import Joint
from retold.alignment.matching import IN_PHRASE, profile
from retold.alignment.merging import Piece, merge

# A piece with less than this share of its text to itself is another account of what is already explained.
_LEAST_NEW = 0.2
# A candidate with this share of the threshold may extend a passage, though it cannot be one alone.
_SUPPORT = 0.25
# The model has seen no case as short as a sentence, so exact copies are scored by their length: 1 from
# about 60 words. Letters are counted, so that a formula or a row of figures must be longer.
_CERTAIN_LETTERS = 280


def select(candidates: Candidates, scores: NDArray[np.float32], threshold: float) -> list[Piece]:
    """Summaries have the first claim on the text, and then the longest passages."""
    joint, pieces, summaries = candidates.joint, [], []
    copies, copied = _copies(candidates, threshold), np.zeros(len(joint.hashes), np.bool_)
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
    pieces = _disjoint(pieces + copies, joint)
    if len(pieces) > 1:
        pieces = merge(pieces, _unshared(joint))
    pieces = [piece for piece in pieces if piece.score >= threshold]
    pieces.sort(key=lambda piece: piece.ends[2] - piece.ends[3])
    return sorted(_disjoint(summaries + pieces, joint), key=lambda piece: piece.ends[2])


def _copies(candidates: Candidates, threshold: float) -> list[Piece]:
    letters = np.diff(candidates.joint.letters[candidates.runs[:, :2]]).ravel()
    scored = zip(candidates.runs.tolist(), np.minimum(1, letters / _CERTAIN_LETTERS).tolist(), strict=True)
    return [Piece(run, score, verbatim=True) for run, score in scored if score >= threshold]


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
            shifts = (first - start, last - stop) if piece.verbatim else (0, 0)
            piece = replace(piece, ends=[piece.ends[0] + shifts[0], piece.ends[1] + shifts[1], first, last])
        taken[piece.ends[2] : piece.ends[3]] = True
        kept.append(piece)
    return kept


def _unshared(joint: Joint) -> NDArray[np.int64]:
    _, split, size = joint.limits.tolist()
    source, text = profile(joint, 0, split, 0, 0, split, size), profile(joint, split, size, 0, 0, 0, split)
    return np.concatenate([[0], source[IN_PHRASE] == 0, text[IN_PHRASE] == 0]).cumsum()
