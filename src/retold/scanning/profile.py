"""A document reduced to what scanning needs.

Positions count sentences. An edge is the position between two sentences, or an end of the document.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from retold.scanning.cohesion import Positions, Ranges, cohesion
from retold.scanning.language import Language
from retold.scanning.prose import stopwords
from retold.scanning.tokens import Tokens

Matrix = NDArray[np.float32]

_RAREST = 2e-6
_SHRINKAGE_TOKENS = 5
_BLOCK_TOKENS = 100


@dataclass(frozen=True)
class Profile:
    """Running totals over a document, from which any run of sentences can be described quickly."""

    edges: Positions
    """The first token of each sentence, and then the number of tokens."""
    starts: Positions
    ends: Positions
    """Each sentence's characters in the text as it was given."""
    sums: NDArray[np.float64]
    """By edge and feature: the sum, over the tokens before it, of the departures from the document's mean."""
    stopwords: Positions
    """How many stopwords come before each edge."""
    terms: NDArray[np.int32]
    """Each token's stem, as an index into the rates."""
    general_rates: Matrix
    """Each stem's share of English text."""
    own_rates: Matrix
    """Halfway between the language's rates and the document's."""

    def __len__(self) -> int:
        return len(self.starts)

    def size(self, ranges: Ranges) -> Positions:
        return self.edges[ranges[1]] - self.edges[ranges[0]]

    def before(self, places: Positions, tokens: int) -> Ranges:
        """The fewest whole sentences before each place that hold so many tokens, if there are as many."""
        return (self.edges.searchsorted(self.edges[places] - tokens, "right") - 1).clip(min=0), places

    def after(self, places: Positions, tokens: int) -> Ranges:
        return places, self.edges.searchsorted(self.edges[places] + tokens).clip(max=len(self))

    def blocks(self, tokens: int) -> Positions:
        """Cuts that part the document evenly, with both of its ends."""
        count = max(1, self.edges[-1] // tokens)
        return np.unique(self.edges.searchsorted(np.arange(count + 1) * self.edges[-1] // count))

    def features(self, ranges: Ranges) -> Matrix:
        """Each range's mean of each feature, less the document's, so that none is read on an absolute scale."""
        totals = self.sums[ranges[1]] - self.sums[ranges[0]]
        return (totals / (self.size(ranges) + _SHRINKAGE_TOKENS)[:, None]).astype(np.float32)

    @cached_property
    def block_features(self) -> Matrix:
        cuts = self.blocks(_BLOCK_TOKENS)
        return self.features((cuts[:-1], cuts[1:]))

    def near(self, targets: Ranges, references: Ranges, weights: Matrix | None = None) -> Matrix:
        """Cohesion with other stretches, beyond what any two stretches of this document share."""
        return self._cohesion(self.own_rates, targets, references, weights, outside=False)

    def elsewhere(self, targets: Ranges, left_out: Ranges, weights: Matrix | None = None) -> Matrix:
        """Cohesion with the rest of the document, beyond what any two texts share."""
        return self._cohesion(self.general_rates, targets, left_out, weights, outside=True)

    def _cohesion(
        self, rates: Matrix, targets: Ranges, references: Ranges, weights: Matrix | None, outside: bool
    ) -> Matrix:
        weights = np.ones(len(self.terms), np.float32) if weights is None else weights
        targets, references = ((self.edges[first], self.edges[last]) for first, last in (targets, references))
        return cohesion(self.terms, rates, weights, targets, references, outside)


def profile(tokens: Tokens, language: Language) -> Profile:
    """The profile of a document, which must have at least one word."""
    edges = tokens.sentence_edges()
    distinct, firsts, kinds = np.unique(tokens.hashes, return_index=True, return_inverse=True)
    rates = language.tokens.frequencies(distinct)
    stems = np.unique(tokens.stems[firsts], return_inverse=True)[1]
    terms = stems[kinds].astype(np.int32)
    general = np.bincount(stems, rates) + _RAREST
    own = (general + np.bincount(terms) / len(terms)) / 2

    features = language.features(tokens, rates[kinds])
    sums = np.zeros((len(edges), len(features)))
    sums[1:] = np.column_stack(
        [np.add.reduceat(feature, edges[:-1], dtype=float) for feature in features]
    ).cumsum(0)
    sums -= edges[:, None] * sums[-1] / len(tokens)
    starts, ends = tokens.starts[edges[:-1]], tokens.ends[edges[1:] - 1]
    counts = np.append(0, stopwords(tokens).cumsum())[edges]
    return Profile(
        edges, starts, ends, sums, counts, terms, general.astype(np.float32), own.astype(np.float32)
    )
