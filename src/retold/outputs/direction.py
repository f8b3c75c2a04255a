"""What the command `direction` prints: a judgement or an ordering, as JSON's fields or as lines of text."""

from collections.abc import Iterator, Sequence
from typing import Any

from retold.precedence.direction import Direction
from retold.precedence.ordering import Ordering

_CAVEAT = (
    "This is a lead, not proof. It rests on wording alone, and does not show who wrote first or who copied."
)


def pair_fields(found: Direction, names: Sequence[str]) -> dict[str, Any]:
    return {
        "first": names[0],
        "second": names[1],
        "verdict": found.verdict,
        "probability": found.probability,
        "common_source": found.common_source,
        "reason": found.reason,
        "evidence": found.evidence,
    }


def order_fields(ordering: Ordering, names: Sequence[str]) -> dict[str, Any]:
    return {
        "original": None if ordering.original is None else names[ordering.original],
        "reason": ordering.reason,
        "order": [names[place] for place in ordering.order],
        "probabilities": [ordering.probabilities[place] for place in ordering.order],
        "pairs": [pair_fields(found, (names[a], names[b])) for (a, b), found in ordering.pairs.items()],
    }


def pair_lines(found: Direction, names: Sequence[str]) -> Iterator[str]:
    likelier = int(found.probability < 0.5)
    which = f"the {('first', 'second')[likelier]} text, {names[likelier]},"
    chance = f"probability {max(found.probability, 1 - found.probability):.3f}"
    if found.verdict != "undecided":
        yield f"Verdict: the wording of {which} looks closer to the original ({chance})."
        yield from (f"  - {line}" for line in found.evidence)
        yield _CAVEAT
    else:
        yield f"Verdict: undecided, as {found.reason}."


def order_lines(ordering: Ordering, names: Sequence[str]) -> Iterator[str]:
    if ordering.original is None:
        yield f"Verdict: undecided, as {ordering.reason}."
    else:
        chance = min(ordering.probabilities[ordering.original], 0.999)
        name = names[ordering.original]
        yield f"Verdict: the wording of {name} looks closest to the original (probability {chance:.3f})."
    yield "Likeliest order, earliest first:"
    yield f"  1. {names[ordering.order[0]]}"
    for number, (earlier, later) in enumerate(zip(ordering.order, ordering.order[1:], strict=False), start=2):
        step = ordering.pairs[min(earlier, later), max(earlier, later)]
        decided = step.verdict == ("first" if earlier < later else "second")
        yield f"  {number}. {names[later]}" + (
            "" if decided else " (its place after the one above is undecided)"
        )
    yield "Rewrites made side by side from one original have no true order, though they are given one here."
    yield _CAVEAT
