"""Candidate passages: proposing them, dropping unlikely ones, refining their ends and scoring them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from retold.alignment import boundaries, evidence, summaries
from retold.alignment.chains import find_chains
from retold.alignment.growth import grow
from retold.alignment.indexed_pair import IndexedPair, Spans
from retold.alignment.occurrences import find_occurrences
from retold.alignment.seeds import find_seeds
from retold.learning.network import Matrix, Network

_SCREEN_THRESHOLD = 0.1
_ENDS_AT_ONCE = 64

_Choices = tuple[NDArray[np.int64], Matrix]


@dataclass(frozen=True)
class Candidates:
    """All that may be reuse in one pair of documents."""

    pair: IndexedPair
    runs: Spans
    """Exact copies, longest first."""
    spans: Spans
    summaries: NDArray[np.bool_]
    """Whether each span's source is the whole document. Only the last one's can be."""

    @cached_property
    def evidence(self) -> Matrix:
        """A row of features for each span."""
        return evidence.describe(self.pair, self.spans, self.summaries)

    def summary_evidence(self, judge: Network) -> Matrix:
        """The features of the candidate summary: one row if there is one, and none otherwise."""
        if not self.summaries.any():
            return np.empty((0, summaries.FEATURES), np.float32)
        scores = judge.probabilities(self.evidence[:-1])
        return summaries.describe(self.pair, self.spans[-1], self.evidence[-1], self.spans[:-1], scores)

    def scores(self, judge: Network, summary_judge: Network) -> NDArray[np.float32]:
        """For each span, from 0 to 1, how likely it is to be reuse."""
        scores = judge.probabilities(self.evidence)
        scores[self.summaries] = summary_judge.probabilities(self.summary_evidence(judge))
        return scores

    def screened(self, screen: Network) -> "Candidates":
        """Without the spans that `screen` finds very unlikely."""
        kept = screen.probabilities(self.evidence) >= _SCREEN_THRESHOLD
        return Candidates(self.pair, self.runs, self.spans[kept], self.summaries[kept])

    def movable_ends(self, number: int) -> range:
        """The columns of a span that may be refined. A summary's source stays whole."""
        return range(2 if self.summaries[number] else 0, 4)

    def choices(self, number: int, end: int) -> _Choices:
        """The places to which one end of a span could move, and a row of features for each."""
        return boundaries.choices(self.pair, self.spans[number], end, bool(self.summaries[number]))

    def with_refined_ends(self, *networks: Network) -> "Candidates":
        """Move each end to the median of each network's distribution in turn. A median has the least expected error."""

        @lru_cache(_ENDS_AT_ONCE)  # many spans are as they were after a round
        def choices(span: tuple[int, ...], end: int, is_summary: bool) -> _Choices:
            return boundaries.choices(self.pair, np.array(span), end, is_summary)

        refined = self
        for network in networks:
            refined = refined._refined(network, choices)
        return refined

    def _refined(
        self, network: Network, choices: Callable[[tuple[int, ...], int, bool], _Choices]
    ) -> "Candidates":
        before, is_summary = list(map(tuple, self.spans.tolist())), self.summaries.tolist()
        ends = [(number, end) for number in range(len(self.spans)) for end in self.movable_ends(number)]
        spans = self.spans.copy()
        for first in range(0, len(ends), _ENDS_AT_ONCE):
            chosen = ends[first : first + _ENDS_AT_ONCE]
            places, rows = zip(*(choices(before[n], end, is_summary[n]) for n, end in chosen), strict=True)
            sizes, logits = np.array([len(each) for each in places]), network.logits(np.concatenate(rows))
            starts = sizes.cumsum() - sizes
            odds = np.exp(logits - np.maximum.reduceat(logits, starts).repeat(sizes))
            totals = odds.cumsum(dtype=np.float64)
            halves = totals[starts + sizes - 1] - np.add.reduceat(odds, starts) / 2
            spans[tuple(zip(*chosen, strict=True))] = np.concatenate(places)[totals.searchsorted(halves)]
        for number, span in enumerate(spans.tolist()):
            if span[0] >= span[1] or span[2] >= span[3]:
                spans[number] = self.spans[number]
        distinct = sorted({tuple(span): number for number, span in enumerate(spans.tolist())}.values())
        return Candidates(self.pair, self.runs, spans[distinct], self.summaries[distinct])


def propose(pair: IndexedPair, with_summary: bool = True) -> Candidates:
    """Find chains and seeds and extend them, and if asked add the best candidate for a summary."""
    occurrences = find_occurrences(pair)
    chains, partners = find_chains(pair, occurrences)
    pair = pair._replace(partners=partners)
    runs, windows = find_seeds(pair, occurrences)
    pieces = grow(pair, chains, np.concatenate([runs, windows]))
    spans = np.concatenate([pieces, summaries.find_summary(pair)]) if with_summary else pieces
    return Candidates(pair, runs, spans, np.arange(len(spans)) >= len(pieces))
