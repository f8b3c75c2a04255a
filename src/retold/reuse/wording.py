"""How closely a passage follows its source's wording."""

from typing import Literal

import numpy as np

from retold.text.words import shingles, words

Wording = Literal["verbatim", "light", "heavy"]

_VERBATIM, _LIGHT = 0.9, 0.45


def kept_share(passage: str, source: str) -> float:
    """Of the passage's pairs of neighbouring words, those that the source has too."""
    ours, theirs = (shingles(words(text).hashes, 2) for text in (passage, source))
    return float(np.isin(ours, theirs).mean()) if len(ours) else 1.0


def wording(passage: str, source: str) -> Wording:
    kept = kept_share(passage, source)
    return "verbatim" if kept >= _VERBATIM else "light" if kept >= _LIGHT else "heavy"
