"""N-grams of English, and the features of fluency and style that they give to each token of a document."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes, Ngrams, Values, count_ngrams
from retold.scanning.tokens import Tokens
from retold.text.words import shingles

FLUENCY_FEATURES, TOKEN_FEATURES = 8, 21
COMMON_RATE = 1e-3

_OWN_CLASS_RATE = 2e-4
_MOST_BITS = 6
_STORED_NAMES = ("tokens", "skeleton", "skeleton_pairs")


@dataclass(frozen=True)
class Language:
    """N-grams of tokens, and of word classes, which stand in for part-of-speech tags.

    A common word is a class of its own. The class of any other is its last two letters.
    """

    tokens: Ngrams
    classes: Ngrams
    class_pairs: Ngrams
    """Over pairs of classes, so that its bigrams are trigrams of classes."""

    def arrays(self) -> dict[str, Any]:
        """For a model's file."""
        parts = zip(_STORED_NAMES, vars(self).values(), strict=True)
        return {key: value for name, part in parts for key, value in part.arrays(name).items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Language":
        return cls(*(Ngrams.from_arrays(arrays, name) for name in _STORED_NAMES))

    def features(self, tokens: Tokens, rates: Values) -> list[NDArray[Any]]:
        """The features of each token, with those of fluency first. `rates` are the tokens' frequencies."""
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
        """How well each token follows those before it. A bigram that the document repeats counts as usual."""
        classes = _classes(tokens.hashes, tokens.endings, rates)
        seen = self.tokens.bigram_counts(tokens.hashes) > 0
        repeated = np.append(False, _recurs(shingles(tokens.hashes, 2)))
        expected = rates * _previous(rates) * self.tokens.total
        association = (-np.log2(rates) - self.tokens.surprisal(tokens.hashes)).clip(-_MOST_BITS, _MOST_BITS)
        singles, doubles = self.classes.word_counts(classes), self.classes.bigram_counts(classes)
        triples = np.append(0, self.class_pairs.bigram_counts(shingles(classes, 2)))
        of_two = _log_ratio(doubles, singles * _previous(singles) / max(self.classes.total, 1))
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
    """Count the n-grams of these documents. They take about 3 MB on disk at the most."""
    texts = [(tokens.hashes, tokens.endings) for tokens in documents]
    counted = count_ngrams((hashes for hashes, _ in texts), most_words=70_000, most_bigrams=700_000)
    classed = [_classes(hashes, endings, counted.frequencies(hashes)) for hashes, endings in texts]
    pairs = count_ngrams((shingles(classes, 2) for classes in classed), 60_000, 550_000)
    return Language(counted, count_ngrams(classed, 5_000, 150_000), pairs)


def _classes(hashes: Hashes, endings: Hashes, rates: Values) -> Hashes:
    return np.where(rates > _OWN_CLASS_RATE, hashes, endings)


def _log_ratio(seen: NDArray[Any], expected: NDArray[Any]) -> NDArray[Any]:
    return np.log2((seen + 2) / (expected + 2)).clip(-_MOST_BITS, _MOST_BITS)


def _previous(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([np.zeros(1, values.dtype), values[:-1]])


def _between(codes: NDArray[np.uint32], first: str, last: str) -> NDArray[np.bool_]:
    return (codes >= ord(first)) & (codes <= ord(last))


def _recurs(keys: Hashes) -> NDArray[np.bool_]:
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse] > 1
