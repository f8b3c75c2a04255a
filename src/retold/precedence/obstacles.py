"""The pairs that have no direction to find, and the part of a text that has."""

import numpy as np
from numpy.typing import NDArray

from retold.precedence.version import Version

LEAST_WORDS = 20
# Half the words of English prose are commoner than this, in bits.
_ENGLISH_BITS = 15.5
# Texts written apart on one topic seldom reach this.
_LEAST_SHARED = 0.65
_PRIOR_TERMS = 3
_NEAR = 0.125
_LAST_LATIN = 0x24F
# A stretch stands for its text if it has this share of the shared phrases in at most this share of the words.
_STRETCH_HOLDS, _STRETCH_TAKES = 0.85, 0.7


def obstacle(first: Version, second: Version) -> str:
    """Why the pair cannot be judged, or nothing. The same whichever way round it is given."""
    shorter, longer = sorted((first, second), key=len)
    if len(first) and np.array_equal(first.words.tokens, second.words.tokens):
        return "the texts are identical, but for layout, case and punctuation"
    if _is_foreign(first) or _is_foreign(second):
        return "a text is not English prose"
    if len(shorter) < LEAST_WORDS:
        return f"a text is too short: at least {LEAST_WORDS} words are needed"
    if len(shorter) < len(longer) and longer.trigrams.counts_of(shorter.trigrams).all():
        return (
            "one text is copied word for word within the other, which may be its source or an extension of it"
        )
    if max(_shared(first, second), _shared(second, first)) < _LEAST_SHARED:
        return "the texts look unrelated: they share too little wording to be versions of one text"
    return ""


def _is_foreign(version: Version) -> bool:
    if 2 * np.count_nonzero(version.initials > _LAST_LATIN) > len(version):
        return True
    rarity = version.rarity[~version.number]
    return len(version) >= LEAST_WORDS and 2 * int((rarity < _ENGLISH_BITS).sum()) <= len(rarity)


def _shared(own: Version, other: Version) -> float:
    """The shares of a version's terms that the other has, has in the same phrase, and has in the same place.

    Each is beyond chance. Texts on one topic share terms too, so the other two weigh more.
    """
    in_other = other.stems.counts_of(own.stems)
    once, chance = (
        own.content / own.stems.repeats,
        -np.expm1(-2 * len(other) * np.exp2(-own.rarity.clip(max=17))),
    )
    terms = once.dot((in_other > 0) - chance) / (once.dot(1 - chance) + _PRIOR_TERMS)

    weights = _phrases(own)
    phrases = weights.dot(other.bigrams.counts_of(own.bigrams) > 0) / (weights.sum() + _PRIOR_TERMS)

    single = own.content & (own.stems.repeats == 1)
    here = np.flatnonzero(single & (in_other == 1))
    apart = np.abs(here / len(own) - other.stems.places_of(own.stems.tokens[here]) / len(other))
    places = (np.count_nonzero(apart < _NEAR) - 2 * _NEAR * len(here)) / (single.sum() + _PRIOR_TERMS)
    return terms + 2 * phrases + 3 * max(places, 0)


def _phrases(version: Version) -> NDArray[np.float64]:
    """Weights that count each pair of neighbours with a term in it once."""
    return (version.content[1:] | version.content[:-1]) / version.bigrams.repeats


def corresponding(own: Version, other: Version) -> str | None:
    """The stretch of a much longer text that the other corresponds to, if there is one.

    The rest could as well have been added by a copier as left behind by one, so it is no evidence.
    """
    if len(own) * _STRETCH_TAKES < len(other) or len(other) < LEAST_WORDS:
        return None
    weights = (
        _phrases(own) * (other.bigrams.counts_of(own.bigrams) > 0) * (own.rarity[1:] + own.rarity[:-1]) ** 2
    )
    totals = np.append(0, (weights - weights.mean()).cumsum())
    last = int((totals - np.minimum.accumulate(totals)).argmax())
    first = int(totals[: last + 1].argmin())
    if weights[first:last].sum() <= _STRETCH_HOLDS * weights.sum() or last - first > _STRETCH_TAKES * len(
        own
    ):
        return None
    # Shared phrases seldom reach a passage's very ends.
    margin = max(0, len(other) - (last - first + 1)) // 2
    return own.passage(max(0, first - margin), min(len(own) - 1, last + margin))
