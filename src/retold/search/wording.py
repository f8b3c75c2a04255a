"""How closely a passage follows its source's wording."""

from itertools import pairwise
from typing import Literal

from retold.text.words import words

Wording = Literal["verbatim", "light", "heavy"]

_VERBATIM, _LIGHT = 0.96, 0.6


def wording(passage: str, source: str) -> Wording:
    """By the share of the passage's pairs of neighbouring words that the source has too."""
    ours, theirs = (list(pairwise(words(text).hashes.tolist())) for text in (passage, source))
    kept = sum(map(set(theirs).__contains__, ours)) / len(ours) if ours else 1.0
    return "verbatim" if kept >= _VERBATIM else "light" if kept >= _LIGHT else "heavy"
