"""The matcher for reworded text. Around each lead, a network tags the words that have a counterpart in the source."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.alignment.matching import best_stretch
from retold.alignment.reading import EDGE, STOP
from retold.learning.linear import sigmoid
from retold.learning.network import Matrix, Network
from retold.search.candidates import SLIGHT_GAP, Candidate
from retold.search.comparison import TRACKS, Comparison, bag_evidence, compare
from retold.search.joining import joined
from retold.search.leads import Lead, rival_weight
from retold.search.library import Excerpt
from retold.search.occurrences import occurrences
from retold.search.query import Hits, Query, local_rates
from retold.text.spans import Span

_STRONG, _FEWEST_WEAK_LEADS, _WORDS_PER_WEAK_LEAD = 8.0, 2, 300
_AHEAD = 1.3  # a strong lead also outweighs those to other sources by this factor
_ENOUGH_SOURCES = 8
_MARGIN_WORDS, _MARGIN = 110, 800

_WINDOWS = (3, 10, 35)
_SPANS = 2 * len(_WINDOWS) + 5  # also three sentences, and all that comes before and after
FEATURES = _SPANS * TRACKS + 2 + 5  # with the place in the sentence, and five figures for the lead
# The start and the end of each span. Those of the three sentences are filled in later, and all are cut to the window.
_FAR = 1 << 30
_REACHES = np.array(
    [
        *(each for reach in _WINDOWS for each in ((0, reach), (-reach, 0))),
        *[(0, 0)] * 3,
        (-_FAR, 0),
        (0, _FAR),
    ]
).T[:, None]
_SENTENCES = slice(2 * len(_WINDOWS), 2 * len(_WINDOWS) + 3)
_OWN_SENTENCE_AND_NEIGHBOURS = np.array([[-1, -2, 0], [0, -1, 1]])[:, None]

# Most windows hold nothing. One word in so many is tagged first, and the rest only if one of those is this likely.
_SAMPLED, _WORTH_TAGGING = 8, 0.2

# A word is taken from this probability up, if it makes up for the cost of beginning or ending a passage there.
_THRESHOLD, _BREAK_COST, _INNER_COST = 0.45, 0.6, 2.5
_FEWEST_WORDS = 20
_LEAST_PROSE = 0.6
_NEAR_BREAK = 12
_TOLL = 0.1  # on each word of the source, as a long passage has most of its common words


class Window(NamedTuple):
    """The words around a lead, compared."""

    lead: Lead
    first: int
    stop: int
    excerpt: Excerpt
    comparison: Comparison
    rivals: NDArray[np.float64]
    """Those of the lead."""

    def rows(self, query: Query, words: NDArray[np.intp]) -> Matrix:
        """For these of its words: every track's mean over spans on both sides, and what is known of the lead."""
        tracks, size = self.comparison.tracks, self.stop - self.first
        breaks = np.concatenate(
            ((0, 0), query.breaks[self.first + 1 : self.stop].nonzero()[0] + 1, (size, size))
        )
        spans = np.minimum(np.maximum(words[:, None] + _REACHES, 0), size)
        following = breaks.searchsorted(words, "right")[:, None]
        spans[:, :, _SENTENCES] = breaks[following + _OWN_SENTENCE_AND_NEIGHBOURS]
        sums = np.zeros((size + 1, TRACKS), np.float32)
        tracks.cumsum(axis=0, out=sums[1:])
        before, means = sums.take(spans, axis=0)
        means -= before
        means /= (spans[1] - spans[0] + 1).astype(np.float32)[:, :, None]

        rows = np.empty((len(words), FEATURES), np.float32)
        opening, closing = spans[:, :, _SENTENCES.start]
        rows[:, :-7] = means.reshape(len(words), -1)
        rows[:, -7], rows[:, -6] = np.log(words - opening + 1), np.log(closing - words)
        rivals = rival_weight(self.rivals, self.comparison.holders - 1)
        sizes = self.lead.weight, rivals, query.library.words, self.excerpt.stop - self.excerpt.first
        rows[:, -5:] = *map(log1p, sizes), query.familiar
        return rows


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
    if len(found) >= _ENOUGH_SOURCES and not (is_open := sources_here < _ENOUGH_SOURCES).all():
        # Or else a template would lead to every document that has it, and to the own words between its parts.
        kept = is_open[query.hits.word]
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
        rivals = leads.rivals(lead.source, lead.first, lead.last + 1)
        is_weak = lead.weight < max(_STRONG, _AHEAD * rival_weight(rivals, 0))
        if is_weak and not weak:
            continue
        first, stop = max(0, lead.first - _MARGIN_WORDS), min(length, lead.last + _MARGIN_WORDS)
        excerpt = query.library.excerpt(lead.source, lead.source_start - _MARGIN, lead.source_end + _MARGIN)
        yield Window(lead, first, stop, excerpt, compare(query, first, stop, excerpt), rivals)
        weak -= is_weak and counted == len(found)


