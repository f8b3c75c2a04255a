"""Why a pair of texts cannot be judged at all, and which parts of two texts correspond."""

import numpy as np
from numpy.typing import NDArray

from retold.precedence.measures import Side
from retold.precedence.order_of_words import in_order, single_matches
from retold.precedence.version import Version

LEAST_WORDS = 20
# Half the words of English prose are commoner than this, in bits.
_ENGLISH_BITS = 15.5
# Texts of one genre on different topics seldom reach this `overlap`.
_LEAST_OVERLAP = 0.25
_PRIOR_TERMS = 3
_NEAR = 0.125
_LAST_LATIN = 0x24F
# A stretch stands for its text if it has this share of the shared phrases in at most this share of the words.
_STRETCH_HOLDS, _STRETCH_TAKES = 0.85, 0.7
# A sentence corresponds to the other text if one word in this many does. Shorter ones than this always stay.
_WORDS_PER_MATCH, _SHORTEST_SENTENCE = 12, 5
# One text mostly adds to the other if it has this many words of its own for each that the other has beyond the
# first few, and at least twice as many.
_ONE_SIDED, _FEW_WORDS = 4, 2

UNRELATED = "the texts look unrelated: they share too little wording to be versions of one text"
ONE_SIDED = "one text does little but add to the other, and adding cannot be told from cutting"


def obstacle(first: Version, second: Version, least_overlap: float = _LEAST_OVERLAP) -> str:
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
    return UNRELATED if overlap(first, second) < least_overlap else ""


def overlap(first: Version, second: Version) -> float:
    """How much two texts have in common: about 0 by chance, and up to 6."""
    return max(_shared(first, second), _shared(second, first))


def only_adds(first: Version, second: Version) -> bool:
    """Whether the longer text has all the shorter's words, in their order."""
    shorter, longer = sorted((first, second), key=len)
    rest = iter(longer.words.tokens.tolist())
    return all(word in rest for word in shorter.words.tokens.tolist())


def is_one_sided(first: Side, second: Side) -> bool:
    """Whether nearly all the difference is words that one text has more, with little replaced or moved."""
    fewer, more = sorted(side.surplus.sum() for side in (first, second))
    allowed = min(more / _ONE_SIDED + _FEW_WORDS, more / 2)
    if fewer > allowed:
        return False
    matches = single_matches(first.own.words.tokens, second.own.words.tokens)
    return bool(fewer + len(matches) - len(in_order(matches)) <= allowed)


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


def corresponding_stretch(own: Version, other: Version) -> str | None:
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


def corresponding_sentences(own: Version, other: Version) -> str | None:
    """The text without its sentences that have no counterpart in the other, if it has any such."""
    matched = own.content & (other.stems.counts_of(own.stems) >= own.stems.repeats)
    matched[1:] |= (other.bigrams.counts_of(own.bigrams) >= own.bigrams.repeats) & (_phrases(own) > 0)
    sentence = own.sentence_numbers()
    sizes = np.bincount(sentence)
    kept = ((np.bincount(sentence, matched) * _WORDS_PER_MATCH >= sizes) | (sizes < _SHORTEST_SENTENCE))[
        sentence
    ]
    if kept.all():
        return None
    ends = np.append(own.starts[1:], len(own.text))
    return "".join(own.text[start:end] for start, end in zip(own.starts[kept], ends[kept], strict=True))
