"""Each sentence's similarity to its nearest neighbour in the sources (Almquist and Karlgren 2011).

`semantic` and `stylometric` are the paper's scores. Three more answer its open questions, each by one change to
`semantic`: `topical` weights words by topic, `combined` adds style, and `sequence` asks that the sentences on either
side match too. `lexical` is `topical` with each word standing only for itself, and `lexical_sequence` adds sequence to
that. Sentences are compared in blocks, which bounds memory.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retold.neighbours.word_space import Hashes, Vectors, WordSpace, unit
from retold.text.words import words

Doubles = NDArray[np.float64]

PAPER_SCORES = ("semantic", "stylometric")
SCORES = (*PAPER_SCORES, "topical", "combined", "sequence", "lexical", "lexical_sequence")
BLOCK = 1024

_SIDE = 2  # sentences on each side that `sequence` looks at
_SLACK = 1  # by how many sentences they may be out of step, as rewriting splits and joins them
_DIGITS = 5  # so that rounding errors do not rank sentences that tie


@dataclass(frozen=True)
class Sentences:
    """A document. Sentence i has the words from `starts[i]` to `starts[i + 1]`."""

    hashes: Hashes
    starts: NDArray[np.int64]
    styles: NDArray[np.bool_]

    @classmethod
    def of(cls, texts: Sequence[str], styles: NDArray[np.bool_]) -> "Sentences":
        hashes = [words(text).hashes for text in texts]
        return cls(np.concatenate(hashes), np.cumsum([0, *map(len, hashes)]), styles)

    def __len__(self) -> int:
        return len(self.styles)


def nearest(text: Sentences, sources: Sequence[Sentences], space: WordSpace) -> dict[str, Vectors]:
    """For each of `SCORES`, each sentence's highest similarity to any sentence of any source."""
    best = np.full((len(SCORES), len(text)), -np.inf, dtype=np.float32)
    for source in sources:
        text_weights, source_weights = topic_weights(text.hashes, source.hashes, space)
        for rows, wide_rows, inner_rows in _blocks(len(text)):
            ours = _vectors(text, wide_rows, text_weights, space)
            for _, wide_columns, inner_columns in _blocks(len(source)):
                theirs = _vectors(source, wide_columns, source_weights, space)
                meaning, style, topical, lexical = (a @ b.T for a, b in zip(ours, theirs, strict=True))
                combined = 1 - (1 - meaning) * (2 - style)  # a different style up to doubles the distance
                blocks = (
                    meaning,
                    style,
                    topical,
                    combined,
                    _in_sequence(meaning),
                    lexical,
                    _in_sequence(lexical),
                )
                for score, block in zip(best, blocks, strict=True):
                    score[rows] = np.maximum(score[rows], block[inner_rows, inner_columns].max(axis=1))
    return dict(zip(SCORES, best.round(_DIGITS), strict=True))


def topic_weights(text: Hashes, source: Hashes, space: WordSpace) -> list[Vectors]:
    """A word is topical as far as it is commoner in the two documents than in the corpus."""
    found = np.unique_all(np.concatenate([text, source]))
    excess = found.counts / max(1, found.counts.sum()) / space.shares_of(found.values)
    return np.split(np.log1p(excess).astype(np.float32)[found.inverse_indices], [len(text)])


def _blocks(count: int) -> Iterator[tuple[slice, slice, slice]]:
    """Each block, the block with the margin that `sequence` needs, and the block's place in that."""
    for start in range(0, count, BLOCK):
        stop, first = min(count, start + BLOCK), max(0, start - _SIDE - _SLACK)
        yield slice(start, stop), slice(first, stop + _SIDE + _SLACK), slice(start - first, stop - first)


def _vectors(document: Sentences, block: slice, weights: Vectors, space: WordSpace) -> list[Doubles]:
    """A block's sentences as unit vectors for the semantic, stylometric, topical and lexical scores.

    They are in double precision, so that the rounded scores are the same on every processor.
    """
    starts = document.starts[block.start : block.stop + 1]
    inside = slice(starts[0], starts[-1])
    hashes, starts = document.hashes[inside], starts - starts[0]
    vectors = [
        space.centroids(hashes, starts),
        unit(document.styles[block].astype(np.float32)),
        space.centroids(hashes, starts, weights[inside]),
        space.index_centroids(hashes, starts, weights[inside]),
    ]
    return [each.astype(np.float64) for each in vectors]


def _in_sequence(similarity: Doubles) -> Doubles:
    """Moves each match halfway to the median of itself, the matches that lead up to it and those that follow.

    So a lone match sinks, a gap in a run is bridged, and the run's edges stay sharp.
    """
    rows, columns = similarity.shape
    padded = np.pad(similarity, [(_SIDE, _SIDE), (_SIDE + _SLACK, _SIDE + _SLACK)], mode="edge")
    loose = np.max(
        [padded[:, shift : shift + columns + 2 * _SIDE] for shift in range(2 * _SLACK + 1)], axis=0
    )
    diagonal = [loose[step : step + rows, step : step + columns] for step in range(2 * _SIDE + 1)]
    before, after = np.mean(diagonal[:_SIDE], axis=0), np.mean(diagonal[-_SIDE:], axis=0)
    return (similarity + similarity.clip(np.minimum(before, after), np.maximum(before, after))) / 2
