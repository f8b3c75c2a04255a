"""Pairs of spans that may be reuse, and the steps that they go through."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from retold.alignment import boundaries, evidence, summaries
from retold.alignment.chains import find_chains
from retold.alignment.growth import grow
from retold.alignment.joint import Joint, Spans
from retold.alignment.places import find_places
from retold.alignment.seeds import find_seeds
from retold.learning.network import Matrix, Network

_SCREEN_THRESHOLD = 0.1


@dataclass(frozen=True)
class Candidates:
    joint: Joint
    runs: Spans
    """Exact copies, longest first."""
    spans: Spans
    summaries: NDArray[np.bool_]
    """Whether each span's source is the whole document. Only the last one's can be."""

    @cached_property
    def evidence(self) -> Matrix:
        return evidence.describe(self.joint, self.spans, self.summaries)

    def summary_evidence(self, judge: Network) -> Matrix:
        """One row if there is a summary, and none otherwise."""
        if not self.summaries.any():
            return np.empty((0, summaries.FEATURES), np.float32)
        scores = judge.probabilities(self.evidence[:-1])
        return summaries.describe(self.joint, self.spans[-1], self.evidence[-1], self.spans[:-1], scores)

    def scores(self, judge: Network, summary_judge: Network) -> NDArray[np.float32]:
        scores = judge.probabilities(self.evidence)
        scores[self.summaries] = summary_judge.probabilities(self.summary_evidence(judge))
        return scores

    def screened(self, screen: Network) -> "Candidates":
        kept = screen.probabilities(self.evidence) >= _SCREEN_THRESHOLD
        return Candidates(self.joint, self.runs, self.spans[kept], self.summaries[kept])

    def movable_ends(self, number: int) -> range:
        return range(2 if self.summaries[number] else 0, 4)

    def choices(self, number: int, end: int) -> tuple[NDArray[np.int64], Matrix]:
        return boundaries.choices(self.joint, self.spans[number], end, bool(self.summaries[number]))

    def moved(self, mover: Network) -> "Candidates":
        """Each end goes to the median of where it may be: the least expected distance from the truth."""
        spans = self.spans.copy()
        for number, span in enumerate(spans):
            for end in self.movable_ends(number):
                places, rows = self.choices(number, end)
                logits = mover.logits(rows)
                odds = np.exp(logits - logits.max()).cumsum()
                span[end] = places[odds.searchsorted(odds[-1] / 2)]
            if span[0] >= span[1] or span[2] >= span[3]:
                span[:] = self.spans[number]
        distinct = sorted({tuple(span): number for number, span in enumerate(spans.tolist())}.values())
        return Candidates(self.joint, self.runs, spans[distinct], self.summaries[distinct])


def propose(joint: Joint, with_summary: bool = True) -> Candidates:
    places = find_places(joint)
    chains, partners = find_chains(joint, places)
    joint = joint._replace(partners=partners)
    runs, windows = find_seeds(joint, places)
    pieces = grow(joint, chains, np.concatenate([runs, windows]))
    spans = np.concatenate([pieces, summaries.find_summary(joint)]) if with_summary else pieces
    return Candidates(joint, runs, spans, np.arange(len(spans)) >= len(pieces))
