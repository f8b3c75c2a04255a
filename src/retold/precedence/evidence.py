"""What weighed most in a judgement of direction, in plain words."""

import numpy as np
from numpy.typing import NDArray

from retold.precedence.comparison import Comparison, Numbers
from retold.precedence.measures import GENERAL, MEASURES, Side
from retold.precedence.model import Model, Opinion
from retold.precedence.specialists import WORDING_STEP
from retold.precedence.version import JOIN
from retold.precedence.wording import word_slots

_MOST_TRAITS, _MOST_WORDS = 3, 4
# In log odds.
_NOTABLE, _NOTABLE_WORD, _NOTABLE_CONTEXT = 0.2, 0.4, 0.5
_FUNCTION_BITS = 9
_PHRASES = [measure.more for measure in MEASURES.values()]


def explain(
    model: Model,
    sides: tuple[Side, Side],
    pair: Comparison,
    opinion: Opinion,
    original: int,
    names: tuple[str, str],
) -> tuple[str, ...]:
    """The reasons of the specialist, or of the general rule, that most supports `original`."""
    changes, rewrite = pair.measures[original] - pair.measures[1 - original], 1 - original
    leader, evidence = int(opinion.support[:, 0, original].argmax()), []
    if leader < len(model.kinds):
        weights = model.specialists.weights[leader, :-1]
        evidence.append(
            f"the changes from {names[original]} to {names[rewrite]} resemble {model.kinds[leader]}"
        )
        if telling := _telling_words(sides[rewrite], model.specialists.wording[leader]):
            evidence.append(f"{names[rewrite]} brings in words that such rewriting favours: {telling}")
    else:
        weights = np.zeros(len(changes))
        weights[GENERAL] = model.weighing.general
        evidence.append(
            "the changes are not clearly of any kind that the model knows, so general signs weigh most"
        )
    evidence += _traits(changes, weights, (names[original], names[rewrite]))
    if abs(opinion.context[0]) >= _NOTABLE_CONTEXT:
        better = int(opinion.context[0] < 0)
        but = "" if better == original else "against this, "
        evidence.append(
            f"{but}{names[better]} fits the document around it better than {names[1 - better]} does"
        )
    return tuple(evidence)


def _traits(changes: Numbers, weights: Numbers, names: tuple[str, str]) -> list[str]:
    """Measures with the same phrase count together."""
    totals: dict[str, Numbers] = {}
    for phrase, change, weight in zip(_PHRASES, changes, weights, strict=True):
        if phrase and weight:
            totals[phrase] = totals.get(phrase, 0) + np.array([change * weight, change * abs(weight)])
    ranked = sorted(totals.items(), key=lambda each: -each[1][0])[:_MOST_TRAITS]
    return [
        f"{names[int(change < 0)]} {phrase}" for phrase, (support, change) in ranked if support >= _NOTABLE
    ]


def _telling_words(side: Side, wording: NDArray[np.int8]) -> str:
    marks = np.append(side.own.marks[1:], 0) | side.own.marks
    places = np.flatnonzero(
        side.new & (side.own.rarity > _FUNCTION_BITS) & side.own.plain & (marks & JOIN == 0)
    )
    weights = wording[word_slots(side.own.words.tokens[places])] * WORDING_STEP
    chosen = places[weights.argsort(kind="stable")[: np.count_nonzero(weights <= -_NOTABLE_WORD)]]
    spelt = dict.fromkeys(side.own.passage(place, place).lower() for place in chosen)
    return ", ".join(f'"{word}"' for word in list(spelt)[:_MOST_WORDS])
