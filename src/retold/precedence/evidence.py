"""The signs that favour one text as the original, in plain words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import Numbers
from retold.precedence.measures import MEASURES, Side
from retold.precedence.version import JOIN
from retold.precedence.wording import WEIGHT_STEP, word_slots

_MOST_TRAITS, _MOST_WORDS = 3, 4
# In log odds.
_NOTABLE, _NOTABLE_WORD, _NOTABLE_CONTEXT = 0.2, 0.4, 0.5
# Commoner words than this are not worth quoting.
_FUNCTION_BITS = 9


class Signs(NamedTuple):
    """What a model found in a pair."""

    kind: str
    """The kind of rewriting that it resembles most, if any."""
    wording: NDArray[np.int8] | None
    """That kind's weights for words and patterns."""
    traits: Sequence[tuple[str, float, float]]
    """Each measure's name, how much more of it the likelier original has, and its weight."""
    context: float
    """The log odds from the documents around the texts that the first is the original."""


def explain(signs: Signs, sides: tuple[Side, Side], original: int, names: tuple[str, str]) -> tuple[str, ...]:
    """Reasons to take the text at the place `original` for the original, each a phrase that calls the texts by name."""
    earlier, later = names[original], names[1 - original]
    why = f"the changes in {later} resemble {signs.kind}" if signs.kind else "by general signs alone"
    evidence = [f"{earlier} reads as closer to the original: {why}"]
    if signs.wording is not None and (typical := _typical_words(sides[1 - original], signs.wording)):
        evidence.append(f"{later} brings in words that such rewriting favours: {typical}")
    evidence += _traits(signs.traits, (earlier, later))
    if abs(signs.context) >= _NOTABLE_CONTEXT:
        better = int(signs.context < 0)
        but = "" if better == original else "against this, "
        evidence.append(
            f"{but}{names[better]} fits the document around it better than {names[1 - better]} does"
        )
    return tuple(evidence)


def _traits(traits: Sequence[tuple[str, float, float]], names: tuple[str, str]) -> list[str]:
    """The differences that weigh most. Measures with the same phrase count together."""
    totals: dict[str, Numbers] = {}
    for name, change, weight in traits:
        if (phrase := MEASURES[name].more) and weight:
            totals[phrase] = totals.get(phrase, 0) + np.array([change * weight, change * abs(weight)])
    ranked = sorted(totals.items(), key=lambda each: -each[1][0])[:_MOST_TRAITS]
    return [
        f"{names[int(change < 0)]} {phrase}" for phrase, (support, change) in ranked if support >= _NOTABLE
    ]


def _typical_words(side: Side, wording: NDArray[np.int8]) -> str:
    """The words of a rewrite that its original lacks and that such rewrites bring in most often, in quotes."""
    marks = np.append(side.own.marks[1:], 0) | side.own.marks
    places = np.flatnonzero(
        side.new
        & (side.own.rarity > _FUNCTION_BITS)
        & side.own.plain
        & (marks & JOIN == 0)
        & side.usage.known.all(axis=0)
    )
    weights = wording[word_slots(side.own.words.tokens[places])] * WEIGHT_STEP
    chosen = places[weights.argsort(kind="stable")[: np.count_nonzero(weights <= -_NOTABLE_WORD)]]
    spelt = dict.fromkeys(side.own.passage(place, place).lower() for place in chosen)
    return ", ".join(f'"{word}"' for word in list(spelt)[:_MOST_WORDS])
