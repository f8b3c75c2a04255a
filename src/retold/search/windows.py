"""The words around each lead that may be a rewording, and what the tagger is told of each of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.search.candidates import SLIGHT_GAP, Candidate
from retold.search.comparison import TRACKS, Comparison, Sides
from retold.search.leads import Lead, rival_weight
from retold.search.query import Hits, Query

_STRONG, _FEWEST_WEAK_LEADS, _WORDS_PER_WEAK_LEAD = 8.0, 2, 300
_AHEAD = 1.3  # a strong lead also outweighs those to other sources by this factor
_ENOUGH_SOURCES = 8
_MARGIN_WORDS, _MARGIN = 110, 800

_NEARBY = (3, 10, 35)
_SPANS = 2 * len(_NEARBY) + 5  # also three sentences, and all that comes before and after
FEATURES = _SPANS * TRACKS + 2 + 5  # with the place in the sentence, and five figures for the lead
# The start and the end of each span. Those of the three sentences are filled in later, and all are cut to the window.
_FAR = 1 << 30
_REACHES = np.array(
    [
        *(each for reach in _NEARBY for each in ((0, reach), (-reach, 0))),
        *[(0, 0)] * 3,
        (-_FAR, 0),
        (0, _FAR),
    ]
).T[:, None]
_SENTENCES = slice(2 * len(_NEARBY), 2 * len(_NEARBY) + 3)
_OWN_SENTENCE_AND_NEIGHBOURS = np.array([[-1, -2, 0], [0, -1, 1]])[:, None]


class Window(NamedTuple):
    lead: Lead
    rivals: NDArray[np.float64]
    """Those of the lead."""
    sides: Sides
    settled: NDArray[np.bool_]
    """For each of its words, whether enough sources are known to have copies of it, so that no more are sought."""


def windows(query: Query, found: list[Candidate]) -> Iterator[Window]:
    """One for every strong lead, and for as many of the best weak ones as the document's length pays for.

    The caller may add to `found` meanwhile. A lead that adds to it is free, and one that it accounts for is skipped.
    """
    leads, length = query.regions, len(query.reading.words)
    weak, counted = _FEWEST_WEAK_LEADS + length // _WORDS_PER_WEAK_LEAD, 0
    sources_here, copied = np.zeros(length, np.int32), defaultdict[int, set[int]](set)

    def count_found() -> None:
        nonlocal counted
        for each in found[counted:]:
            sources_here[each.first : each.stop] += 1
            copied[each.source].update(range(each.first, each.stop) if each.is_copy else ())
        counted = len(found)

    count_found()
    settled = sources_here >= _ENOUGH_SOURCES
    if settled.any():
        # Or else a template would lead to every document that has it, and to the own words between its parts.
        kept = ~settled[query.hits.word]
        leads = query.regions_of(Hits._make(column[kept] for column in query.hits))
    for lead in leads.each():
        if lead.weight < _STRONG and not weak:
            return
        count_found()
        span = range(lead.first, lead.last + 1)
        new = len(span) - len(copied[lead.source].intersection(span))
        crowded = np.count_nonzero(sources_here[span.start : span.stop] >= _ENOUGH_SOURCES)
        if new <= SLIGHT_GAP or crowded > len(span) / 2:
            continue
        rivals = query.regions.rivals(lead.source, lead.first, lead.last + 1)
        is_weak = lead.weight < max(_STRONG, _AHEAD * rival_weight(rivals, 0))
        if is_weak and not weak:
            continue
        first, stop = max(0, lead.first - _MARGIN_WORDS), min(length, lead.last + _MARGIN_WORDS)
        excerpt = query.library.excerpt(lead.source, lead.source_start - _MARGIN, lead.source_end + _MARGIN)
        yield Window(lead, rivals, Sides(query, first, stop, excerpt), settled[first:stop])
        weak -= is_weak and counted == len(found)


def tagger_rows(
    chosen: Sequence[Window], comparisons: Sequence[Comparison], step: int = 1
) -> tuple[Matrix, NDArray[np.intp]]:
    """A row for one word in every `step` of each window, and the first row of each.

    It has every track's mean over spans on both sides of the word, and what is known of the lead.
    """
    # The windows stand end to end, with a place for the gap before each word and for the one after the last.
    sizes = np.array([len(each.tracks) for each in comparisons])
    ceilings = (sizes + 1).cumsum() - 1
    floors, counts = ceilings - sizes, (sizes + step - 1) // step
    sums = np.zeros((ceilings[-1] + 1, TRACKS), np.float32)
    for floor, (tracks, *_) in zip(floors.tolist(), comparisons, strict=True):
        tracks.cumsum(axis=0, out=sums[floor + 1 : floor + 1 + len(tracks)])
    sides = [each.sides for each in chosen]
    is_break = np.concatenate([each.query.breaks[each.first : each.stop + 1] for each in sides])
    is_break[floors] = is_break[ceilings] = True
    breaks, firsts = is_break.nonzero()[0], counts.cumsum() - counts

    words = step * np.arange(counts.sum()) + (floors - step * firsts).repeat(counts)
    spans = words[:, None] + _REACHES
    following = breaks.searchsorted(words, "right")[:, None]
    spans[:, :, _SENTENCES] = breaks.take(following + _OWN_SENTENCE_AND_NEIGHBOURS, mode="clip")
    np.maximum(spans[0], floors.repeat(counts)[:, None], out=spans[0])
    np.minimum(spans[1], ceilings.repeat(counts)[:, None], out=spans[1])
    before, means = sums.take(spans, axis=0).reshape(2, len(words), -1)
    means -= before

    rows = np.empty((len(words), FEATURES), np.float32)
    np.divide(means, (spans[1] - spans[0] + 1).astype(np.float32).repeat(TRACKS, axis=1), out=rows[:, :-7])
    opening, closing = spans[:, :, _SENTENCES.start]
    rows[:, -7], rows[:, -6] = np.log(words - opening + 1), np.log(closing - words)
    rows[:, -5:] = np.array(list(map(_of_lead, chosen, comparisons))).repeat(counts, axis=0)
    return rows, firsts


def _of_lead(window: Window, comparison: Comparison) -> list[float]:
    query, excerpt = window.sides.query, window.sides.excerpt
    rivals = rival_weight(window.rivals, comparison.holders - 1)
    return [
        *map(log1p, (window.lead.weight, rivals, query.library.words, excerpt.stop - excerpt.first)),
        query.familiar,
    ]
