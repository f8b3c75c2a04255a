"""Adding sources to an index and dropping them, in memory that hardly grows with their number."""

import json
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.files.documents import Document
from retold.search.fingerprints import BLOCK, Keys, postings
from retold.search.store.catalogue import with_checksum
from retold.search.store.index import ROW, Entry, Index, digest, encoded, grouped, starts_of
from retold.search.store.postings import LAST_PLACE
from retold.search.store.segments import Extent, NewSegment
from retold.text.disguise import undisguise
from retold.text.language import language_of
from retold.text.words import words

SEGMENT_PLACES, SEGMENT_BYTES = 1 << 22, 400_000_000
"""The most in a segment, which is sorted in memory. English text reaches both at about once."""

_ALWAYS_MERGED = 1 / 128  # of a full segment; one so small is quick to write again
_POSTINGS_AT_ONCE = 1 << 20
_PIECE = 100_000 * BLOCK  # characters
_LONG_PIECE, _ONE_LONG_PIECE = 500_000, Lock()


class Source(NamedTuple):
    """A document that is ready for the index."""

    entry: Entry
    text: str
    postings: Keys
    warnings: Sequence[str] = ()
    real_path: str = ""

    @classmethod
    def of(cls, document: Document) -> "Source":
        path, text = document.path, document.text
        entry = Entry(path, len(text), language_of(text), document.pages, document.notes)
        return cls(entry, text, _postings_of(text), document.warnings, os.path.realpath(path))


@contextmanager
def changing(index: Index, by_path: bool = True) -> Iterator["Writer"]:
    """The index shows the changes after the block. Unless `by_path`, sources are numbered as they were added."""
    writer = Writer(index, by_path)
    try:
        yield writer
        with index.catalogue.explained():
            writer.finish()
    finally:
        writer.abandon()
    index.load()


