"""Bringing an index into line with files."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from retold.errors import RetoldError
from retold.files.documents import read_document
from retold.parallel import CORES, spread
from retold.search.fingerprints import BLOCK, Keys, postings
from retold.search.store import FORMAT, TOO_SMALL, Entry, Index, opened
from retold.text.disguise import undisguise

SEGMENT_PLACES = 1 << 22
_MOST_SMALL_SEGMENTS = 8
_HEAVY_BYTES = 4_000_000
_BYTES_PER_CHARACTER, _PAGE = 16, 1 << 14  # the most that a character and a source take


@dataclass(frozen=True)
class Changes:
    """How many sources an update added, read again, dropped and left as they were."""

    added: int
    updated: int
    dropped: int
    unchanged: int
    failures: dict[str, str]
    """Why each unreadable file is not in the index."""


class _Source(NamedTuple):
    text: bytes
    places: int
    postings: Keys


def update(folder: Path, files: Sequence[Path], owns: Callable[[str], bool] = lambda _: True) -> Changes:
    """Of the indexed sources that `owns` accepts, only `files` remain. Others stay as they are."""
    stats = {str(path): _stamp(path) for path in files}
    room = 6 * sum(size for _, size in stats.values()) + _HEAVY_BYTES
    while True:
        try:
            return _update(folder, stats, owns, room)
        except TOO_SMALL:  # compressed files held more text, or another writer came first
            room *= 8


def _update(
    folder: Path, stats: dict[str, tuple[str, int]], owns: Callable[[str], bool], room: int
) -> Changes:
    with opened(folder, write=True, room=room) as index:
        known = {entry.path for entry in index.entries}
        kept = []
        for entry in index.entries:
            if stats[entry.path][0] == entry.stamp if entry.path in stats else not owns(entry.path):
                kept.append(entry)
            else:
                index.drop_text(entry)
        fresh = list(stats.keys() - {entry.path for entry in kept})
        fresh.sort()
        index.failures = {
            path: why for path, why in index.failures.items() if not owns(path) and path not in stats
        }

        writer = _Writer(index, kept)
        workers = CORES if sum(stats[path][1] for path in fresh) > _HEAVY_BYTES else 1
        for path, source in zip(fresh, spread(_read, fresh, "Indexing", workers), strict=True):
            if isinstance(source, str):
                index.failures[path] = source
            else:
                writer.add(path, stats[path][0], source)
        writer.close()
        index.put_catalogue()
        now = {entry.path for entry in index.entries}
        return Changes(
            len(now - known), len(now & known) - len(kept), len(known - now), len(kept), index.failures
        )


def index_texts(folder: Path, texts: Mapping[str, str]) -> None:
    """Build a new index of texts that are already read, each under its name."""
    room = _BYTES_PER_CHARACTER * sum(map(len, texts.values())) + _PAGE * len(texts) + _HEAVY_BYTES
    with opened(folder, write=True, room=room) as index:
        writer = _Writer(index, [])
        for name, text in texts.items():
            writer.add(name, "", _source(text))
        writer.close()
        index.put_catalogue()


def cause(error: RetoldError, path: str | Path) -> str:
    return str(error).removeprefix(f"{path}: ")


def _stamp(path: Path) -> tuple[str, int]:
    """With the size. The time of the last change of status cannot be set back, as that of writing can."""
    try:
        status = path.stat()
    except OSError:
        return "", 0  # reading it will say why
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}", status.st_size


def _read(paths: Iterable[str]) -> list[_Source | str]:
    sources: list[_Source | str] = []
    for path in paths:
        try:
            sources.append(_source(read_document(Path(path))))
        except RetoldError as error:
            sources.append(cause(error, path))
    return sources


def _source(text: str) -> _Source:
    return _Source(text.encode("utf-8", "surrogatepass"), len(text) // BLOCK + 1, postings(undisguise(text)))


class _Writer:
    """Writes new segments, starting with what is left of old ones that are mostly dropped, too many or outdated."""

    def __init__(self, index: Index, kept: list[Entry]) -> None:
        self._index, self._segment = index, max(index.segments, default=-1) + 1
        self._postings: list[Keys] = []
        self._places = 0
        live: Counter[int] = Counter()
        for entry in kept:
            live[entry.segment] += entry.stop - entry.start
        small = sorted(
            (each for each in index.segments if live[each] < SEGMENT_PLACES // 8), key=live.__getitem__
        )
        spent = {segment for segment, places in index.segments.items() if 2 * live[segment] < places}
        if len(small) >= _MOST_SMALL_SEGMENTS:
            spent.update(small[:-1])
        if index.format < FORMAT:
            spent = set(index.segments)
        index.entries = [entry for entry in kept if entry.segment not in spent]
        for segment in spent:
            index.drop_segment(segment)
        for entry in kept:
            if entry.segment in spent:
                self.add(entry.path, entry.stamp, _source(index.text(entry)))
                index.drop_text(entry)

    def add(self, path: str, stamp: str, source: _Source) -> None:
        entry = Entry(path, stamp, self._segment, self._places, self._places + source.places)
        self._index.entries.append(entry)
        self._index.put_text(entry, source.text)
        self._postings.append(source.postings + np.uint64(entry.start))
        self._places = entry.stop
        if self._places >= SEGMENT_PLACES:
            self.close()

    def close(self) -> None:
        if self._postings:
            joined = np.concatenate(self._postings)
            joined.sort()
            self._index.put_segment(self._segment, joined, self._places)
            self._segment, self._postings, self._places = self._segment + 1, [], 0
