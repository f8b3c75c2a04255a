"""Documents to learn from and to measure on, made from clean ones."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans

Spans = Sequence[tuple[int, int]]

_WORD_CHARACTERS = 6
_MOST_EXCERPTS = 15


@dataclass(frozen=True)
class Example:
    text: str
    group: str
    """Examples made from the same document are kept in the same fold."""
    collection: str
    """The limit on false marks must hold for the clean examples of each collection."""
    spans: Spans = ()
    """The characters that do not belong."""
    kinds: Sequence[str] = ()
    """How each span was made, if that is known."""


def excerpt(text: str, length: int, rng: random.Random) -> str:
    """About `length` words, from the start of a sentence to the end of one where there are any."""
    characters = _WORD_CHARACTERS * length
    start = rng.randrange(max(1, len(text) - characters - 400))
    window = text[start : start + characters + 400]
    starts = _sentence_starts(window)
    first = next((place for place in starts if 0 < place < 300), 0) if start else 0
    return window[
        first : next((place for place in starts if place >= first + characters), len(window))
    ].strip()


def excerpts(documents: Sequence[Example], length: int, count: int, rng: random.Random) -> list[Example]:
    """Up to `count`, spread over the documents, and no more from one than it has room for."""
    room = [
        (turn, rng.random(), index)
        for index, document in enumerate(documents)
        for turn in range(min(_MOST_EXCERPTS, len(document.text) // (_WORD_CHARACTERS * length)))
    ]
    chosen = (documents[index] for *_, index in sorted(room)[:count])
    return [
        Example(excerpt(each.text, length, rng), each.group, f"{each.collection}.{length}_words")
        for each in chosen
    ]


def plant(host: str, passages: Sequence[str], rng: random.Random) -> tuple[str, Spans]:
    """Put each passage before one of the host's sentences."""
    places = sorted(rng.choices([*_sentence_starts(host), len(host)], k=len(passages)))
    text, spans = host[: places[0]], []
    for passage, place, following in zip(passages, places, [*places[1:], len(host)], strict=True):
        spans.append((len(text) + 1, len(text) + 1 + len(passage)))
        text += f" {passage} {host[place:following]}"
    return text, spans


def _sentence_starts(text: str) -> list[int]:
    normalised = normalise(text)
    return [int(normalised.starts[start]) for start, _ in sentence_spans(normalised.text)]
