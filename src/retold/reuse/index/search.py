"""From a document to the passages that it shares with indexed sources: retrieve, align, clean up."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from retold.reuse.alignment.aligner import Passage, align
from retold.reuse.index.retrieval import Lead, leads
from retold.reuse.index.store import Index
from retold.text.disguise import undisguise
from retold.text.words import Words

MANY_SOURCES = 5
"""Once so many are known for a stretch of text, no more are sought."""
THRESHOLD = 0.6

_MARGIN = 1500  # characters around a lead that the aligner sees
_NEAR = 100  # a passage that ends so close to the margin's end may go on beyond it
_RECENT_SOURCES = 8


class Found(NamedTuple):
    source: str
    """Its path."""
    passage: Passage
    source_text: str


def search(text: str, found: Words, index: Index, is_itself: Callable[[str], bool]) -> list[Found]:
    """`text` has no disguised letters, and `found` is its words. A source's passages do not overlap."""
    text_of = lru_cache(_RECENT_SOURCES)(lambda number: index.text(index.entries[number]))
    sources_here = np.zeros(len(text), dtype=np.uint8)
    passages: dict[int, list[Found]] = defaultdict(list)
    for lead in _merged(leads(found, index, lambda number: is_itself(index.entries[number].path))):
        known = passages[lead.source]
        covered = sources_here[lead.start : lead.end] >= MANY_SOURCES
        if covered.mean() > 0.9 or any(_overlap(each.passage, lead) > 0.9 * len(covered) for each in known):
            continue
        source = text_of(lead.source)
        for passage in _follow(lead, text, source):
            rivals = [each for each in known if _overlap(each.passage, passage) > 0]
            if sum(each.passage.end - each.passage.start for each in rivals) < passage.end - passage.start:
                for rival in rivals:
                    known.remove(rival)
                    sources_here[rival.passage.start : rival.passage.end] -= 1
                taken = source[passage.source_start : passage.source_end]
                known.append(Found(index.entries[lead.source].path, passage, taken))
                sources_here[passage.start : passage.end] += 1
    return sorted(
        (each for known in passages.values() for each in known),
        key=lambda each: (each.passage.start, each.source),
    )


def _overlap(one: Passage, other: Passage | Lead) -> int:
    return min(one.end, other.end) - max(one.start, other.start)


def _merged(found: list[Lead]) -> list[Lead]:
    """Leads that are close in both documents are followed as one. Best first."""
    merged: list[Lead] = []
    for lead in sorted(found):
        last = merged[-1] if merged else None
        apart = last and max(lead.source_start - last.source_end, last.source_start - lead.source_end)
        if last and last.source == lead.source and max(lead.start - last.end, apart or 0) < 2 * _MARGIN:
            source_span = min(last.source_start, lead.source_start), max(last.source_end, lead.source_end)
            merged[-1] = Lead(
                lead.source, last.start, max(last.end, lead.end), *source_span, last.weight + lead.weight
            )
        else:
            merged.append(lead)
    return sorted(merged, key=lambda lead: -lead.weight)


def _follow(lead: Lead, text: str, source: str) -> list[Passage]:
    """Aligns the text around a lead, and more of it for as long as a passage runs up to its edge."""
    margin = _MARGIN
    while True:
        start, end = _widened(text, lead.start - margin, lead.end + margin)
        source_start, source_end = _widened(source, lead.source_start - margin, lead.source_end + margin)
        aligned = align(text[start:end], undisguise(source[source_start:source_end]), threshold=THRESHOLD)
        # A summary rests on a shared topic more than on shared wording.
        passages = [
            replace(
                each,
                start=start + each.start,
                end=start + each.end,
                source_start=source_start + each.source_start,
                source_end=source_start + each.source_end,
            )
            for each in aligned
            if not each.summary
        ]
        if not any(
            _is_cut(each.start, each.end, start, end, len(text))
            or _is_cut(each.source_start, each.source_end, source_start, source_end, len(source))
            for each in passages
        ):
            return passages
        margin *= 4


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    return max(0, start), min(len(text), end)


def _is_cut(start: int, end: int, first: int, last: int, length: int) -> bool:
    return (first > 0 and start < first + _NEAR) or (last < length and end > last - _NEAR)
