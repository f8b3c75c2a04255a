"""Places where a document and an indexed source have more triples or rare words in common than chance gives."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.search.fingerprints import BLOCK, Prints, singles, triples
from retold.search.store import MOST_PLACES, Index
from retold.text.words import Words

_REACH = 4  # content words that a triple may span, so that inserted and swapped words do not break it
_FEWEST_WEAK_LEADS = 6


class _Route(NamedTuple):
    gap: int
    """Characters between the hits of one lead, on each side."""
    weak: float
    strong: float
    words_per_weak_lead: int


_BY_TRIPLES, _BY_SINGLES = _Route(600, 1.9, 5.0, 800), _Route(1200, 1.5, 4.0, 2000)


class Lead(NamedTuple):
    source: int
    """Its number among the index's entries."""
    start: int
    end: int
    source_start: int
    source_end: int
    weight: float


def leads(found: Words, index: Index, is_itself: Callable[[int], bool]) -> list[Lead]:
    """Every strong lead, and as many of the best weak ones as the document's length pays for."""
    routes = {_BY_TRIPLES: triples(found, _REACH), _BY_SINGLES: singles(found)}
    return [
        lead
        for route, prints in routes.items()
        for lead in _leads(route, prints, len(found), index, is_itself)
    ]


def _leads(
    route: _Route, prints: Prints, length: int, index: Index, is_itself: Callable[[int], bool]
) -> list[Lead]:
    hits, totals = index.look_up(prints.keys, only_rare=route is _BY_SINGLES)
    here, there = prints.offsets[hits.key], hits.place * BLOCK
    cluster, rows = hits.source, np.arange(len(here))
    for side in (there, here, there, here):
        order, cluster = _split(cluster, side[rows], route.gap)
        rows = rows[order]
        shared = np.bincount(cluster)[cluster] > 1
        rows, cluster = rows[shared], cluster[shared]
    if not len(rows):
        return []
    here, there, opens = here[rows], there[rows], np.diff(cluster, prepend=-1) != 0
    firsts = np.flatnonzero(opens)
    # A word counts once, by its rarest key, however many hits it has.
    new_word = np.flatnonzero(opens | (np.diff(here, prepend=-1) != 0))
    by_word = np.maximum.reduceat(totals[hits.key[rows]].clip(max=MOST_PLACES) ** -0.5, new_word)
    weights = np.add.reduceat(by_word, np.flatnonzero(opens[new_word]))
    ends = [each.reduceat(side, firsts) for side in (here, there) for each in (np.minimum, np.maximum)]

    chosen, weak = [], _FEWEST_WEAK_LEADS + length // route.words_per_weak_lead
    for number in np.argsort(-weights, kind="stable"):
        source, weight = int(hits.source[rows[firsts[number]]]), float(weights[number])
        if weight < route.weak or not weak:
            break
        if not is_itself(source):
            weak -= weight < route.strong
            start, end, source_start, source_end = (int(side[number]) for side in ends)
            chosen.append(Lead(source, start, end + BLOCK, source_start, source_end + 2 * BLOCK, weight))
    return chosen


def _split(
    cluster: NDArray[np.intp], offset: NDArray[np.int64], gap: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The order by cluster and offset, and in that order the clusters cut at each gap."""
    place = (cluster << 32) + offset
    order = place.argsort(kind="stable")
    return order, (np.diff(place[order], prepend=0) > gap).cumsum()
