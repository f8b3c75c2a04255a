"""How closely a passage follows its source's wording."""

from typing import Literal

import numpy as np

from retold.text.words import shingles, words

Wording = Literal["verbatim", "light", "heavy"]

_VERBATIM, _LIGHT = 0.96, 0.6


def wording(passage: str, source: str) -> Wording:
    """By the share of the passage's pairs of neighbouring words that the source has too."""
    ours, theirs = (shingles(words(text).hashes, 2) for text in (passage, source))
    kept = np.isin(ours, theirs).mean() if len(ours) else 1.0
    return "verbatim" if kept >= _VERBATIM else "light" if kept >= _LIGHT else "heavy"
