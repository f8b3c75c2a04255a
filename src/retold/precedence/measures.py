"""What is measured of one version beside the other. A model's file names the measures that it uses."""

from collections.abc import Callable, Iterable
from math import log, log1p, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.precedence.language import BOOKS, WEB
from retold.precedence.version import JOIN, Flags, Version
from retold.text.tokens import BRACKET, COLON, COMMA, DASH, QUOTE, STOP

# A mean over few words is drawn towards the usual value, as if this many more had it.
_PRIOR_WORDS = 3


class Side:
    """A version, with flags for the words, word pairs and triples that the other version lacks.

    A word is `new` if the other has it nowhere, and `kept` otherwise. Unless `facts` is set, a name or number that
    the other lacks is neither: either writer could have added or dropped it.
    """

    def __init__(self, own: Version, other: Version, facts: bool = False) -> None:
        self.own, self.usage, self.content = own, own.usage, own.content
        in_other, stems_in_other = other.words.counts_of(own.words), other.stems.counts_of(own.stems)
        self.kept, self.kept_terms = in_other > 0, own.content & (stems_in_other > 0)
        counted = self.kept | ~(own.name | own.number) | facts
        counted_pair = counted[1:] & counted[:-1]
        self.new, self.new_stem = counted & ~self.kept, counted & (stems_in_other == 0)
        self.new_terms = self.new & own.content & own.plain
        self.kept_pair = other.bigrams.counts_of(own.bigrams) > 0
        self.new_pair = counted_pair & ~self.kept_pair
        self.new_triple = counted_pair[1:] & counted_pair[:-1] & (other.trigrams.counts_of(own.trigrams) == 0)
        # For each word, the share of its uses that the other does not match.
        self.surplus = np.maximum(1 - in_other / own.words.repeats, 0) * counted
        self.stem_surplus = np.maximum(1 - stems_in_other / own.stems.repeats, 0) * counted

        self.joined = (own.marks[1:] == 0) & ~own.number[1:] & ~own.number[:-1]
        self.fresh = self.joined & self.new_pair
        self.moved = self.new_pair & self.kept[1:] & self.kept[:-1]
        self.modernity = (self.usage.rarity[BOOKS] - self.usage.rarity[WEB]).clip(-5, 5)

    def share(self, flags: NDArray[Any]) -> float:
        return np.count_nonzero(flags) / max(len(flags), 1)

    def rate(self, flags: NDArray[Any]) -> float:
        """The square root of the share, which evens out the variance of rare events."""
        return sqrt(self.share(flags))

    def shared_places(self) -> NDArray[np.float64]:
        """Where the terms lie that it has once and the other has too, from 0 to 1."""
        places = np.flatnonzero(self.kept_terms & (self.own.stems.repeats == 1))
        return places / len(self.own) if len(places) else np.array([0.5])


def mean(values: NDArray[Any], where: Flags | NDArray[np.float64], usual: float = 0) -> float:
    """The mean of the chosen or weighted values, drawn towards `usual` if they are few."""
    weights = where.astype(np.float64)
    return (values.dot(weights) + usual * _PRIOR_WORDS) / (weights.sum() + _PRIOR_WORDS)


class Measure(NamedTuple):
    """A number that describes one side of a pair."""

    of: Callable[[Side], float]
    more: str = ""
    """What can be said of the version that has more of it."""


_REPEATS = "repeats its key words where the other drops or varies them"
_NATURAL = "uses more common turns of phrase"


def _in_english(kind: int) -> dict[str, Measure]:
    # fmt: off
    return {
        "rarity": Measure(lambda s: s.usage.rarity[kind].sum() / len(s.own)),
        "rarity of new terms": Measure(lambda s: mean(s.usage.rarity[kind], s.new_terms, 15)),
        "rarity of kept terms": Measure(lambda s: mean(s.usage.rarity[kind], s.kept & s.content, 15)),
        "affinity": Measure(lambda s: mean(s.usage.affinity[kind], s.joined)),
        "affinity of new pairs": Measure(lambda s: mean(s.usage.affinity[kind], s.fresh), _NATURAL),
        "affinity of moved words": Measure(lambda s: mean(s.usage.affinity[kind], s.joined & s.moved)),
        "affinity at edits": Measure(
            lambda s: mean(s.usage.affinity[kind], s.joined & (s.new[1:] ^ s.new[:-1]))),
        "affinity of function words": Measure(
            lambda s: mean(s.usage.affinity[kind], s.fresh & ~s.content[1:] & ~s.content[:-1])),
        "clashes": Measure(lambda s: mean(np.maximum(-1 - s.usage.affinity[kind], 0), s.fresh)),
        "set phrases": Measure(lambda s: mean(np.maximum(s.usage.affinity[kind] - 2, 0), s.fresh)),
        "attested pairs": Measure(lambda s: mean(s.usage.attested[kind], s.fresh)),
        "attested pairs of terms": Measure(
            lambda s: mean(s.usage.attested[kind], s.fresh & s.content[1:] & s.content[:-1])),
    }
    # fmt: on


