"""An open index as matchers see it: the sources' words, read as they are needed."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from retold.alignment.reading import Reading, read_undisguised
from retold.search.fingerprints import BLOCK
from retold.search.store import Index

WORD_CHARACTERS = 6
"""About how many a word takes, with its space."""

# In characters. Such a source is read whole and kept, as a class's essays are all wanted often.
_SHORT_SOURCE = 32_000
_RECENT_LONG, _RECENT_SHORT = 8, 1024


class Excerpt(NamedTuple):
    """Words `first` to `stop` of a reading, which begins `offset` characters into its source."""

    reading: Reading
    offset: int
    first: int
    stop: int

    def characters(self, first: int, stop: int) -> tuple[int, int]:
        """Where words of the reading lie in the source."""
        start, end = self.reading.characters(first, stop)
        return self.offset + start, self.offset + end


class Library:
    def __init__(self, index: Index, name: Callable[[int], str] | None = None) -> None:
        self.index = index
        self.name = name or index.path
        """From a source's number to what its passages call it."""
        self.places = index.places
        """Each source's length, in the index's blocks."""
        self.words = int(self.places.sum()) * BLOCK // WORD_CHARACTERS + 1
        """About how many all the sources have."""
        self.text = lru_cache(_RECENT_LONG)(index.text)
        self._whole = lru_cache(_RECENT_SHORT)(lambda source: read_undisguised(self.text(source)))

    def excerpt(self, source: int, start: int, end: int) -> Excerpt:
        """The words that begin between two offsets of a source, which may lie outside it."""
        if self.places[source] * BLOCK <= _SHORT_SOURCE:
            reading, offset = self.index.readings[source] if self.index.readings else self._whole(source), 0
        else:
            offset = max(0, start - BLOCK)
            reading = read_undisguised(self.text(source)[offset : end + BLOCK])
        return Excerpt(reading, offset, *reading.word_range(start - offset, end - offset))
