"""Texts whose reused passages are known, and the ways to make them from honest ones."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from retold.scanning.planting import plant

UNKNOWN = "?"
"""The origin of text that is reused, but from a source that cannot be told."""

# The fewest and the most words of a planted sentence, and how many of them are changed.
SENTENCES = {
    "short": (12, 15, 0),
    "long": (16, 25, 0),
    "short_changed": (12, 15, 2),
    "long_changed": (16, 30, 2),
}

_SENTENCE_END = re.compile(r"(?<=[^\W\d][^\W\d][.!?।؟])\s+|(?<=[\u0900-\u097f]।)\s+")


class Piece(NamedTuple):
    """Two texts share a passage if they have pieces of the same origin."""

    start: int
    end: int
    origin: str


@dataclass(frozen=True)
class Labelled:
    text: str
    pieces: Sequence[Piece] = ()

    @classmethod
    def whole(cls, text: str, origin: str) -> "Labelled":
        return cls(text, [Piece(0, len(text), origin)])


@dataclass(frozen=True)
class Batch:
    """One check. Without sources, the documents are compared with each other."""

    documents: list[Labelled]
    sources: list[Labelled] = field(default_factory=list)


def planted(host: str, passages: Sequence[tuple[str, str]], rng: random.Random) -> Labelled:
    """An honest text with passages, each given with its origin, put between its sentences in this order."""
    if not passages:
        return Labelled(host)
    text, spans = plant(host, [passage for passage, _ in passages], rng)
    return Labelled(text, [Piece(*span, origin) for span, (_, origin) in zip(spans, passages, strict=True)])


def sentences(text: str, fewest: int = 0, most: int = 1 << 30) -> list[str]:
    """Those with so many words. One that ends on an abbreviation may be cut there."""
    edges = [0, *(gap.end() for gap in _SENTENCE_END.finditer(text)), len(text)]
    found = (text[start:end].strip() for start, end in pairwise(edges))
    return [each for each in found if fewest <= len(each.split()) <= most]


def opening(text: str, words: int) -> str:
    return " ".join(text.split()[:words])


def with_words_changed(text: str, count: int, vocabulary: Sequence[str], rng: random.Random) -> str:
    """Any `count` of the words are replaced by others, which keep their punctuation."""
    tokens = text.split()
    for place in rng.sample(range(len(tokens)), min(count, len(tokens))):
        tokens[place] = rng.choice(vocabulary).strip(".,;:!?") + re.sub(
            r"^.*?(?=[.,;:!?]*$)", "", tokens[place], count=1
        )
    return " ".join(tokens)


def shuffled(text: str, rng: random.Random) -> str:
    """The words in a random order, with up to a third of them left out."""
    tokens = text.split()
    return " ".join(rng.sample(tokens, round(len(tokens) * rng.choice((0.67, 0.8, 0.9, 1)))))
