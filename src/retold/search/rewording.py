"""The matcher for reworded text. Around each lead, a network tags the words that have a counterpart in the source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from retold.alignment.matching import best_stretch
from retold.alignment.reading import EDGE, STOP
from retold.learning.linear import sigmoid
from retold.learning.network import Network
from retold.search.candidates import Candidate
from retold.search.comparison import Comparison, Sides, bag_evidence, compare
from retold.search.joining import joined
from retold.search.query import Query, local_rates
from retold.search.windows import Window, tagger_rows, windows
from retold.text.occurrences import shared
from retold.text.spans import Span

# Most windows hold nothing. One word in so many is tagged first, and the rest only if one of those is this likely.
_SAMPLED, _WORTH_TAGGING = 8, 0.3

# A word is taken from this probability up, if it makes up for the cost of beginning or ending a passage there.
_THRESHOLD, _BREAK_COST, _INNER_COST = 0.45, 0.6, 2.5
_FEWEST_WORDS = 20
_LEAST_PROSE = 0.6
_NEAR_BREAK = 12
_TOLL = 0.1  # on each word of the source, as a long passage has most of its common words


@dataclass(frozen=True)
class Rewordings:
    """A `Matcher`."""

    tagger: Network

    def __call__(
        self, queries: Sequence[Query], accepted: Sequence[list[Candidate]]
    ) -> list[list[Candidate]]:
        """A document's next window depends on what its last one held, so the documents take a step each at a time."""
        found = [list(each) for each in accepted]
        searches = [(own, windows(query, own)) for query, own in zip(queries, found, strict=True)]
        while steps := [(own, rest, window) for own, rest in searches if (window := next(rest, None))]:
            searches, chosen = [each[:2] for each in steps], [each[2] for each in steps]
            comparisons = compare([each.sides for each in chosen])
            rows, firsts = tagger_rows(chosen, comparisons, _SAMPLED)
            highest = sigmoid(np.maximum.reduceat(self.tagger.logits(rows), firsts))
            for number in np.flatnonzero(highest >= _WORTH_TAGGING).tolist():
                searches[number][0].extend(self._pieces(chosen[number], comparisons[number]))
        return [
            [
                each
                for each in joined(own[len(known) :], query.reading.words.starts)
                if each.words >= _FEWEST_WORDS
            ]
            for query, own, known in zip(queries, found, accepted, strict=True)
        ]

    def _pieces(self, window: Window, comparison: Comparison) -> Iterator[Candidate]:
        query, floor, ceiling, *_ = window.sides
        span = slice(floor, ceiling)
        likely = self.tagger.probabilities(tagger_rows([window], [comparison])[0])
        if likely.max() < _THRESHOLD:
            return
        gains = np.where(query.left_out[span] | window.settled, -np.inf, likely - _THRESHOLD)
        costs = np.where(query.breaks[floor : ceiling + 1], _BREAK_COST, _INNER_COST)
        for first, stop in _decode(gains.tolist(), costs.tolist()):
            if query.prose[span][first:stop].mean() >= _LEAST_PROSE and (
                there := _source_side(window.sides, comparison, first, stop)
            ):
                confidence = float(likely[first:stop].mean())
                yield Candidate(window.lead.source, floor + first, floor + stop, *there, confidence)


def _source_side(sides: Sides, comparison: Comparison, first: int, stop: int) -> tuple[int, int] | None:
    """The stretch of the excerpt that these words of the window explain best, out to nearby sentence ends."""
    (query, floor, _, excerpt, _), (_, partners, support, _) = sides, comparison
    theirs, span = excerpt.reading.words, slice(excerpt.first, excerpt.stop)
    ours = query.reading.words.stems[floor + first : floor + stop]
    rates = local_rates(theirs.stems[span], query.lexicon.expected_rates(theirs)[span])
    scores = bag_evidence(shared(theirs.stems[span], ours), rates, len(ours)) - _TOLL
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
