"""A document divided into segments, and the features that show whether each belongs in it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import sigmoid
from retold.learning.network import Network
from retold.scanning import boundaries
from retold.scanning.cohesion import Positions, Ranges
from retold.scanning.language import FLUENCY_FEATURES, TOKEN_FEATURES
from retold.scanning.profile import Matrix, Profile
from retold.scanning.prose import LEAST_STOPWORDS

_STRETCH_FEATURES = TOKEN_FEATURES + 3 * FLUENCY_FEATURES + 31
FIRST_FEATURES = 2 * _STRETCH_FEATURES + FLUENCY_FEATURES + 1
LATER_FEATURES = FIRST_FEATURES + _STRETCH_FEATURES + 26
OWN_LOGIT = FIRST_FEATURES + 2
"""The column of the later features that holds the previous judge's logit for the segment itself."""

_NO_BOUNDARY, _NEVER = -10, -np.inf
_LARGEST_LOGIT = 6
_SHORT_TOKENS = 30


@dataclass(frozen=True)
class Segments:
    """A document divided into runs of sentences, each of which is marked or not as a whole."""

    document: Profile
    boundary_logits: Matrix
    """For each edge between sentences, the log odds that the style or subject changes there."""
    cuts: Positions
    """The first sentence of each segment, and then the number of sentences."""

    def __len__(self) -> int:
        return len(self.cuts) - 1

    @cached_property
    def sizes(self) -> Positions:
        """Each segment's length in tokens."""
        return np.diff(self.document.edges[self.cuts])

    @property
    def characters(self) -> Ranges:
        """Where each segment starts and ends in the text."""
        return self.document.starts[self.cuts[:-1]], self.document.ends[self.cuts[1:] - 1]

    @cached_property
    def prose(self) -> NDArray[np.bool_]:
        """Whether each segment is English prose, and so may be marked. A short one counts with its surroundings."""
        document, own = self.document, (self.cuts[:-1], self.cuts[1:])
        wider = document.before(own[0], _SHORT_TOKENS)[0], document.after(own[1], _SHORT_TOKENS)[1]
        first, last = np.where(self.sizes < _SHORT_TOKENS, wider, own)
        return document.stopwords[last] - document.stopwords[first] >= LEAST_STOPWORDS * document.size(
            (first, last)
        )

    @cached_property
    def first_features(self) -> Matrix:
        """Features of each segment on its own, and as part of the longer stretch between two clear boundaries."""
        spread = self.document.block_features[:, :FLUENCY_FEATURES].std(0)
        overall = np.append(spread, np.log(min(self.document.edges[-1], 50_000)))
        columns = [
            self._stretches(self.cuts),
            self._stretches(boundaries.cuts(self.boundary_logits, boundaries.COARSE)),
        ]
        return np.column_stack([*columns, np.tile(overall, (len(self), 1))]).astype(np.float32)

    def later_features(self, logits: Matrix) -> Matrix:
        """Features given the previous judge's logits: each segment against what seems the author's, and the rest."""
        document, own = self.document, (self.cuts[:-1], self.cuts[1:])
        logits = logits.clip(-_LARGEST_LOGIT, _LARGEST_LOGIT)
        chances = sigmoid(logits)
        foreign = chances.repeat(self.sizes)
        padded = np.pad(logits, 2, constant_values=-_LARGEST_LOGIT)
        columns = [padded[shift : shift + len(self)] for shift in range(5)]
        before = np.append(0, foreign.cumsum(dtype=float))[document.edges]
        for tokens in (200, 1500):
            for ranges in (document.before(own[0], tokens), document.after(own[1], tokens)):
                columns.append((before[ranges[1]] - before[ranges[0]]) / (document.size(ranges) + 1))
        others = (before[-1] - chances * self.sizes) / (document.edges[-1] - self.sizes + 100)
        columns += [others, np.log(others + 1e-3)]
        for weights in (1 - foreign, foreign):
            columns.append(self._centred(document.elsewhere(own, own, weights), self.sizes))
            columns.append(document.near(own, document.before(own[0], 4000), weights))
            columns.append(document.near(own, document.after(own[1], 4000), weights))
        changes = np.flatnonzero(np.diff(logits > -0.5)) + 1
        runs = np.concatenate([[0], changes, [len(self)]])
        mean = np.add.reduceat(logits * self.sizes, runs[:-1]) / np.add.reduceat(self.sizes, runs[:-1])
        columns += [mean.repeat(np.diff(runs)), columns[-6] - columns[-3], self._stretches(self.cuts[runs])]
        return np.column_stack([self.first_features, *columns]).astype(np.float32)

    def judged(self, judge: Network, features: Matrix) -> Matrix:
        """Each segment's logit by one judge. What is not prose gets minus infinity."""
        return np.where(self.prose, judge.logits(features), np.float32(_NEVER))

    def _stretches(self, cuts: Positions) -> Matrix:
        """For each segment, a description of the stretch between `cuts` that holds it."""
        document, (starts, ends) = self.document, (cuts[:-1], cuts[1:])
        own = starts, ends
        size, total, features = document.size(own), document.edges[-1], document.features(own)
        fluency, blocks = features[:, :FLUENCY_FEATURES], document.block_features[:, :FLUENCY_FEATURES]
        # Where most of a document was rewritten, its mean is no guide to its author, but its best part is.
        best = blocks[blocks[:, 0] >= np.quantile(blocks[:, 0], 0.75)].mean(0)
        columns = [features, fluency - best, np.log(size), size / total, starts == 0, ends == len(document)]
        columns += [np.minimum(*self.boundary_logits[[starts, ends]]), *self.boundary_logits[[starts, ends]]]
        for side in (document.before(starts, 100), document.after(ends, 100)):
            columns.append(fluency - document.features(side)[:, :FLUENCY_FEATURES])
        far = document.before(starts, 2000)[0], document.after(ends, 2000)[1]
        rest = document.elsewhere(own, own)
        columns += [rest, self._centred(rest, size), self._centred(document.elsewhere(own, far), size)]
        for tokens in (100, 500, 3000):
            before, after = document.before(starts, tokens), document.after(ends, tokens)
            columns += [document.near(own, before), document.near(own, after)]
            # After an insertion the text takes up where it left off; after a change of subject it does not.
            columns.append(document.near(after, before))
        return np.column_stack(columns)[cuts.searchsorted(self.cuts[:-1], "right") - 1]

    @staticmethod
    def _centred(values: Matrix, sizes: Positions) -> Matrix:
        return values - np.average(values, 0, sizes).astype(np.float32)


def split_document(document: Profile, boundary_network: Network) -> Segments:
    """Divide a document where the network finds a change likely."""
    logits = boundary_network.logits(boundaries.boundary_features(document)).clip(
        _NO_BOUNDARY, _LARGEST_LOGIT
    )
    logits[[0, -1]] = _NO_BOUNDARY
    return Segments(document, logits, boundaries.fine_cuts(document, logits))
