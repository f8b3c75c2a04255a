"""A document cut at its seams, and the evidence that each piece does not belong in it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Network
from retold.scanning import seams
from retold.scanning.cohesion import Places, Ranges
from retold.scanning.language import FLUENCY_TRAITS, TRAITS
from retold.scanning.profile import Matrix, Profile
from retold.scanning.prose import LEAST_STOPWORDS

_STRETCH_FEATURES = TRAITS + 3 * FLUENCY_TRAITS + 31
FIRST_FEATURES = 2 * _STRETCH_FEATURES + FLUENCY_TRAITS + 1
LATER_FEATURES = FIRST_FEATURES + _STRETCH_FEATURES + 26
OWN_LOGIT = FIRST_FEATURES + 2
"""Which of the later features is the earlier opinion of the piece itself."""

_NO_SEAM, _NEVER = -10, -np.inf
_SURE = 6
_SHORT_TOKENS = 30


@dataclass(frozen=True)
class Pieces:
    document: Profile
    seam_logits: Matrix
    cuts: Places

    def __len__(self) -> int:
        return len(self.cuts) - 1

    @cached_property
    def sizes(self) -> Places:
        return np.diff(self.document.edges[self.cuts])

    @property
    def characters(self) -> Ranges:
        return self.document.starts[self.cuts[:-1]], self.document.ends[self.cuts[1:] - 1]

    @cached_property
    def prose(self) -> NDArray[np.bool_]:
        """Only these pieces may be marked. A short one is judged with its surroundings."""
        document, own = self.document, (self.cuts[:-1], self.cuts[1:])
        wider = document.before(own[0], _SHORT_TOKENS)[0], document.after(own[1], _SHORT_TOKENS)[1]
        first, last = np.where(self.sizes < _SHORT_TOKENS, wider, own)
        return document.stopwords[last] - document.stopwords[first] >= LEAST_STOPWORDS * document.size(
            (first, last)
        )

    @cached_property
    def first_features(self) -> Matrix:
        """Each piece on its own, and as part of the longer stretch between two clear seams."""
        spread = self.document.block_traits[:, :FLUENCY_TRAITS].std(0)
        overall = np.append(spread, np.log(min(self.document.edges[-1], 50_000)))
        columns = [self._stretches(self.cuts), self._stretches(seams.cuts(self.seam_logits, seams.COARSE))]
        return np.column_stack([*columns, np.tile(overall, (len(self), 1))]).astype(np.float32)

    def later_features(self, logits: Matrix) -> Matrix:
        """Given a first opinion of all pieces, each is compared with the author's text and with the rest."""
        document, own = self.document, (self.cuts[:-1], self.cuts[1:])
        logits = logits.clip(-_SURE, _SURE)
        chances = 1 / (1 + np.exp(-logits))
        foreign = chances.repeat(self.sizes)
        padded = np.pad(logits, 2, constant_values=-_SURE)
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
        """Each piece's logit."""
        return np.where(self.prose, judge.logits(features), np.float32(_NEVER))

    def _stretches(self, cuts: Places) -> Matrix:
        """For each piece, a description of the stretch between `cuts` that holds it."""
        document, (starts, ends) = self.document, (cuts[:-1], cuts[1:])
        own = starts, ends
        size, total, traits = document.size(own), document.edges[-1], document.traits(own)
        fluency, blocks = traits[:, :FLUENCY_TRAITS], document.block_traits[:, :FLUENCY_TRAITS]
        # Where most of a document was rewritten, its mean is no guide to its author, but its best part is.
        best = blocks[blocks[:, 0] >= np.quantile(blocks[:, 0], 0.75)].mean(0)
        columns = [traits, fluency - best, np.log(size), size / total, starts == 0, ends == len(document)]
        columns += [np.minimum(*self.seam_logits[[starts, ends]]), *self.seam_logits[[starts, ends]]]
        for side in (document.before(starts, 100), document.after(ends, 100)):
            columns.append(fluency - document.traits(side)[:, :FLUENCY_TRAITS])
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
    def _centred(values: Matrix, sizes: Places) -> Matrix:
        return values - np.average(values, 0, sizes).astype(np.float32)


def cut_up(document: Profile, cutter: Network) -> Pieces:
    logits = cutter.logits(seams.seam_features(document)).clip(_NO_SEAM, _SURE)
    logits[[0, -1]] = _NO_SEAM
    return Pieces(document, logits, seams.fine_cuts(document, logits))