# fmt: off
MEASURES = {
    "length": Measure(lambda s: log(len(s.own)), "is longer"),
    "new words": Measure(lambda s: s.share(s.new)),
    "new terms": Measure(lambda s: mean(s.new_stem, s.content)),
    "new pairs": Measure(lambda s: s.share(s.new_pair)),
    "new triples": Measure(lambda s: s.share(s.new_triple)),
    "reach": Measure(lambda s: np.ptp(s.shared_places())),
    "centre": Measure(lambda s: s.shared_places().mean()),

    # An author repeats a term. A rewriter replaces it in one place and leaves it in another.
    "surplus terms": Measure(lambda s: mean(s.surplus, s.content & s.kept), _REPEATS),
    "surplus stems": Measure(lambda s: mean(s.stem_surplus, s.kept_terms), _REPEATS),
    "surplus function words": Measure(lambda s: mean(s.surplus, ~s.content & s.kept)),
    "repeats among unmatched terms": Measure(
        lambda s: mean(s.own.stems.repeats > 1, s.surplus * s.content), _REPEATS),
    "repeats among new terms": Measure(lambda s: mean(s.own.stems.repeats > 1, s.new_stem & s.content)),
    "repeats among new pairs": Measure(lambda s: mean(s.own.bigrams.repeats > 1, s.new_pair), _REPEATS),
    "variety of terms": Measure(lambda s: mean(1 / s.own.words.repeats, s.content)),
    "variety": Measure(lambda s: (1 / s.own.words.repeats).sum() / len(s.own)),

    "new names": Measure(lambda s: s.rate(s.own.name & s.new_stem), "has names that the other lacks"),
    "new numbers": Measure(lambda s: s.rate(s.own.number & s.new), "has numbers that the other lacks"),
    "names": Measure(lambda s: s.share(s.own.name)),
    "terms": Measure(lambda s: s.share(s.content)),
    "word length": Measure(lambda s: s.own.letters.sum() / len(s.own)),
    "length of new terms": Measure(lambda s: mean(s.own.letters, s.new_terms, 7), "chooses longer words"),
    "unknown words": Measure(lambda s: s.rate(s.new_terms & ~s.usage.known.any(axis=0)),
                             "has more misspelt or unknown words of its own"),
    "words not in books": Measure(lambda s: s.rate(s.new_terms & ~s.usage.known[BOOKS])),
    "modernity of new words": Measure(lambda s: mean(s.modernity, s.new & s.own.plain),
                                      "chooses more modern words"),
    "modernity of kept words": Measure(lambda s: mean(s.modernity, s.kept & s.own.plain)),

    "commas": Measure(lambda s: s.rate(s.own.marks & COMMA), "has more commas for its length"),
    "stops": Measure(lambda s: s.rate(s.own.marks & STOP), "has shorter sentences"),
    "colons": Measure(lambda s: s.rate(s.own.marks & COLON), "has more colons and semicolons for its length"),
    "quotations": Measure(lambda s: s.rate(s.own.marks & QUOTE)),
    "brackets": Measure(lambda s: s.rate(s.own.marks & BRACKET)),
    "dashes": Measure(lambda s: s.rate(s.own.marks & DASH)),
    "compounds": Measure(lambda s: s.rate(s.own.marks & JOIN)),
    "lowercase openings": Measure(lambda s: s.rate((s.own.marks == STOP) & s.own.plain)),
    "doubled words": Measure(lambda s: s.rate(s.joined & (s.own.words.tokens[1:] == s.own.words.tokens[:-1]))),
    "moved clauses": Measure(lambda s: mean(s.own.marks[1:] & (COMMA | STOP | COLON) > 0, s.moved)),

    **{f"{name}, in books": measure for name, measure in _in_english(BOOKS).items()},
    **{f"{name}, on the web": measure for name, measure in _in_english(WEB).items()},
    # Machines write smoother pairs than authors do, so only pairs worse than chance count against a text.
    "disorder": Measure(lambda s: max(0, -mean(s.usage.affinity.sum(axis=0), s.fresh)),
                        "has words in an order that English seldom has"),

    "unmatched words": Measure(lambda s: log1p(s.surplus.sum())),
    "unmatched pairs": Measure(lambda s: log1p(np.count_nonzero(s.new_pair))),
    "variation in sentence length": Measure(lambda s: np.log(np.bincount(s.own.sentence_numbers())).std(),
                                            "varies more in the length of its sentences"),
    "length of kept terms": Measure(lambda s: mean(s.own.letters, s.kept & s.content, 7)),
    "terms among new words": Measure(lambda s: mean(s.content, s.new, 0.5)),
    "rarity of new terms": Measure(lambda s: mean(s.own.rarity, s.new_terms, 15), "chooses rarer words"),
}
# fmt: on


def measure(sides: Iterable[Side], names: Iterable[str]) -> NDArray[np.float64]:
    """By side and measure."""
    measures = [MEASURES[name].of for name in names]
    return np.array([[each(side) for each in measures] for side in sides])
