"""An open index. Its sources are numbered from 0 in the order of their paths, whenever each was added."""

import hashlib
import json
import os
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.alignment.reading import Reading
from retold.files.documents import Document
from retold.search.fingerprints import Keys
from retold.search.store.catalogue import Catalogue, with_checksum
from retold.search.store.damage import damaged
from retold.search.store.postings import Part, Postings
from retold.search.store.segments import Extent, Segment, SegmentFiles

ROW = np.dtype(
    [
        ("id", "<i8"),  # in the catalogue's table
        ("file", "<i8"),  # the digest of its real path
        ("text", "<i8"),  # the digest of its text
        ("segment", "<i4"),
        ("places", "<i4"),
        ("bytes", "<i4"),
        ("checksum", "<u4"),
    ]
)
"""What is loaded of every source when an index opens."""

_RECENT_ENTRIES = 4096


class Origin(NamedTuple):
    """The file on disk that a source was read from. Renaming it or its folder changes none of this."""

    size: int
    modified: int
    """In microseconds."""
    inode: int
    """0 if unknown."""
    member: str = ""
    """The source's path inside the file, if that is an archive."""


class Entry(NamedTuple):
    """What an index knows of a source, besides its text."""

    path: str
    characters: int
    language: str | None = None
    pages: Sequence[int] = ()
    notes: Sequence[tuple[int, int, int]] = ()
    stamp: str = ""
    """Changes when the file does."""
    file_hash: str = ""
    """Of the file's bytes, if known."""
    ocr: bool = False
    """Whether its pictures of text were read too."""
    origin: Origin | None = None


@dataclass
class Contents:
    """What the catalogue says of the index as a whole."""

    segments: list[Extent] = field(default_factory=list)
    roots: list[str] = field(default_factory=list)
    """The folders that were given to be indexed."""
    failures: dict[str, str] = field(default_factory=dict)
    """Why each unreadable file is not in the index."""
    warnings: dict[str, list[str]] = field(default_factory=dict)
    """By path, for each source that was read only in part."""
    languages: Counter[str] = field(default_factory=Counter)
    """How many sources are in each."""


