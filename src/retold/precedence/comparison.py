"""All that a model sees of a pair of versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import Numbers
from retold.learning.ngrams import Values
from retold.precedence import obstacles
from retold.precedence.context import difference_in_fit, surroundings
from retold.precedence.language import Language
from retold.precedence.measures import MEASURES, Side, measure
from retold.precedence.version import Bag, Version
from retold.precedence.wording import Lexicons, Packed, Slots, Vocabulary, patterns, shared_patterns, strength

# These tell of typography or of added facts, and only models of format 1 read them.
_UNUSED = {"new names", "new numbers", "names", "quotations", "dashes", "lowercase openings"}
USED = tuple(name for name in MEASURES if name not in _UNUSED)
_LENGTH, _UNMATCHED_PAIRS = USED.index("length"), USED.index("unmatched pairs")
# The measures that describe a text's style, whatever its size.
STYLE = np.array(
    [name not in ("length", "unmatched words", "unmatched pairs", "reach", "centre") for name in USED]
)
_LEAST_CORRESPONDING_WORDS = 12
# With this many changed word pairs, the noise in a measure is about as large as its spread over long texts.
_NOISY_PAIRS = 30


@dataclass(frozen=True)
class Comparison:
    measures: Numbers
    """By version and measure."""
    patterns: tuple[Slots, Slots, Slots]
    """The wording that only the first has, that only the second has, and that they share."""
    vocabulary: Vocabulary
    overlap: float
    fits: Numbers
    """How much better the first fits its document than the second does its own. Zeros without context."""


def prepare(first: Version, second: Version, language: Language) -> tuple[Side, Side] | str:
    """The corresponding parts of two texts, or why they cannot be compared.

    The rest of either is no evidence, as a copier could have added it or left it behind.
    """
    if reason := obstacles.obstacle(first, second):
        return reason
    for corresponding in (obstacles.corresponding_stretch, obstacles.corresponding_sentences):
        one, other = corresponding(first, second), corresponding(second, first)
        first = first if one is None else Version(one, language)
        second = second if other is None else Version(other, language)
    if min(len(first), len(second)) < _LEAST_CORRESPONDING_WORDS:
        return obstacles.UNRELATED
    sides = Side(first, second), Side(second, first)
    return obstacles.ONE_SIDED if obstacles.is_one_sided(*sides) else sides


def compare(sides: tuple[Side, Side], around: tuple[Bag, Bag] | None = None) -> Comparison:
    """`around` holds the words of the documents around the two texts."""
    first, second = sides
    return Comparison(
        measure(sides, USED),
        (patterns(first), patterns(second), shared_patterns(first)),
        Vocabulary.of(first.own, second.own),
        obstacles.overlap(first.own, second.own),
        difference_in_fit(sides, around),
    )


def compare_texts(
    first: str, second: str, language: Language, documents: tuple[str, str] | None = None
) -> Comparison | str:
    """The comparison of two texts, which come from these `documents`, or why there is none."""
    one, other = Version(first, language), Version(second, language)
    sides = prepare(one, other, language)
    if isinstance(sides, str):
        return sides
    return compare(sides, documents and (surroundings(one, documents[0]), surroundings(other, documents[1])))


class Features(NamedTuple):
    """Columns for many pairs. Swapping a pair's texts negates its `differences` and leaves its `sums` as they are."""

    differences: Numbers
    sums: Numbers


class Words(NamedTuple):
    """The patterns and vocabularies of many comparisons."""

    patterns: Packed
    vocabularies: Packed
    frequencies: Values

    @classmethod
    def of(cls, pairs: Sequence[Comparison]) -> "Words":
        return cls(
            Packed.of([slots for pair in pairs for slots in pair.patterns]),
            Packed.of([pair.vocabulary.slots for pair in pairs]),
            np.concatenate([pair.vocabulary.frequencies for pair in pairs]),
        )

    def scored(self, lexicons: Lexicons) -> tuple[Numbers, Numbers]:
        """`Scored.wording` and `Scored.familiarity`."""
        familiarity = lexicons.familiarity(self.vocabularies, self.frequencies)
        return lexicons.scores(self.patterns).reshape(len(familiarity), 3, len(lexicons.sizes)), familiarity


class Scored(NamedTuple):
    """Many comparisons as arrays, with their wording scored by each family's lexicon. The first axis is the pair."""

    measures: Numbers
    overlap: Numbers
    strengths: Numbers
    """For each of a comparison's three sets of patterns."""
    wording: Numbers
    """By pair, set of patterns and family."""
    familiarity: Numbers
    """By pair and family."""

    @classmethod
    def of(cls, pairs: Sequence[Comparison], lexicons: Lexicons) -> "Scored":
        words = Words.of(pairs)
        return cls(
            np.array([pair.measures for pair in pairs]),
            np.array([pair.overlap for pair in pairs]),
            strength(np.diff(words.patterns.edges)).reshape(-1, 3),
            *words.scored(lexicons),
        )

    def take(self, rows: NDArray[np.intp | np.bool_]) -> "Scored":
        return Scored(*(each[rows] for each in self))

    @property
    def changes(self) -> Numbers:
        """How many word pairs differ, on the side that has fewer, plus one: the amount of evidence."""
        return np.exp(self.measures[:, :, _UNMATCHED_PAIRS].min(axis=1))

    def evidence(self) -> Features:
        """The classifier's columns, which grow with the amount of evidence. None is the difference in length."""
        first, second, shared = np.dstack(
            [self.wording, self.wording / self.strengths[:, :, None]]
        ).transpose(1, 0, 2)
        weight = np.sqrt(self.changes / (self.changes + _NOISY_PAIRS))[:, None]
        measures = np.delete(self.measures[:, 0] - self.measures[:, 1], _LENGTH, axis=1) * weight
        overlap = np.log(self.overlap.clip(min=0.1))[:, None]
        return Features(
            np.hstack([measures, first - second]),
            np.hstack([self.measures.sum(axis=1), overlap, first + second, shared]),
        )

    def style(self) -> Numbers:
        """The first text's measures of `STYLE` less the second's."""
        return np.subtract(self.measures[:, 0, STYLE], self.measures[:, 1, STYLE])
