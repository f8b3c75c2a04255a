"""What English at large looks like, and how each token of a document departs from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes, Ngrams, Values, count_ngrams
from retold.scanning.tokens import Tokens
from retold.text.words import shingles

FLUENCY_TRAITS, TRAITS = 8, 21
COMMON_RATE = 1e-3

_SKELETON_RATE = 2e-4
_MOST_BITS = 6


@dataclass(frozen=True)
class Language:
    """A text's skeleton keeps its commonest words and only the endings of the others, in place of tags."""

    tokens: Ngrams
    skeleton: Ngrams
    skeleton_pairs: Ngrams
    """Its bigrams are the skeleton's trigrams."""

    def arrays(self) -> dict[str, Any]:
        return {key: value for name, part in vars(self).items() for key, value in part.arrays(name).items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Language":
        return cls(*(Ngrams.from_arrays(arrays, field.name) for field in fields(cls)))

    def traits(self, tokens: Tokens, rates: Values) -> list[NDArray[Any]]:
        """`TRAITS` values for each token, with those of fluency first. `rates` are the tokens' frequencies."""
        is_word, capital = tokens.letters > 0, _between(tokens.initials, "A", "Z")
        return [
            *self._fluency(tokens, rates),
            -np.log2(rates) / 4,
            rates * self.tokens.total < 1,
            rates > COMMON_RATE,
            ~_recurs(tokens.stems),
            capital,
            _between(tokens.initials, "0", "9"),
            ~is_word,
            tokens.stops,
            tokens.letters.clip(max=15) / 4,
            tokens.letters == 1,
            capital & (rates > COMMON_RATE) & (tokens.letters > 1) & _previous(is_word),
            _between(tokens.initials, "a", "z") & _previous(tokens.stops),
            ~is_word & _previous(~is_word),
        ]

    def _fluency(self, tokens: Tokens, rates: Values) -> list[NDArray[Any]]:
        """A bigram that the document repeats is its author's usage, however rare it is elsewhere."""
        skeleton = _skeleton(tokens.hashes, tokens.endings, rates)
        seen = self.tokens.bigram_counts(tokens.hashes) > 0
        repeated = np.append(False, _recurs(shingles(tokens.hashes, 2)))
        expected = rates * _previous(rates) * self.tokens.total
        association = (-np.log2(rates) - self.tokens.surprisal(tokens.hashes)).clip(-_MOST_BITS, _MOST_BITS)
        singles, doubles = self.skeleton.word_counts(skeleton), self.skeleton.bigram_counts(skeleton)
        triples = np.append(0, self.skeleton_pairs.bigram_counts(shingles(skeleton, 2)))
        of_two = _log_ratio(doubles, singles * _previous(singles) / max(self.skeleton.total, 1))
        of_three = _log_ratio(triples, doubles * _previous(doubles) / (_previous(singles) + 1))
        return [
            association,
            np.log1p(expected) * ~(seen | repeated),
            seen,
            repeated,
            of_two,
            np.minimum(of_two + 1, 0) * ~repeated,
            of_three,
            np.minimum(of_three + 1, 0),
        ]


def count_language(documents: Iterable[Tokens]) -> Language:
    """About 3 MB on disk at the most."""
    texts = [(tokens.hashes, tokens.endings) for tokens in documents]
    counted = count_ngrams((hashes for hashes, _ in texts), most_words=70_000, most_bigrams=700_000)
    skeletons = [_skeleton(hashes, endings, counted.frequencies(hashes)) for hashes, endings in texts]
    pairs = count_ngrams((shingles(skeleton, 2) for skeleton in skeletons), 60_000, 550_000)
    return Language(counted, count_ngrams(skeletons, 5_000, 150_000), pairs)


def _skeleton(hashes: Hashes, endings: Hashes, rates: Values) -> Hashes:
    return np.where(rates > _SKELETON_RATE, hashes, endings)


def _log_ratio(seen: NDArray[Any], expected: NDArray[Any]) -> NDArray[Any]:
    return np.log2((seen + 2) / (expected + 2)).clip(-_MOST_BITS, _MOST_BITS)


def _previous(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([np.zeros(1, values.dtype), values[:-1]])


def _between(codes: NDArray[np.uint32], first: str, last: str) -> NDArray[np.bool_]:
    return (codes >= ord(first)) & (codes <= ord(last))


def _recurs(keys: Hashes) -> NDArray[np.bool_]:
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse] > 1
