"""Three or more versions of a text, put in their likeliest order by comparing every two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from retold.errors import RetoldError
from retold.precedence.direction import COMMON_SOURCE, Direction, ModelOrFile, candidates, judge, resolve
from retold.precedence.model import THRESHOLD

MOST_VERSIONS = 30


@dataclass(frozen=True)
class Ordering:
    """Versions are known by their places in the list that was given, from 0."""

    order: tuple[int, ...]
    """The best guess, earliest first. Rewrites made side by side from one original have no true order."""
    original: int | None
    """The first of `order`, or None if that is undecided."""
    probabilities: tuple[float, ...]
    """For each version, that it came before all the others."""
    pairs: Mapping[tuple[int, int], Direction]
    """The judgement of every two versions, the lower place first."""
    reason: str = ""
    """Why the original is undecided, if it is."""


def order(
    texts: Sequence[str],
    *,
    context: Sequence[str] | None = None,
    threshold: float = THRESHOLD,
    model: ModelOrFile = None,
    names: Sequence[str] | None = None,
) -> Ordering:
    """Order versions of one English text. The order in which they are given does not matter.

    `context` is a document for each text. `names` are for the evidence, in place of “text 1”, “text 2”…
    """
    check_count(1 if isinstance(texts, str) else len(texts))
    loaded = resolve(model)
    versions = candidates(names or [f"text {n + 1}" for n in range(len(texts))], texts, context, loaded)
    pairs = {
        (one, other): judge(versions[one], versions[other], loaded).at(threshold)
        for one, other in combinations(range(len(texts)), 2)
    }
    before = np.ones((len(texts), len(texts)))
    for (one, other), found in pairs.items():
        before[one, other], before[other, one] = found.probability, 1 - found.probability
    # Sorted, so that rounding cannot depend on the order given.
    before.sort(axis=1)
    first = before.prod(axis=1)
    first /= np.sort(first).sum()
    # After the original, by Borda's count: how many others each is expected to precede.
    ranked = sorted(
        range(len(texts)), key=lambda n: (first[n] < first.max(), -before[n].sum(), versions[n].key)
    )

    lead, reason = ranked[0], ""
    against = sorted(
        ((versions[sum(pair) - lead], found) for pair, found in pairs.items() if lead in pair),
        key=lambda each: (each[0].key, each[0].name),
    )
    if obstacles := [(other.name, found.obstacle) for other, found in against if found.obstacle]:
        reason = f"{versions[lead].name} cannot be compared with {obstacles[0][0]}: {obstacles[0][1]}"
    elif siblings := [other.name for other, found in against if found.reason == COMMON_SOURCE]:
        reason = f"of {versions[lead].name} and {siblings[0]}, {COMMON_SOURCE}"
    elif first[lead] < threshold or before[lead, 0] <= 0.5:
        reason = "the evidence is too weak: no version clearly comes before all the others"
    return Ordering(tuple(ranked), None if reason else lead, tuple(first.tolist()), pairs, reason)


def check_count(count: int) -> None:
    if not 2 <= count <= MOST_VERSIONS:
        raise RetoldError(f"from 2 to {MOST_VERSIONS} versions can be ordered, not {count}")
