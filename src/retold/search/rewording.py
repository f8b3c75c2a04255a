"""The matcher for reworded text. Around each lead, a network tags the words that have a counterpart in the source."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.matching import best_stretch
from retold.alignment.reading import EDGE, STOP
from retold.learning.network import Matrix, Network
from retold.search.candidates import SLIGHT_GAP, Candidate
from retold.search.comparison import TRACKS, Comparison, bag_evidence, compare
from retold.search.joining import joined
from retold.search.leads import Lead
from retold.search.library import Excerpt
from retold.search.query import Query, local_rates
from retold.text.spans import runs

_STRONG, _FEWEST_WEAK_LEADS, _WORDS_PER_WEAK_LEAD = 8.0, 2, 300
_AHEAD = 1.3  # a strong lead also outweighs those to other sources by this factor
_ENOUGH_SOURCES = 8
_MARGIN_WORDS, _MARGIN = 110, 800

_WINDOWS = (3, 10, 35)
_SPANS = 2 * len(_WINDOWS) + 5  # also three sentences, and all that comes before and after
FEATURES = _SPANS * TRACKS + 2 + 5  # with the place in the sentence, and five figures for the lead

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

    def rows(self, query: Query) -> Matrix:
        """For each word: every track's mean over spans on both sides of it, and what is known of the lead."""
        lead, tracks, holders = self.lead, self.comparison.tracks, self.comparison.holders
        breaks = np.flatnonzero(query.breaks[self.first + 1 : self.stop]) + 1
        rows = np.empty((len(tracks), FEATURES), np.float32)
        _describe(tracks, np.concatenate([[0, 0], breaks, [len(tracks)] * 2]), rows)
        rivals = query.regions.rival_weight(lead.source, lead.first, lead.last + 1, holders - 1)
        sizes = lead.weight, rivals, query.library.words, self.excerpt.stop - self.excerpt.first
        rows[:, -5:] = *np.log1p(sizes), query.familiar
        return rows


def windows(query: Query, found: list[Candidate]) -> Iterator[Window]:
    """One for every strong lead, and for as many of the best weak ones as the document's length pays for.

    The caller may add to `found` meanwhile. A lead that adds to it is free, and one that it accounts for is skipped.
    """
    leads, length = query.regions, len(query.reading.words)
    weak, counted = _FEWEST_WEAK_LEADS + length // _WORDS_PER_WEAK_LEAD, 0
    sources_here, copied = np.zeros(length, np.int32), defaultdict[int, set[int]](set)
    for lead in map(leads.lead, range(len(leads.weights))):
        if lead.weight < _STRONG and not weak:
            return
        for each in found[counted:]:
            sources_here[each.first : each.stop] += 1
            copied[each.source].update(range(each.first, each.stop) if each.is_copy else ())
        counted, span = len(found), range(lead.first, lead.last + 1)
        new = len(span) - len(copied[lead.source].intersection(span))
        crowded = np.count_nonzero(sources_here[span.start : span.stop] >= _ENOUGH_SOURCES)
        if new <= SLIGHT_GAP or crowded > len(span) / 2:
            continue
        rivals = leads.rival_weight(lead.source, lead.first, lead.last + 1, 0)
        is_weak = lead.weight < max(_STRONG, _AHEAD * rivals)
        if is_weak and not weak:
            continue
        first, stop = max(0, lead.first - _MARGIN_WORDS), min(length, lead.last + _MARGIN_WORDS)
        excerpt = query.library.excerpt(lead.source, lead.source_start - _MARGIN, lead.source_end + _MARGIN)
        yield Window(lead, first, stop, excerpt, compare(query, first, stop, excerpt))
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
        span = slice(window.first, window.stop)
        likely = self.tagger.probabilities(window.rows(query))
        if likely.max() < _THRESHOLD:
            return
        gains = np.where(query.left_out[span], -np.inf, likely - _THRESHOLD)
        taken = np.empty(len(gains), np.bool_)
        costs = np.where(query.breaks[window.first : window.stop + 1], _BREAK_COST, _INNER_COST)
        _decode(gains, costs, taken)
        for first, stop in runs(taken):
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
    scores = bag_evidence(np.isin(theirs.stems[span], ours), rates, len(ours)) - _TOLL
    placed = first + np.flatnonzero(support[first:stop] > 1)
    scores[partners[placed]] += 1
    start, end, _ = best_stretch(scores, len(scores))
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


@njit(cache=True, nogil=True)
def _describe(tracks: Matrix, breaks: NDArray[np.int64], rows: Matrix) -> None:
    """`breaks` are the words at which sentences begin, with the window's two ends given twice."""
    size, sentence = len(tracks), 1
    sums = np.zeros((size + 1, TRACKS), np.float32)
    for word in range(size):
        for track in range(TRACKS):
            sums[word + 1, track] = sums[word, track] + tracks[word, track]
    for word in range(size):
        sentence += word >= breaks[sentence + 1]
        opening, closing = breaks[sentence], breaks[sentence + 1]
        for span in range(_SPANS):
            if span < 2 * len(_WINDOWS):
                reach = _WINDOWS[span // 2]
                first, stop = (max(0, word - reach), word) if span % 2 else (word, min(size, word + reach))
            else:
                others = breaks[sentence - 1], opening, closing, breaks[sentence + 2]
                spans = (
                    (opening, closing),
                    (others[0], opening),
                    (closing, others[3]),
                    (0, word),
                    (word, size),
                )
                first, stop = spans[span - 2 * len(_WINDOWS)]
            weight = np.float32(1 / (stop - first + 1))
            for track in range(TRACKS):
                rows[word, span * TRACKS + track] = (sums[stop, track] - sums[first, track]) * weight
        rows[word, _SPANS * TRACKS] = np.log(word - opening + 1)
        rows[word, _SPANS * TRACKS + 1] = np.log(closing - word)


@njit(cache=True, nogil=True)
def _decode(gains: NDArray[np.float64], costs: NDArray[np.float64], taken: NDArray[np.bool_]) -> None:
    """Choose the words whose gains most exceed the costs of the changes between them, by Viterbi's algorithm."""
    leads, lead = (
        np.empty_like(gains),
        -np.inf,
    )  # by how much it is better to be inside a passage than outside
    for word in range(len(gains)):
        lead = leads[word] = gains[word] + min(max(lead, -costs[word]), costs[word])
    inside = False
    for word in range(len(gains) - 1, -1, -1):
        inside = taken[word] = leads[word] > (-costs[word + 1] if inside else costs[word + 1])
