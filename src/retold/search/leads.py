"""From a document's hits in the index to leads: stretches where the hits in one source lie close together."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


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

    rows: Numbers
    """The first five fields of each `Lead`."""
    weights: NDArray[np.float64]

    def lead(self, number: int) -> Lead:
        source, first, last, start, end = self.rows[number].tolist()
        return Lead(source, first, last, start, end, float(self.weights[number]))

    def rival_weight(self, source: int, first: int, stop: int, skipped: int) -> float:
        """The mean weight of the three best leads from these words to other sources, after `skipped` better ones."""
        sources, firsts, lasts = self.rows.T[:3]
        shared = np.minimum(lasts + 1, stop) - np.maximum(firsts, first)
        rivals = np.flatnonzero((shared > 0) & (sources != source))
        weights = self.weights[rivals] * shared[rivals] / (lasts[rivals] + 1 - firsts[rivals])
        return float(np.sort(weights)[::-1][skipped : skipped + 3].sum()) / 3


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
    rows, totals = np.empty((len(words), 5), np.int64), np.zeros(len(words))
    latest = np.full(cells.max(initial=0) + 2, -1)
    _chain(
        sources,
        words,
        offsets,
        cells,
        weights,
        rule,
        latest,
        np.empty_like(words),
        np.empty((len(words), 4)),
        rows,
        totals,
    )
    kept = np.flatnonzero(totals >= rule.least)
    kept = kept[np.argsort(-totals[kept], kind="stable")]
    return Leads(rows[kept], totals[kept])


@njit(cache=True, nogil=True)
def _chain(
    sources: Numbers,
    words: Numbers,
    offsets: Numbers,
    cells: Numbers,
    weights: NDArray[np.float64],
    rule: Rule,
    latest: Numbers,
    chain_of: Numbers,
    states: NDArray[np.float64],
    rows: Numbers,
    totals: NDArray[np.float64],
) -> None:
    """A chain is known by its first hit. Its state is its credit, its sum, its last word's weight and its lead."""
    for hit in range(len(words)):
        word, chain, credit = words[hit], hit, 0.0
        for cell in range(cells[hit] - 1, cells[hit] + 2):
            other = latest[cell]
            if other >= 0 and sources[other] == sources[hit] and word - words[other] <= rule.longest:
                other = chain_of[other]
                left = states[other, 0] - rule.toll * (word - rows[int(states[other, 3]), 2])
                if left > credit:
                    chain, credit = other, left
        state, gain = states[chain], weights[hit]
        lead = hit if chain == hit else int(state[3])
        if lead != hit and rows[lead, 2] == word:  # a word counts once, by its rarest key
            gain = max(0.0, gain - state[2])
            state[2] += gain
        else:
            state[2] = gain
            lead = hit if lead == hit or word - rows[lead, 1] > rule.longest else lead
        row = rows[lead]
        if lead == hit:
            row[0], row[1], row[2], row[3], row[4] = sources[hit], word, word, offsets[hit], offsets[hit]
            state[1], state[3] = credit, hit
        state[0] = min(rule.most_credit, credit + gain)
        state[1] += gain - rule.toll * (word - row[2])
        row[2], row[3], row[4] = word, min(row[3], offsets[hit]), max(row[4], offsets[hit])
        totals[lead] = max(totals[lead], state[1])
        latest[cells[hit]], chain_of[hit] = hit, chain
