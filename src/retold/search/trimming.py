"""Cutting from a passage's ends the text that nothing on the other side accounts for.

The aligner aims at a case's true ends, and so guesses beyond the last match. In a check, each such word
would count against its writer.
"""

import numpy as np
from numpy.typing import NDArray

from retold.alignment.aligner import Passage
from retold.alignment.model import shipped_model
from retold.alignment.reading import Reading, read
from retold.text.words import shingles

_RUN = 6  # words in a row that are surely shared
_FEWEST_WORDS = 8
_LEAST_SHARED = 0.2
_COMMON = 1e-3


def trimmed(passage: Passage, text: str, source: str) -> Passage:
    sides = read(text[passage.start : passage.end]), read(source[passage.source_start : passage.source_end])
    runs = [shingles(side.words.hashes, _RUN) for side in sides]
    shared = [np.isin(runs[0], runs[1]), np.isin(runs[1], runs[0])]
    if not shared[0].any():
        return passage
    copied = [np.convolve(each, np.ones(_RUN)) > 0 for each in shared]
    here, there = (
        _kept(sides[own], copied[own], sides[1 - own].words.stems[~copied[1 - own]]) for own in (0, 1)
    )
    ends = [passage.start + end for end in here] + [passage.source_start + end for end in there]
    return Passage(ends[0], ends[1], ends[2], ends[3], passage.score)


def _kept(side: Reading, copied: NDArray[np.bool_], others: NDArray[np.uint64]) -> tuple[int, int]:
    """`others` are the stems that the other side has outside the shared runs."""
    telling = shipped_model().lexicon.rates_of(side.words) < _COMMON
    matched = telling & np.isin(side.words.stems, others)

    def is_idle(end: slice) -> bool:
        return len(telling[end]) >= _FEWEST_WORDS and matched[end].sum() < _LEAST_SHARED * telling[end].sum()

    first, last = np.flatnonzero(copied)[[0, -1]].tolist()
    start, end = side.characters(first, last + 1)
    return start if is_idle(slice(first)) else 0, end if is_idle(slice(last + 1, None)) else len(side.text)