@dataclass(frozen=True)
class Rewordings:
    """A `Matcher`."""

    tagger: Network

    def __call__(self, query: Query, accepted: list[Candidate]) -> list[Candidate]:
        found = list(accepted)
        for window in windows(query, found):
            found += self._pieces(query, window)
        whole = joined(found[len(accepted) :], query.reading.words.starts)
        return [each for each in whole if each.words >= _FEWEST_WORDS]

    def _pieces(self, query: Query, window: Window) -> Iterator[Candidate]:
        span, words = slice(window.first, window.stop), np.arange(window.stop - window.first)
        if sigmoid(self.tagger.logits(window.rows(query, words[::_SAMPLED])).max()) < _WORTH_TAGGING:
            return
        likely = self.tagger.probabilities(window.rows(query, words))
        if likely.max() < _THRESHOLD:
            return
        gains = np.where(query.left_out[span], -np.inf, likely - _THRESHOLD)
        costs = np.where(query.breaks[window.first : window.stop + 1], _BREAK_COST, _INNER_COST)
        for first, stop in _decode(gains.tolist(), costs.tolist()):
            if query.prose[span][first:stop].mean() >= _LEAST_PROSE and (
                there := _source_side(query, window, first, stop)
            ):
                confidence = float(likely[first:stop].mean())
                yield Candidate(
                    window.lead.source, window.first + first, window.first + stop, *there, confidence
                )


def _source_side(query: Query, window: Window, first: int, stop: int) -> tuple[int, int] | None:
    """The stretch of the excerpt that these words of the window explain best, out to nearby sentence ends."""
    excerpt, (_, partners, support, _) = window.excerpt, window.comparison
    theirs, span = excerpt.reading.words, slice(excerpt.first, excerpt.stop)
    ours = query.reading.words.stems[window.first + first : window.first + stop]
    rates = local_rates(theirs.stems[span], query.lexicon.expected_rates(theirs)[span])
    found = occurrences(np.concatenate((theirs.stems[span], ours)), len(rates))[: len(rates), 0] >= 0
    scores = bag_evidence(found, rates, len(ours)) - _TOLL
    placed = first + np.flatnonzero(support[first:stop] > 1)
    scores[partners[placed]] += 1
    start, end, _ = best_stretch.py_func(scores.tolist(), len(scores))  # too rare to be worth compiling
    if end - start < 4:
        return None
    breaks = np.flatnonzero(excerpt.reading.cues & (STOP | EDGE))
    start, end = start + excerpt.first, end + excerpt.first
    ends = []
    for place, outwards in ((start, -1), (end, 1)):
        distances = (breaks - place) * outwards
        nearest = np.where(distances < 0, -3 * distances, distances).argmin()  # a match is seldom given up
        ends.append(
            int(breaks[nearest]) if -_NEAR_BREAK <= 3 * distances[nearest] <= 3 * _NEAR_BREAK else place
        )
    return excerpt.characters(*ends) if ends[0] < ends[1] else excerpt.characters(start, end)


def _decode(gains: list[float], costs: list[float]) -> list[Span]:
    """The runs of words whose gains most exceed the costs of beginning and ending them, by Viterbi's algorithm."""
    leads, lead = [], -np.inf  # by how much it is better to be inside a passage than outside
    for gain, cost in zip(gains, costs, strict=False):
        lead = gain + (-cost if lead < -cost else cost if lead > cost else lead)
        leads.append(lead)
    edges, inside = [], False
    for word in range(len(gains), 0, -1):
        if inside != (leads[word - 1] > (-costs[word] if inside else costs[word])):
            edges.append(word)
            inside = not inside
    edges = [0] * inside + edges[::-1]
    return list(zip(edges[::2], edges[1::2], strict=True))
