"""Passages found by meaning, together with those found by words."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from retold.alignment.aligner import Passage
from retold.meaning.passages import Paraphrase
from retold.search.search import Found
from retold.text.spans import Span, covered_length, merge_spans

_MOSTLY_WORDS = 0.8  # of a passage; it then stays one by words, and only grows
_MOSTLY_ELSEWHERE = 0.7  # of a paraphrase, that other sources hold in their words
_NEAR_IN_SOURCE, _SHORTEST_PART = 1200, 30  # characters


def matched(found: Found) -> list[Span]:
    """A passage's characters without its gaps."""
    edges = [found.passage.start, *(edge for gap in found.gaps for edge in gap), found.passage.end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def with_paraphrase(known: Sequence[Found], new: Paraphrase, source: str, source_text: str) -> list[Found]:
    """A document's passages with one more, which takes in those that it overlaps in both texts.

    It is left out if words already explain it: by other sources, or by another part of this one.
    """
    (start, end), (low, high) = new.span, new.source_span
    overlapped = [each for each in known if each.passage.start < end and start < each.passage.end]
    parts = [
        each
        for each in overlapped
        if each.source == source
        and max(each.passage.source_start - high, low - each.passage.source_end) < _NEAR_IN_SOURCE
    ]
    others = [each for each in overlapped if each not in parts]
    sentences = [each[:2] for each in new.sentences]
    unexplained = covered_length(_outside(sentences, _by_words(others)))
    if unexplained < (1 - _MOSTLY_ELSEWHERE) * covered_length(sentences):
        return list(known)
    if clash := [each.passage for each in others if each.source == source]:
        before = tuple(each for each in new.sentences if each.end <= clash[0].start)
        after = tuple(each for each in new.sentences if each.start >= clash[0].end)
        longer = max(before, after, key=len)
        return (
            with_paraphrase(known, new._replace(sentences=longer), source, source_text)
            if longer
            else list(known)
        )
    return [*(each for each in known if each not in parts), _merged(new, parts, source, source_text)]


def _merged(new: Paraphrase, parts: Sequence[Found], source: str, source_text: str) -> Found:
    pairs = [(a, b, c, d) for a, b, c, d in new.sentences]
    for each in parts:
        known = [pair[:2] for pair in pairs]
        pairs += [pair for pair in each.sentences if _outside([pair[:2]], known) == [pair[:2]]]
        for span in () if each.sentences else _outside(matched(each), known):
            if span[1] - span[0] >= _SHORTEST_PART:
                pairs.append((*span, each.passage.source_start, each.passage.source_end))
    spans = merge_spans([*(pair[:2] for pair in pairs), *(span for each in parts for span in matched(each))])
    low = min([new.source_span[0], *(each.passage.source_start for each in parts)])
    high = max([new.source_span[1], *(each.passage.source_end for each in parts)])
    score = max([new.score, *(each.passage.score for each in parts)])
    gaps = tuple((one[1], other[0]) for one, other in pairwise(spans) if other[0] - one[1] > 1)
    by_words = covered_length(_by_words(parts)) >= _MOSTLY_WORDS * covered_length(spans)
    passage = Passage(spans[0][0], spans[-1][1], low, high, score)
    return Found(source, passage, source_text[low:high], gaps, () if by_words else tuple(sorted(pairs)))


def _by_words(passages: Iterable[Found]) -> list[Span]:
    return [span for each in passages if not each.sentences for span in matched(each)]


def _outside(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    """The parts of the spans that no hole has."""
    holes, parts = merge_spans(holes), []
    for start, end in spans:
        edges = [start, *(edge for hole in holes if hole[0] < end and start < hole[1] for edge in hole), end]
        parts += [(one, other) for one, other in zip(edges[::2], edges[1::2], strict=True) if one < other]
    return parts