class Writer:
    """Adding in the order of paths is fastest."""

    def __init__(self, index: Index, by_path: bool) -> None:
        self._index, self._catalogue, self._by_path = index, index.catalogue, by_path
        self._contents, self._segments = index.contents, list(index.contents.segments)
        self.dropped = np.zeros(len(index), bool)
        """By the sources' numbers before this update."""
        self._added = bytearray()  # of `ROW`
        self._first_id = int(index.rows["id"].max(initial=0)) + 1
        self._new: NewSegment | None = None
        self._places, self._bytes, self._last_path = 0, 0, ""

    def add(self, source: Source) -> None:
        """Any source that has the same path must have been dropped."""
        entry, text = source.entry, encoded(source.text)
        places, size = len(source.text) // BLOCK + 1, len(text) + source.postings.nbytes
        with self._catalogue.explained():
            is_full = _fullness(self._places + places, self._bytes + size) > 1
            if is_full or (self._by_path and entry.path < self._last_path):
                self._finish_segment()
            self._new = self._new or NewSegment(self._index.files)
            self._new.file.write(text)
        self._new.add_postings(source.postings + np.uint64(self._places))
        self._places, self._bytes, self._last_path = self._places + places, self._bytes + size, entry.path
        digests = digest(source.real_path), digest(source.text)
        row = *digests, len(self._segments), places, len(text), zlib.crc32(text)
        self._record(entry, source.warnings, row)

    def add_all(self, other: Index) -> None:
        """Take in another index, which shares no path with this one, by copying its segments."""
        other.verify()
        with self._catalogue.explained():
            self._finish_segment()
            for extent, sources in zip(other.contents.segments, other.members, strict=True):
                name, file = self._index.files.create()
                with file:
                    file.write(other.files.load(extent).content)
                    self._index.files.finish(name, file)
                for source in sources.tolist():
                    entry, (_, real_path, text, _, *sizes) = other.entry(source), other.rows[source].item()
                    row = real_path, text, len(self._segments), *sizes
                    self._record(entry, other.contents.warnings.get(entry.path, ()), row)
                self._segments.append(extent._replace(name=name))
        self._contents.failures |= other.contents.failures

    def amend(self, source: int, entry: Entry) -> None:
        """Change what is known of a source's file, but not its path."""
        self._put_entry(int(self._index.rows["id"][source]), entry)

    def drop(self, source: int) -> None:
        if not self.dropped[source]:
            self.dropped[source], entry = True, self._index.entry(source)
            self._contents.warnings.pop(entry.path, None)
            self._contents.languages.subtract(filter(None, [entry.language]))

    def finish(self) -> None:
        self._finish_segment()
        if self._added or self.dropped.any() or not self._index.exists:
            self._catalogue.put_part("rows", self._settled_rows().tobytes())
        contents = self._contents
        contents.segments, contents.languages = self._segments, +contents.languages
        contents.failures, contents.warnings = (
            dict(sorted(contents.failures.items())),
            dict(sorted(contents.warnings.items())),
        )
        self._catalogue.put_part("contents", json.dumps(vars(contents)).encode())

    def abandon(self) -> None:
        if self._new:
            with suppress(OSError):  # the disk may be full
                self._new.file.close()

    def _record(self, entry: Entry, warnings: Sequence[str], row: tuple[int, ...]) -> None:
        number = self._first_id + len(self._added) // ROW.itemsize
        self._put_entry(number, entry)
        self._added += np.array((number, *row), ROW).tobytes()
        self._contents.languages.update(filter(None, [entry.language]))
        if warnings:
            self._contents.warnings[entry.path] = list(warnings)

    def _put_entry(self, number: int, entry: Entry) -> None:
        key = number, encoded(entry.path)
        content = with_checksum(json.dumps(entry[1:], separators=(",", ":")).encode(), key)
        self._catalogue.rows("INSERT OR REPLACE INTO sources VALUES (?, ?, ?)", [*key, content])

    def _finish_segment(self) -> None:
        if self._new:
            self._segments.append(self._new.finish())
        self._new, self._places, self._bytes, self._last_path = None, 0, 0, ""

    def _settled_rows(self) -> NDArray[np.void]:
        """The rows of the sources that remain, in order, once no segment has a dropped source and few are small."""
        rows = np.concatenate([self._index.rows, np.frombuffer(self._added, ROW)])
        gone = rows[np.flatnonzero(self.dropped)]
        for number in gone["id"].tolist():
            self._catalogue.rows("DELETE FROM sources WHERE id = ?", [number])
        ordered = f"SELECT id FROM sources ORDER BY {'path' if self._by_path else 'id'}"
        ids, by_id = np.fromiter(self._catalogue.column(ordered), np.int64), rows["id"].argsort()
        kept = by_id[rows["id"][by_id].searchsorted(ids).clip(max=len(rows) - 1)]
        if len(ids) != len(rows) - len(gone) or (rows["id"][kept] != ids).any():
            raise self._catalogue.inconsistent()
        for name in self._index.blob_names() if len(gone) else ():
            for text in np.setdiff1d(gone["text"], rows["text"][kept]).tolist():
                self._catalogue.rows("DELETE FROM blobs WHERE name = ? AND text = ?", [name, text])

        settled, segments = rows[kept], list[Extent]()
        live, held = (
            np.bincount(each["segment"], each["places"], len(self._segments)) for each in (settled, rows)
        )
        sizes = [extent.size * share for extent, share in zip(self._segments, live / held, strict=True)]
        members, before = grouped(rows["segment"], len(self._segments)), settled["segment"].copy()
        for group in _merged_together(list(map(_fullness, live, sizes))):
            inside = np.isin(before, group)
            settled["segment"][inside] = len(segments)
            if len(group) == 1 and inside.sum() == len(members[group[0]]):
                segments.append(self._segments[group[0]])
            else:
                segments.append(self._rewrite({each: members[each] for each in group}, rows, kept[inside]))
        self._segments = segments
        return settled

    def _rewrite(
        self, old: dict[int, NDArray[np.intp]], rows: NDArray[np.void], wanted: NDArray[np.intp]
    ) -> Extent:
        """One segment with the `wanted` rows, in that order, from `old` segments that have the rows given."""
        self._new = new = NewSegment(self._index.files)
        starts, texts = np.full(len(rows), -1), dict[int, bytes]()
        starts[wanted] = starts_of(rows["places"][wanted])
        for number, sources in old.items():
            segment = self._index.files.load(self._segments[number])
            segment.verify_all()
            segment.release()
            is_kept, places, sizes = starts[sources] >= 0, rows["places"][sources], rows["bytes"][sources]
            for source, start, size in np.c_[sources, starts_of(sizes), sizes][is_kept].tolist():
                texts[source] = segment.content[start : start + size]
            # By old place: whether it stays, and what to add to it. The sum wraps round if it moves back.
            stays = is_kept.repeat(places)
            shifts = (starts[sources] - starts_of(places)).astype(np.uint64).repeat(places)
            for first in range(0, len(segment.postings), _POSTINGS_AT_ONCE):
                segment.release()
                some = segment.postings[first : first + _POSTINGS_AT_ONCE]
                place = (some & LAST_PLACE).astype(np.intp)
                new.add_postings((some + shifts[place])[stays[place]])
        new.file.writelines(map(texts.pop, wanted.tolist()))
        extent, self._new = new.finish(), None
        return extent


def _postings_of(text: str) -> Keys:
    """Finding them takes 40 to 120 bytes a character, so a text longer than most books is taken in pieces."""
    found = [np.empty(0, np.uint64)]
    for start in range(0, len(text), _PIECE):
        piece = text[start : start + _PIECE]
        with _ONE_LONG_PIECE if len(piece) > _LONG_PIECE else nullcontext():
            found.append(postings(words(undisguise(piece))) + np.uint64(start // BLOCK))
    return np.concatenate(found)


def _fullness(places: float, size: float) -> float:
    """Of a segment with so many places and bytes. A character of Chinese takes far more bytes than a letter."""
    return max(places / SEGMENT_PLACES, size / SEGMENT_BYTES)


def _merged_together(fullness: list[float]) -> list[list[int]]:
    """The segments that are not empty, in groups that become one each.

    A segment joins smaller ones if they are half its size. So a source is written again only a few times, and only
    a few segments are far from full.
    """
    groups: list[list[int]] = []
    total = 0.0
    for number in sorted(filter(fullness.__getitem__, range(len(fullness))), key=fullness.__getitem__):
        size = fullness[number]
        if not groups or size > max(2 * total, _ALWAYS_MERGED) or total + size > 1:
            groups.append([])
            total = 0
        groups[-1].append(number)
        total += size
    return groups
