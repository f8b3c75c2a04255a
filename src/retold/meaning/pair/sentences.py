"""One text as sentences, each with its vector and its terms, and the terms that two texts' sentences share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.lexicon import Lexicon, rarity
from retold.alignment.reading import CAPITAL, DIGIT, EDGE, STOP, Reading
from retold.learning.network import Matrix
from retold.meaning.encoding.units import cut
from retold.text.references import mostly_inside, reference_list
from retold.text.words import shingles

Encode = Callable[[list[str]], Matrix]
"""Sentences to vectors of length 1, as `Encoder.encode` gives them."""
Indices = NDArray[np.int64]


class Terms(NamedTuple):
    """Which sentence has which term, once for each, ordered by term."""

    hashes: NDArray[np.uint64]
    sentences: Indices
    weights: Matrix
    """Higher for a term that is rare in the language."""


@dataclass(frozen=True)
class Sentences:
    spans: Indices
    """The start and the end of each, in characters."""
    vectors: Matrix
    letters: Matrix
    terms: tuple[Terms, ...]
    """Stems, pairs of stems, and names and numbers."""

    def __len__(self) -> int:
        return len(self.spans)

    def part(self, first: int, stop: int) -> "Sentences":
        terms = []
        for each in self.terms:
            kept = (each.sentences >= first) & (each.sentences < stop)
            terms.append(Terms(each.hashes[kept], each.sentences[kept] - first, each.weights[kept]))
        return Sentences(
            self.spans[first:stop], self.vectors[first:stop], self.letters[first:stop], tuple(terms)
        )


def prose(text: str) -> tuple[Indices, list[str]]:
    """The spans and the wording of a text's sentences. Lists of references all mean much the same, and are left out."""
    references = reference_list(text)
    spans, wording = cut(text)
    kept = [
        place for place, (a, b) in enumerate(spans.tolist()) if not mostly_inside((a, b), references, 0.5)
    ]
    return spans[kept], [wording[place] for place in kept]


def read_sentences(reading: Reading, encode: Encode, lexicon: Lexicon) -> Sentences:
    spans, wording = prose(reading.text)
    words, cues = reading.words, reading.cues[:-1]
    sentence = spans[:, 0].searchsorted(words.starts, "right") - 1
    inside = words.starts < np.append(spans[:, 1], 0)[sentence]
    weights = rarity(lexicon.expected_rates(words))
    named = (cues & DIGIT > 0) | (cues & (CAPITAL | STOP | EDGE) == CAPITAL)
    kinds = (
        (words.stems, weights, inside),
        (shingles(words.stems, 2), (weights[1:] + weights[:-1]) / 2, inside[:-1]),
        (words.stems, weights, inside & named),
    )
    terms = tuple(
        _terms(hashes[kept], sentence[: len(kept)][kept], each[kept]) for hashes, each, kept in kinds
    )
    letters = np.bincount(sentence[inside], words.lengths[inside], len(spans)).astype(np.float32) + 1
    return Sentences(spans, encode(wording) if wording else np.empty((0, 0), np.float32), letters, terms)


def _terms(hashes: NDArray[np.uint64], sentences: Indices, weights: Matrix) -> Terms:
    order = hashes.argsort(kind="stable")
    hashes, sentences = hashes[order], sentences[order]
    new = np.ones(len(order), bool)
    new[1:] = (hashes[1:] != hashes[:-1]) | (sentences[1:] != sentences[:-1])
    return Terms(hashes[new], sentences[new], weights[order][new].astype(np.float32))


@njit(cache=True, nogil=True)
def shared_terms(text: Terms, source: Terms, rows: int, columns: int) -> tuple[Matrix, Matrix, Matrix]:
    """The weight of the terms that each sentence of the text shares with each of the source, and two totals a side.

    The totals of a sentence are for all its terms, and for those that the other text has anywhere. A term weighs
    less the more sentences of either text have it, so the subject's own words count for little.
    """
    shared = np.zeros((rows, columns), np.float32)
    of_text, of_source = np.zeros((2, rows), np.float32), np.zeros((2, columns), np.float32)
    here = there = 0
    while here < len(text.hashes) or there < len(source.hashes):
        from_text = there == len(source.hashes) or (
            here < len(text.hashes) and text.hashes[here] <= source.hashes[there]
        )
        term = text.hashes[here] if from_text else source.hashes[there]
        weight = text.weights[here] if from_text else source.weights[there]
        stop, source_stop = here, there
        while stop < len(text.hashes) and text.hashes[stop] == term:
            stop += 1
        while source_stop < len(source.hashes) and source.hashes[source_stop] == term:
            source_stop += 1
        weight = weight**2 / np.sqrt(max(stop - here, source_stop - there))
        for row in text.sentences[here:stop]:
            of_text[0, row] += weight
            of_text[1, row] += weight * (source_stop > there)
            for column in source.sentences[there:source_stop]:
                shared[row, column] += weight
        for column in source.sentences[there:source_stop]:
            of_source[0, column] += weight
            of_source[1, column] += weight * (stop > here)
        here, there = stop, source_stop
    return shared, of_text, of_source
