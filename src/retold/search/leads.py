"""From a document's hits in the index to leads: stretches where the hits in one source lie close together."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.kernel_cache import KERNEL

Numbers = NDArray[np.int64]

# Columns for each hit while they are chained: the fields of its `Lead`, its cell, its chain and that chain's last lead;
_SOURCE, _FIRST, _LAST, _START, _END, _CELL, _CHAIN, _LEAD = range(8)
# and its chain's credit, running sum and last word's weight, and its lead's highest sum.
_CREDIT, _SUM, _GAIN, _TOTAL = range(4)


class Rule(NamedTuple):
    """How hits are chained. Each adds its weight to a chain, which pays a `toll` for each word that it passes."""

    cell: int
    """A hit may join a chain that has one in the same cell of the source, or in the next."""
    toll: float
    most_credit: float
    """What a chain can save up, so that a strong one does not pay its way across unrelated text."""
    longest: int
    """A chain is cut into leads of about so many words."""
    least: float


class Lead(NamedTuple):
    source: int
    first: int
    last: int
    """Words of the document."""
    source_start: int
    source_end: int
    """Characters of the source."""
    weight: float


class Leads(NamedTuple):
    """Heaviest first."""

    columns: Numbers
    """The first five fields of `Lead`, each with an entry for every lead."""
    weights: NDArray[np.float64]

    def each(self) -> Iterator[Lead]:
        for number in range(len(self.weights)):
            source, first, last, start, end = self.columns[:, number].tolist()
            yield Lead(source, first, last, start, end, self.weights.item(number))

    def rivals(self, source: int, first: int, stop: int) -> NDArray[np.float64]:
        """The weights of the leads from these words to other sources, each for its part of them, heaviest first."""
        sources, firsts, lasts = self.columns[:3]
        chosen = ((firsts < stop) & (lasts >= first) & (sources != source)).nonzero()[0]
        firsts, stops = firsts[chosen], lasts[chosen] + 1
        weights = (
            self.weights[chosen] * (np.minimum(stops, stop) - np.maximum(firsts, first)) / (stops - firsts)
        )
        weights.sort()
        return weights[::-1]


def rival_weight(rivals: NDArray[np.float64], skipped: int) -> float:
    """The mean weight of the three best `Leads.rivals`, after `skipped` better ones."""
    return float(sum(rivals[skipped : skipped + 3].tolist())) / 3


def find_leads(
    sources: Numbers,
    words: Numbers,
    offsets: Numbers,
    places: Numbers,
    weights: NDArray[np.float64],
    rule: Rule,
) -> Leads:
    """Hits come by source and then by word. They are close if their `places`, which are not negative, are."""
    cells = places // rule.cell + 1
    latest = np.empty(cells.max(initial=0) + 2, np.int64)
    latest.fill(-1)
    hits, states = np.empty((len(words), 8), np.int64), np.empty((len(words), 4))
    hits[:, _SOURCE], hits[:, _FIRST], hits[:, _START], hits[:, _CELL] = sources, words, offsets, cells
    states[:, _TOTAL] = weights
    _chain(hits, states, latest, rule.toll, rule.most_credit, rule.longest)
    totals = states[:, _TOTAL]
    kept = (totals >= rule.least).nonzero()[0]
    kept = kept[(-totals[kept]).argsort(kind="stable")]
    return Leads(hits[kept, :_CELL].T.copy(), totals[kept])


@njit(**KERNEL)
def _chain(
    hits: Numbers, states: NDArray[np.float64], latest: Numbers, toll: float, most_credit: float, longest: int
) -> None:
    """A chain, and each lead that it is cut into, is kept in the rows of its first hit.

    A hit comes with its weight as its `_TOTAL`, and leaves with its lead's if it begins one, and otherwise 0.
    `latest` is the last hit in each cell.
    """
    for hit in range(len(hits)):
        word, offset, gain = hits[hit, _FIRST], hits[hit, _START], states[hit, _TOTAL]
        chain, lead, credit, cell = hit, hit, 0.0, hits[hit, _CELL]
        hits[hit, _LAST], hits[hit, _END], states[hit, _TOTAL] = word, offset, 0.0
        for near in range(cell - 1, cell + 2):
            other = latest[near]
            if (
                other >= 0
                and hits[other, _SOURCE] == hits[hit, _SOURCE]
                and word - hits[other, _FIRST] <= longest
            ):
                other = hits[other, _CHAIN]
                current = hits[other, _LEAD]
                left = states[other, _CREDIT] - toll * (word - hits[current, _LAST])
                if left > credit:
                    chain, lead, credit = other, current, left
        if lead != hit and hits[lead, _LAST] == word:  # a word counts once, by its rarest key
            gain = (gain - states[chain, _GAIN]) * (gain > states[chain, _GAIN])
            states[chain, _GAIN] += gain
        else:
            states[chain, _GAIN] = gain
            if lead == hit or word - hits[lead, _FIRST] > longest:
                lead = hits[chain, _LEAD] = hit
                states[chain, _SUM] = credit
        total = states[chain, _SUM] + (gain - toll * (word - hits[lead, _LAST]))
        states[chain, _CREDIT] = most_credit if credit + gain > most_credit else credit + gain
        states[chain, _SUM] = total
        if total > states[lead, _TOTAL]:
            states[lead, _TOTAL] = total
        hits[lead, _LAST], hits[hit, _CHAIN], latest[cell] = word, chain, hit
        if offset < hits[lead, _START]:
            hits[lead, _START] = offset
        if offset > hits[lead, _END]:
            hits[lead, _END] = offset