class Index:
    """Valid inside the block that opened it. So is a copy that another process gets."""

    def __init__(self, catalogue: Catalogue, files: SegmentFiles) -> None:
        self.catalogue, self.files = catalogue, files
        self.readings: Sequence[Reading] = ()
        """The sources' words, if they were at hand when the index was made."""
        self.load()

    def __reduce__(self) -> tuple[Any, ...]:
        return Index, (self.catalogue, self.files)

    def __len__(self) -> int:
        return len(self.rows)

    def load(self) -> None:
        """Take in what the catalogue holds now."""
        stored = json.loads(self.catalogue.part("contents"))
        self.exists = stored is not None
        """False until the first update has finished."""
        self.contents = Contents(**stored or {})
        self.contents.segments = [Extent(*each) for each in self.contents.segments]
        self.contents.languages = Counter(self.contents.languages)
        self.rows = np.frombuffer(self.catalogue.part("rows") if self.exists else b"", ROW)
        self.places = self.rows["places"].astype(np.int64)
        """Each source's length, in the blocks that postings point to."""
        self.entry = lru_cache(_RECENT_ENTRIES)(self._entry)
        self._segments: dict[int, Segment] = {}
        self._orders: dict[str, tuple[NDArray[np.intp], NDArray[np.int64]]] = {}
        for name in ("members", "offsets", "_postings"):
            vars(self).pop(name, None)
        with self.catalogue.explained():
            for extent in self.contents.segments:
                self.files.require(extent)

    def close(self) -> None:
        self._segments.clear()
        vars(self).pop("_postings", None)
        self.catalogue.close()

    @property
    def folder(self) -> Path | None:
        """None if the index is in memory."""
        return self.catalogue.folder

    def path(self, source: int) -> str:
        return self.entry(source).path

    def text(self, source: int) -> str:
        return str(
            self._stored_text(self._segment(self.rows["segment"][source]), source), "utf-8", "surrogatepass"
        )

    def document(self, source: int) -> Document:
        entry = self.entry(source)
        warnings = tuple(self.contents.warnings.get(entry.path, ()))
        return Document(entry.path, self.text(source), tuple(entry.pages), warnings, tuple(entry.notes))

    def find(self, path: str) -> int | None:
        """The number of the source with this path."""
        return next(self._numbers("path = ?", [encoded(path)]), None)

    def below(self, path: str) -> list[int]:
        """The source with this path, or those in the folder or archive with it."""
        found = set(self._numbers("path = ?", [encoded(path)]))
        for separator in {os.sep, "/"}:
            bounds = [encoded(path.rstrip(os.sep) + each) for each in (separator, chr(ord(separator) + 1))]
            found.update(self._numbers("path > ? AND path < ?", bounds))
        return sorted(found)

    def having(self, column: str, value: int) -> list[int]:
        """The sources with this value in a column of `ROW`."""
        if column not in self._orders:
            order = self.rows[column].argsort()
            self._orders[column] = order, self.rows[column][order]
        order, values = self._orders[column]
        return sorted(order[values.searchsorted(value) : values.searchsorted(value, "right")].tolist())

    def ranges(self, keys: Keys) -> NDArray[np.intp]:
        """See `Postings.ranges`."""
        return self._postings.ranges(keys)

    def postings(
        self, ranges: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int64]]:
        """See `Postings.postings`."""
        return self._postings.postings(ranges)

    def put_blob(self, name: str, source: int, content: bytes) -> None:
        """Keep bytes that were made from a source's text, for as long as any source has that text."""
        key = name, int(self.rows["text"][source])
        self.catalogue.rows(
            "INSERT OR REPLACE INTO blobs VALUES (?, ?, ?)", [*key, with_checksum(content, key)]
        )

    def blob(self, name: str, source: int) -> bytes | None:
        key = name, int(self.rows["text"][source])
        found = self.catalogue.rows("SELECT content FROM blobs WHERE name = ? AND text = ?", key)
        return self.catalogue.checked(found[0][0], key) if found else None

    def blobs(self, name: str) -> Iterator[tuple[int, bytes]]:
        """One at a time, each with its source's number, in that order."""
        for source in range(len(self)):
            if (content := self.blob(name, source)) is not None:
                yield source, content

    def lacking(self, name: str) -> list[int]:
        """The sources that have no blob of this name."""
        texts = np.fromiter(self.catalogue.column("SELECT text FROM blobs WHERE name = ?", [name]), np.int64)
        return np.flatnonzero(~np.isin(self.rows["text"], texts)).tolist()

    def blob_names(self) -> list[str]:
        return list(self.catalogue.column("SELECT DISTINCT name FROM blobs ORDER BY name"))

    def drop_blobs(self, name: str) -> None:
        self.catalogue.rows("DELETE FROM blobs WHERE name = ?", [name])

    def verify(self) -> None:
        """Read everything, and raise a `RetoldError` if any of it is damaged."""
        self.catalogue.verify()
        for extent, sources in zip(self.contents.segments, self.members, strict=True):
            with self.catalogue.explained():
                segment = self.files.load(extent)
            segment.verify_all()
            for source in sources.tolist():
                self._stored_text(segment, source)
                self._entry(source)
        for name in self.blob_names():
            for _ in self.blobs(name):
                pass

    @cached_property
    def members(self) -> list[NDArray[np.intp]]:
        """The sources of each segment."""
        return grouped(self.rows["segment"], len(self.contents.segments))

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """Where each source's text starts in its segment."""
        found = np.empty(len(self), np.int64)
        for sources in self.members:
            found[sources] = starts_of(self.rows["bytes"][sources])
        return found

    @cached_property
    def _postings(self) -> Postings:
        parts = [
            Part(self._segment(number), sources, starts_of(self.places[sources]))
            for number, sources in enumerate(self.members)
        ]
        return Postings(parts, int(self.places.sum()))

    def _segment(self, number: int) -> Segment:
        if number not in self._segments:
            with self.catalogue.explained():
                self._segments[number] = self.files.load(self.contents.segments[number])
        return self._segments[number]

    def _stored_text(self, segment: Segment, source: int) -> bytes:
        start, row = self.offsets[source], self.rows[source]
        content = segment.content[start : start + row["bytes"]]
        if zlib.crc32(content) != row["checksum"]:
            raise damaged(self.folder, f"{self.contents.segments[row['segment']].name} fails its checksum")
        return content

    def _entry(self, source: int) -> Entry:
        number = int(self.rows["id"][source])
        found = self.catalogue.rows("SELECT path, content FROM sources WHERE id = ?", [number])
        path, content = found[0] if found else (b"", None)
        fields = json.loads(self.catalogue.checked(content, (number, path)))
        entry = Entry(str(path, "utf-8", "surrogatepass"), *fields)
        return entry._replace(
            notes=[(mark, start, end) for mark, start, end in entry.notes],
            origin=entry.origin and Origin(*entry.origin),
        )

    def _numbers(self, condition: str, values: Sequence[bytes]) -> Iterator[int]:
        for (number,) in self.catalogue.rows(f"SELECT id FROM sources WHERE {condition}", values):
            if not (found := self.having("id", number)):
                raise self.catalogue.inconsistent()
            yield found[0]


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(encoded(text)).digest()[:8], signed=True)


def starts_of(lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """Where each item starts, when they are laid end to end."""
    return lengths.cumsum(dtype=np.int64) - lengths


def grouped(labels: NDArray[np.integer], count: int) -> list[NDArray[np.intp]]:
    """For each label below `count`, the positions that have it, in order."""
    return np.split(labels.argsort(kind="stable"), np.bincount(labels, minlength=count).cumsum())[:count]
