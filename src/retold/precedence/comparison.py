"""All that a model sees of a pair of versions."""

from dataclasses import dataclass

import numpy as np

from retold.learning.linear import Numbers
from retold.precedence import context
from retold.precedence.language import Language
from retold.precedence.measures import Side, measure
from retold.precedence.obstacles import corresponding, obstacle
from retold.precedence.version import Bag, Version
from retold.precedence.wording import Slots, patterns, word_slots

_RAREST = 1e-6


@dataclass(frozen=True)
class Comparison:
    measures: Numbers
    """By version and measure."""
    patterns: tuple[Slots, Slots]
    vocabulary: Slots
    """Each version's distinct words, one after the other."""
    frequencies: Numbers
    """Of these words, in English at large."""
    fits: Numbers
    """How much better the first fits its document than the second does its own. Zeros without context."""


def prepare(first: Version, second: Version, language: Language) -> tuple[Side, Side] | str:
    """The parts to compare, or why there are none."""
    if reason := obstacle(first, second):
        return reason
    if stretch := corresponding(first, second):
        first = Version(stretch, language)
    elif stretch := corresponding(second, first):
        second = Version(stretch, language)
    return (stretch and obstacle(first, second)) or (Side(first, second), Side(second, first))


def compare(sides: tuple[Side, Side], around: tuple[Bag, Bag] | None = None) -> Comparison:
    versions = [side.own for side in sides]
    distinct = [np.unique(version.words.tokens, return_index=True)[1] for version in versions]
    hashes = np.concatenate(
        [version.words.tokens[at] for version, at in zip(versions, distinct, strict=True)]
    )
    rarity = np.hstack([version.usage.rarity[:, at] for version, at in zip(versions, distinct, strict=True)])
    fits = np.zeros(context.FITS)
    if around and min(len(each.tokens) for each in around) >= context.LEAST_WORDS:
        fits = np.subtract(context.fit(sides[0], around[0]), context.fit(sides[1], around[1]))
    return Comparison(
        np.array([measure(side) for side in sides]),
        (patterns(sides[0]), patterns(sides[1])),
        word_slots(hashes),
        np.exp2(-rarity).mean(axis=0) + _RAREST,
        fits,
    )


def compare_texts(
    first: str, second: str, language: Language, documents: tuple[str, str] | None = None
) -> Comparison | str:
    one, other = Version(first, language), Version(second, language)
    sides = prepare(one, other, language)
    if isinstance(sides, str):
        return sides
    around = documents and (
        context.surroundings(one, documents[0]),
        context.surroundings(other, documents[1]),
    )
    return compare(sides, around)
