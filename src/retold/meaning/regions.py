"""Parts of a document and of a source that the encoder reads, and the chains of sentences between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.chains import Chain, chains
from retold.meaning.encoding.encoder import Remembering
from retold.meaning.encoding.sentences import Sentences
from retold.meaning.nearest import Hits
from retold.meaning.similarity import Similarity, similarity

FULL_TOKENS = 24
"""A sentence with fewer says less, and counts for less."""

_LEAST_GAIN, _GROWING_GAIN = 0.2, 0.3
_ROOM = 3  # sentences that are read beyond a chain, to see that it ends
_ROUNDS = 6


@dataclass(frozen=True)
class Query:
    """A document, and the nearest places to its windows among the sources of one language."""

    text: str
    sentences: Sentences
    usable: NDArray[np.bool_]
    """For each sentence, whether it may match."""
    windows: NDArray[np.int64]
    """The start and end of each that was looked up."""
    foreign: NDArray[np.bool_]
    """For each of those, whether it is in another language than the sources."""
    hits: Hits


@dataclass
class Region:
    query: Query
    source: int
    source_sentences: Sentences
    rows: tuple[int, int]
    """The first and the stop of the document's sentences that are read."""
    columns: tuple[int, int]
    """Likewise, of the source's."""
    ours: Sentences = field(init=False)
    theirs: Sentences = field(init=False)
    alike: Similarity = field(init=False)
    vectors: tuple[Matrix, Matrix] = field(init=False)
    """Of both sides' sentences, longer for those that say more."""
    gains: Matrix = field(init=False)
    chains: list[Chain] = field(init=False)

    @property
    def is_foreign(self) -> bool:
        """Whether any of the document's side is in another language than the source."""
        spans, windows = self.query.sentences.spans[slice(*self.rows)], self.query.windows
        return bool(self.query.foreign[(windows[:, 0] < spans[-1, 1]) & (spans[0, 0] < windows[:, 1])].any())

    def texts(self) -> list[str]:
        return (
            self.query.sentences.texts[slice(*self.rows)] + self.source_sentences.texts[slice(*self.columns)]
        )

    def align(self, encoder: Remembering | None) -> None:
        """Without an encoder this is a cheap sketch, whose sentences are less alike."""
        self.ours, self.theirs = (
            self.query.sentences.part(*self.rows),
            self.source_sentences.part(*self.columns),
        )
        self.alike = alike = similarity(self.ours, self.theirs, encoder)
        self.vectors = _vectors(self.ours, encoder), _vectors(self.theirs, encoder)
        scores = 0.6 * alike.encoded + 0.3 * alike.static + 0.3 * alike.tokens
        chance = (0.2 if encoder else 0.08) + 0.35 * (
            scores.mean(axis=0) + scores.mean(axis=1, keepdims=True)
        )
        ours, theirs = weights(self.ours), weights(self.theirs)
        self.gains = (scores - np.minimum(chance, 0.55)) * np.sqrt(
            ours[:, None] * np.minimum(ours[:, None], theirs)
        )
        self.gains[~self.query.usable[slice(*self.rows)]] = -1
        self.chains = list(chains(self.gains, 0.12 * ours, _LEAST_GAIN if encoder else _LEAST_GAIN / 4))

    def gain(self, chain: Chain) -> float:
        return float(self.gains[chain[:, 0], chain[:, 1]].sum())

    def grow(self) -> bool:
        """Widen the region where a chain comes near its edge. Returns whether it changed."""
        before = self.rows, self.columns
        strong = [each for each in self.chains if self.gain(each) >= _GROWING_GAIN]
        if strong:
            cells = np.vstack(strong)
            self.rows = _widened(self.rows, cells[:, 0], len(self.query.sentences))
            self.columns = _widened(self.columns, cells[:, 1], len(self.source_sentences))
        return (self.rows, self.columns) != before


def weights(sentences: Sentences) -> Matrix:
    return np.minimum(sentences.lengths / FULL_TOKENS, 1).astype(np.float32)


def _vectors(sentences: Sentences, encoder: Remembering | None) -> Matrix:
    if encoder is None:
        return sentences.sums()
    return encoder.encode(sentences.texts) * np.sqrt(sentences.lengths, dtype=np.float32)[:, None]


def align(regions: Sequence[Region], encoder: Remembering) -> None:
    """Find every region's chains. The sentences of all are encoded together, which is faster."""
    for round_ in reversed(range(_ROUNDS)):
        encoder.learn([text for each in regions for text in each.texts()])
        for each in regions:
            each.align(encoder)
        regions = [each for each in regions if round_ and each.grow()]


def _widened(read: tuple[int, int], used: NDArray[np.int64], count: int) -> tuple[int, int]:
    first, stop = read
    low, high = first + int(used.min()), first + int(used.max()) + 1
    return (
        max(0, low - _ROOM) if low - first < _ROOM - 1 else first,
        min(count, high + _ROOM) if stop - high < _ROOM - 1 else stop,
    )
