"""How closely a passage follows its source's wording."""

from typing import Literal

import numpy as np

from retold.alignment.model import shipped_model
from retold.text.words import shingles, words

Wording = Literal["verbatim", "light", "heavy"]

_VERBATIM, _LIGHT = 0.96, 0.6


def kept_share(passage: str, source: str) -> float:
    """Of the passage's pairs of neighbouring words, those that the source has too."""
    ours, theirs = (shingles(words(text).hashes, 2) for text in (passage, source))
    return float(np.isin(ours, theirs).mean()) if len(ours) else 1.0


def telling_words(passage: str, source: str) -> tuple[int, float]:
    """Of the stems that chance would seldom put in a text so long: how many both have, and what share that is."""
    found, lexicon = (words(passage), words(source)), shipped_model().lexicon
    ours, theirs = (set(each.stems[lexicon.rates_of(each) * len(each) < 0.2].tolist()) for each in found)
    shared = len(ours & theirs)
    return shared, 2 * shared / max(1, len(ours) + len(theirs))


def wording(passage: str, source: str) -> Wording:
    kept = kept_share(passage, source)
    return "verbatim" if kept >= _VERBATIM else "light" if kept >= _LIGHT else "heavy"
