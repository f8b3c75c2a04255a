"""From a document to the passages that it shares with indexed sources: retrieve, align, clean up."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from math import log10
from typing import NamedTuple

import numpy as np

from retold.alignment.aligner import Passage
from retold.search.fingerprints import BLOCK
from retold.search.following import MARGIN, follow, overlap
from retold.search.retrieval import Lead, leads
from retold.search.store import Index
from retold.text.words import Words

MANY_SOURCES = 5
"""Once so many are known for a stretch of text, no more are sought."""

_SMALL_SEARCH, _NEEDED_PER_DECADE, _MOST_NEEDED = 3e9, 3.0, 11.0
_RECENT_SOURCES = 8


class Found(NamedTuple):
    source: str
    """Its path."""
    passage: Passage
    source_text: str
    gaps: tuple[tuple[int, int], ...] = ()
    """Spans of the document, inside the passage, that have no counterpart in the source."""


def search(text: str, found: Words, index: Index, is_itself: Callable[[str], bool]) -> list[Found]:
    """`text` has no disguised letters, and `found` is its words. A source's passages do not overlap."""
    text_of = lru_cache(_RECENT_SOURCES)(lambda number: index.text(index.entries[number]))
    # The more text is searched, the more passages share a few words by chance or by topic.
    searched = len(found) * sum(index.segments.values()) * BLOCK
    needed = min(_MOST_NEEDED, _NEEDED_PER_DECADE * log10(searched / _SMALL_SEARCH))
    sources_here = np.zeros(len(text), dtype=np.uint8)
    passages: dict[int, list[Found]] = defaultdict(list)
    for lead in _merged(leads(found, index, lambda number: is_itself(index.entries[number].path))):
        known = passages[lead.source]
        covered = sources_here[lead.start : lead.end] >= MANY_SOURCES
        if covered.mean() > 0.9 or any(overlap(each.passage, lead) > 0.9 * len(covered) for each in known):
            continue
        source = text_of(lead.source)
        for passage in follow(lead, text, source, needed):
            rivals = [each for each in known if overlap(each.passage, passage) > 0]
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


def _merged(found: list[Lead]) -> list[Lead]:
    """Leads that are close in both documents are followed as one. Best first."""
    merged: list[Lead] = []
    for lead in sorted(found):
        last = merged[-1] if merged else None
        apart = last and max(lead.source_start - last.source_end, last.source_start - lead.source_end)
        if last and last.source == lead.source and max(lead.start - last.end, apart or 0) < 2 * MARGIN:
            source_span = min(last.source_start, lead.source_start), max(last.source_end, lead.source_end)
            merged[-1] = Lead(
                lead.source, last.start, max(last.end, lead.end), *source_span, last.weight + lead.weight
            )
        else:
            merged.append(lead)
    return sorted(merged, key=lambda lead: -lead.weight)
