"""A text as sentences with their tokens, and as overlapping windows of a few sentences each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.encoding.encoder import Encoder
from retold.meaning.encoding.static import StaticVectors, Tokens
from retold.meaning.encoding.transformer import WIDTH, unit_rows
from retold.meaning.encoding.units import cut
from retold.text.disguise import undisguise

_HALF_WINDOW = 28  # tokens, at least


@dataclass(frozen=True)
class Sentences:
    spans: NDArray[np.int64]
    """Each one's start and end in the text."""
    texts: list[str]
    """As the encoder reads them."""
    tokens: Tokens
    bounds: NDArray[np.int64]
    """Where each one's tokens begin, and where the last one's end."""
    static: StaticVectors

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """In tokens."""
        return np.diff(self.bounds)

    def part(self, first: int, stop: int) -> "Sentences":
        bounds = self.bounds[first : stop + 1]
        tokens = self.tokens[bounds[0] : bounds[-1]]
        return Sentences(
            self.spans[first:stop], self.texts[first:stop], tokens, bounds - bounds[0], self.static
        )

    def between(self, start: int, end: int) -> tuple[int, int]:
        """The first and the stop of the sentences that reach into these characters."""
        return int(self.spans[:, 1].searchsorted(start, "right")), int(self.spans[:, 0].searchsorted(end))

    def sums(self) -> Matrix:
        """Each one's static vector, which is longer the more it says."""
        return self.static.sums(self.tokens, self.bounds)

    @cached_property
    def windows(self) -> NDArray[np.int64]:
        """The first and the stop of the sentences of each window. Each shares half with the next."""
        edges, last = [0], 0
        for number, bound in enumerate(self.bounds.tolist()):
            if bound - last >= _HALF_WINDOW:
                edges.append(number)
                last = bound
        if len(edges) < 3:
            return np.array([[0, len(self)]] * bool(len(self.tokens)), np.int64).reshape(-1, 2)
        edges[-1] = len(self)
        return np.column_stack([edges[:-2], edges[2:]])

    def window_spans(self) -> NDArray[np.int64]:
        return np.column_stack([self.spans[self.windows[:, 0], 0], self.spans[self.windows[:, 1] - 1, 1]])

    def window_vectors(self) -> Matrix:
        """Static vectors of length 1."""
        if not len(self.windows):
            return np.empty((0, WIDTH), np.float32)
        halves = self.static.sums(self.tokens, self.bounds[np.unique(self.windows)])
        return unit_rows(halves[:-1] + halves[1:] if len(halves) > 1 else halves)


def sentences_of(text: str, encoder: Encoder, offset: int = 0) -> Sentences:
    """The text begins `offset` characters into its file. Look-alike letters are undone."""
    spans, plain = cut(undisguise(text))
    tokens = [encoder.tokens(each) for each in plain]
    bounds = np.cumsum([0, *map(len, tokens)])
    flat = np.fromiter(chain.from_iterable(tokens), np.int32, bounds[-1])
    return Sentences(spans + offset, plain, flat, bounds, encoder.static)


def read_sentences(texts: Sequence[str], encoder: Encoder) -> list[Sentences]:
    """For texts whose static vectors will all be wanted."""
    read = [sentences_of(text, encoder) for text in texts]
    learn_tokens(read)
    return read


def learn_tokens(texts: Sequence[Sentences]) -> None:
    """Encode all their new tokens at once, which is several times faster than as each is wanted."""
    if texts:
        texts[0].static.learn(np.concatenate([each.tokens for each in texts]))
