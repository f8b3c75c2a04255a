"""Bringing an index into line with files."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from retold.files.archives import File, unpacked
from retold.files.authors import without_receipts
from retold.files.documents import Document
from retold.parallel import CORES, spread
from retold.search.fingerprints import BLOCK, Keys, postings
from retold.search.store import FORMAT, TOO_SMALL, Entry, Index, opened
from retold.text.disguise import undisguise
from retold.text.words import words

SEGMENT_PLACES = 1 << 22
_MOST_SMALL_SEGMENTS = 8
_HEAVY_BYTES = 4_000_000
_WITH_OCR = " ocr"  # ends the stamp of a file whose pictures of text were read too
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
    warnings: dict[str, list[str]]
    """By path, for each source in the index that was read only in part."""


class _Source(NamedTuple):
    document: Document
    places: int
    postings: Keys


def update(
    folder: Path, paths: Sequence[Path], owns: Callable[[str], bool] = lambda _: True, ocr: bool = False
) -> Changes:
    """Of the indexed sources that `owns` accepts, only these files and archives' members remain. Others stay."""
    with unpacked(paths) as found:
        files = {file.path: file for file in without_receipts(found)}
        stats = {path: file.status() for path, file in files.items()}
        room = 6 * sum(size for _, size in stats.values()) + _HEAVY_BYTES
        while True:
            try:
                return _update(folder, files, stats, owns, ocr, room)
            except TOO_SMALL:  # compressed files held more text, or another writer came first
                room *= 8


def _update(
    folder: Path,
    files: Mapping[str, File],
    stats: Mapping[str, tuple[str, int]],
    owns: Callable[[str], bool],
    ocr: bool,
    room: int,
) -> Changes:
    stamps = {path: f"{FORMAT} {stamp}" for path, (stamp, _) in stats.items()}

    def is_kept(entry: Entry) -> bool:
        if entry.path not in stamps:
            return not owns(entry.path)
        return entry.stamp in (stamps[entry.path] + _WITH_OCR, stamps[entry.path] + _WITH_OCR * ocr)

    with opened(folder, write=True, room=room) as index:
        known = {entry.path for entry in index.entries}
        kept = []
        for entry in index.entries:
            if is_kept(entry):
                kept.append(entry)
            else:
                index.drop_document(entry)
        fresh = list(stats.keys() - {entry.path for entry in kept})
        fresh.sort()
        index.failures = {
            path: why for path, why in index.failures.items() if not owns(path) and path not in stats
        }

        writer = _Writer(index, kept)
        workers = CORES if sum(stats[path][1] for path in fresh) > _HEAVY_BYTES else 1
        sources = spread(partial(_read, ocr), [files[path] for path in fresh], "Indexing", workers)
        for path, source in zip(fresh, sources, strict=True):
            if isinstance(source, str):
                index.failures[path] = source
            else:
                writer.add(stamps[path] + _WITH_OCR * ocr, source)
        writer.close()
        index.put_catalogue()
        now = {entry.path for entry in index.entries}
        counts = len(now - known), len(now & known) - len(kept), len(known - now), len(kept)
        return Changes(*counts, index.failures, index.warnings)


def index_texts(folder: Path, texts: Mapping[str, str]) -> None:
    """Build a new index of texts that are already read, each under its name."""
    room = _BYTES_PER_CHARACTER * sum(map(len, texts.values())) + _PAGE * len(texts) + _HEAVY_BYTES
    with opened(folder, write=True, room=room) as index:
        writer = _Writer(index, [])
        for name, text in texts.items():
            writer.add("", _source(Document(name, text)))
        writer.close()
        index.put_catalogue()


def _read(ocr: bool, files: Iterable[File]) -> list[_Source | str]:
    """Each file ready for the index, or why it cannot be read."""
    return [found if isinstance(found := file.read(ocr), str) else _source(found) for file in files]


def _source(document: Document) -> _Source:
    return _Source(document, len(document.text) // BLOCK + 1, postings(words(undisguise(document.text))))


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
                document = index.document(entry)
                index.drop_document(entry)
                self.add(entry.stamp, _source(document))

    def add(self, stamp: str, source: _Source) -> None:
        entry = Entry(source.document.path, stamp, self._segment, self._places, self._places + source.places)
        self._index.entries.append(entry)
        self._index.put_document(entry, source.document)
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
