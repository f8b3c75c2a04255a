"""A passage that was found by meaning, as rows that put each sentence beside its counterpart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from retold.checking.findings import Match
from retold.checking.flags import Flags
from retold.text.disguise import undisguise
from retold.text.spans import Span, merge_spans, runs
from retold.text.words import Words, shingles, words

_LONG_WORD, _PHRASE = 5, 3  # any two sentences share some shorter words and phrases


class Row(NamedTuple):
    """Offsets count from the start of the passage's side. A side is None where the other has no counterpart."""

    ours: Span | None
    theirs: Span | None


def sentence_rows(match: Match, passage: str) -> list[Row]:
    """In the document's order. They hold all the words of both sides, and `passage` is the document's."""
    pairs = _pairs(match)
    unpaired = list(_between(merge_spans(theirs for _, theirs in pairs), match.source_text))
    rows = [Row(*pair) for pair in pairs]
    rows += [Row(span, None) for span in _between([ours for ours, _ in pairs], passage)]
    shown: list[Row] = []
    for row in sorted(rows, key=lambda each: each.ours or ()):
        while row.theirs and unpaired and unpaired[0][1] <= row.theirs[0]:
            shown.append(Row(None, unpaired.pop(0)))
        shown.append(row)
    return shown + [Row(None, span) for span in unpaired]


def _pairs(match: Match) -> list[tuple[Span, Span]]:
    """Within the passage. A sentence that was split, or two that were joined, make one pair."""

    def inside(first: int, last: int, start: int, end: int) -> Span:
        return max(start, first) - first, min(end, last) - first

    pairs: list[tuple[Span, Span]] = []
    for sentence in sorted(match.sentences):
        ours = inside(match.start, match.end, *sentence[:2])
        theirs = inside(match.source_start, match.source_end, *sentence[2:])
        if ours[0] >= ours[1] or theirs[0] >= theirs[1]:
            continue
        if pairs and (ours[0] < pairs[-1][0][1] or theirs == pairs[-1][1]):
            before, theirs_before = pairs.pop()
            ours, theirs = _hull(before, ours), _hull(theirs_before, theirs)
        pairs.append((ours, theirs))
    return pairs


def _hull(one: Span, other: Span) -> Span:
    return min(one[0], other[0]), max(one[1], other[1])


def _between(spans: list[Span], text: str) -> Iterator[Span]:
    """The parts of a text that have words and lie outside these ordered spans, without white space at their ends."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if any(map(str.isalnum, part := text[start:end])):
            yield end - len(part.lstrip()), start + len(part.rstrip())


def shared_words(one: str, other: str) -> tuple[list[Span], list[Span]]:
    """For each of two sentences, where it has long words, numbers and phrases that the other has too."""
    ours, theirs = words(undisguise(one)), words(undisguise(other))
    return _spans(ours, _kept(one, ours, theirs)), _spans(theirs, _kept(other, theirs, ours))


def _kept(text: str, own: Words, other: Words) -> Flags:
    is_number = np.array([text[start].isdigit() for start in own.starts.tolist()], dtype=bool)
    kept = np.isin(own.hashes, other.hashes) & ((own.lengths >= _LONG_WORD) | is_number)
    phrases = np.isin(shingles(own.hashes, _PHRASE), shingles(other.hashes, _PHRASE))
    kept[np.flatnonzero(phrases)[:, None] + np.arange(_PHRASE)] = True
    return kept


def _spans(found: Words, flags: Flags) -> list[Span]:
    return [(int(found.starts[start]), int(found.ends[stop - 1])) for start, stop in runs(flags)]
