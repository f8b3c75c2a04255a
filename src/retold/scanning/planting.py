"""Making examples from clean documents: taking excerpts, and planting foreign passages in them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans
from retold.text.spans import Span

Spans = Sequence[Span]

_WORD_CHARACTERS = 6
_MOST_EXCERPTS = 15


@dataclass(frozen=True)
class Example:
    """A document whose foreign passages are known. It is clean if it has none."""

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
    """Up to `count` excerpts of `length` words, spread over the documents as far as each has room."""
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
    """Put each passage before one of the host's sentences or at its end. Returns the text and where they are."""
    places = rng.choices([*_sentence_starts(host), len(host)], k=len(passages))
    return insert(host, passages, sorted(places), before=" ")


def insert(host: str, passages: Sequence[str], places: Sequence[int], before: str = "") -> tuple[str, Spans]:
    """The host with each passage at its offset, after `before` and followed by a space; and where they then are."""
    text, spans, copied = "", [], 0
    for passage, place in zip(passages, places, strict=True):
        text += host[copied:place] + before
        spans.append((len(text), len(text) + len(passage)))
        text, copied = f"{text}{passage} ", place
    return text + host[copied:], spans


def sentence_offsets(text: str) -> list[Span]:
    """Where each sentence lies in the text as it is given."""
    normalised = normalise(text)
    return [normalised.span(*span) for span in sentence_spans(normalised.text)]


def _sentence_starts(text: str) -> list[int]:
    return [start for start, _ in sentence_offsets(text)]
