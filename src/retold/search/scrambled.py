"""Passages whose words were shuffled from end to end, which the aligner takes in pieces or not at all.

Each side in turn moves to the stretch whose words the other side has more often than chance would have it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.alignment.aligner import Passage
from retold.alignment.matching import best_stretch
from retold.alignment.model import shipped_model
from retold.alignment.reading import read
from retold.search.wording import telling_words

_FEWEST_WORDS, _MOST_WORDS = 30, 1500

_KEPT = 0.65  # of a passage's words
_RAREST = 2e-5
_HIGHEST_EVIDENCE = 1.5  # of one word, so that a few shared names prove nothing
_TURNS = 4
_LEAST_EVIDENCE = 12.0
_FEWEST_SHARED, _LEAST_SHARED = 20, 0.55


class _Side(NamedTuple):
    stems: NDArray[np.intp]
    rates: NDArray[np.float32]
    """How common each word is in English."""


def scrambled(text: str, source: str, around: tuple[int, int], in_source: tuple[int, int]) -> Passage | None:
    """The passage at these offsets, if its two sides are made of much the same words."""
    readings = read(text), read(source)
    stems = np.unique(np.concatenate([each.words.stems for each in readings]), return_inverse=True)[1]
    lexicon, split = shipped_model().lexicon, len(readings[0].words)
    sides = [
        _Side(part, lexicon.rates_of(each.words).clip(min=_RAREST))
        for part, each in zip((stems[:split], stems[split:]), readings, strict=True)
    ]
    spans = [readings[0].word_range(*around), readings[1].word_range(*in_source)]
    for turn in range(2 * _TURNS):
        own, other = turn % 2, 1 - turn % 2
        lead = 40 if turn < 4 else 0  # without one, each side would hold the other where it is
        scores = _evidence(
            sides[own], sides[other], max(0, spans[other][0] - lead), spans[other][1] + lead, len(stems)
        )
        first, stop, evidence = best_stretch(scores, len(scores))
        spans[own] = first, stop
        if stop - first > _MOST_WORDS or (
            turn > 1 and (stop - first < _FEWEST_WORDS or evidence < _LEAST_EVIDENCE)
        ):
            return None
    here, there = readings[0].characters(*spans[0]), readings[1].characters(*spans[1])
    count, share = telling_words(text[slice(*here)], source[slice(*there)])
    return Passage(*here, *there, share) if count >= _FEWEST_SHARED and share >= _LEAST_SHARED else None


def _evidence(own: _Side, other: _Side, first: int, stop: int, size: int) -> NDArray[np.float32]:
    """For each word, the log ratio of "taken from the other's span" to "in it by chance or by topic"."""
    span = other.stems[first:stop]
    inside = np.bincount(span, minlength=size)
    topical = (np.bincount(other.stems, minlength=size) - inside) / (len(other.stems) - len(span) + 200)
    chance = -np.expm1(-np.maximum(own.rates, topical[own.stems]) * max(1, len(span)))
    found = np.log(1 - _KEPT + _KEPT / chance).clip(max=_HIGHEST_EVIDENCE)
    return np.where(inside[own.stems] > 0, found, np.log(1 - _KEPT)).astype(np.float32)
