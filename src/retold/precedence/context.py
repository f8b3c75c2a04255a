"""How well a passage fits the document around it.

A passage's words recur in the document that it was written for. After Grozea and Popescu (2010), "Who's the
Thief? Automatic Detection of the Direction of Plagiarism".
"""

import numpy as np

from retold.learning.linear import Numbers
from retold.precedence.measures import Side, mean
from retold.precedence.version import Bag, Version, without_typography
from retold.text.disguise import undisguise
from retold.text.words import shingles, words

# How many numbers `difference_in_fit` gives.
FITS = 2
NEARBY_WORDS = 1000
LEAST_WORDS = 50
_RUN = 5
# The weight of English at large beside a document's own counts, in words.
_PRIOR_WORDS = 2000


def surroundings(version: Version, document: str) -> Bag:
    """The stems around the passage, or all of them if the document does not hold it."""
    found = words(undisguise(document) if version.typography else without_typography(document))
    wanted = np.isin(shingles(found.hashes, _RUN), shingles(version.words.tokens, _RUN))
    if not wanted.any():
        return Bag(found.stems)
    inside = np.convolve(wanted, np.ones(_RUN, bool))
    places = np.flatnonzero(inside)
    centre = int(places[len(places) // 2])
    before, after = found.stems[:centre][~inside[:centre]], found.stems[centre:][~inside[centre:]]
    return Bag(np.concatenate([before[-NEARBY_WORDS:], after[:NEARBY_WORDS]]))


def difference_in_fit(sides: tuple[Side, Side], around: tuple[Bag, Bag] | None) -> Numbers:
    """How much better the first version fits its document than the second does its own. Zeros without both."""
    if not around or min(len(each.tokens) for each in around) < LEAST_WORDS:
        return np.zeros(FITS)
    return np.subtract(_fit(sides[0], around[0]), _fit(sides[1], around[1]))


def _fit(side: Side, around: Bag) -> list[float]:
    """How much likelier the document makes the terms, and the function words, that both versions have.

    Words that only this version has tell nothing: whoever wrote the document may have chosen them in rewriting.
    """
    own, size = side.own, len(around.tokens)
    expected = np.exp2(-own.rarity.clip(max=16))
    gain = np.log((around.counts_of(own.stems) / expected + _PRIOR_WORDS) / (size + _PRIOR_WORDS))
    once = 1 / own.stems.repeats
    classes = side.kept_terms, side.kept & ~own.content
    return [mean(gain, once * chosen) for chosen in classes]
