"""Passages as whole sentences, each with its counterpart in the source."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_BETWEEN, _BETWEEN_IN_SOURCE = 700, 1500  # characters between two parts of one passage


class Counterparts(NamedTuple):
    """A sentence of the document, and the source's that is most like it."""

    start: int
    end: int
    source_start: int
    source_end: int


class Paraphrase(NamedTuple):
    source: int
    sentences: tuple[Counterparts, ...]
    """In the document's order. Any between them are the writer's own."""
    score: float

    @property
    def span(self) -> tuple[int, int]:
        return self.sentences[0].start, self.sentences[-1].end

    @property
    def source_span(self) -> tuple[int, int]:
        return min(each.source_start for each in self.sentences), max(
            each.source_end for each in self.sentences
        )


def joined(passages: Sequence[Paraphrase]) -> list[Paraphrase]:
    """A sentence goes to the longest of a source's passages that have it. Those that then follow on become one."""
    taken, parts = defaultdict[int, list[tuple[int, int]]](list), []
    for each in sorted(passages, key=lambda each: each.span[0] - each.span[1]):
        others = taken[each.source]
        left = tuple(
            one for one in each.sentences if not any(start <= one.start < end for start, end in others)
        )
        if left:
            parts.append(each._replace(sentences=left))
            others.append(parts[-1].span)
    whole: list[Paraphrase] = []
    for each in sorted(parts, key=lambda each: (each.source, each.span)):
        if whole and _follows(whole[-1], each):
            last = whole.pop()
            each = Paraphrase(each.source, last.sentences + each.sentences, max(last.score, each.score))
        whole.append(each)
    return whole


def _follows(one: Paraphrase, other: Paraphrase) -> bool:
    (low, high), (other_low, other_high) = one.source_span, other.source_span
    apart = max(other_low - high, low - other_high)
    return (
        one.source == other.source and other.span[0] - one.span[1] < _BETWEEN and apart < _BETWEEN_IN_SOURCE
    )
