"""The index on disk: an LMDB store with a catalogue, each source's text, and sorted postings in segments.

All that one run changes is one transaction. So a kill or a full disk leaves the last good index, a second
writer waits its turn, and readers see either the old index or the new.
"""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import lmdb
import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.files.documents import Document
from retold.search.fingerprints import PLACE_BITS, Keys

FORMAT = 2
"""Format 1 lacks the keys of four words in a row, and the sources' pages and warnings.

It is searched as it is. Its next update adds the keys, and reads the files that it is given again.
"""
FILES = ("data.mdb", "lock.mdb")
TOO_SMALL = (lmdb.MapFullError, lmdb.MapResizedError)

_CATALOGUE = b"retold catalogue"
_SLACK = 1 << 28  # address space beyond the file, for what a writer adds while a reader opens it
_UNWRITTEN_PAGES = 64  # free pages at the end of a sound store may never have been written
MOST_PLACES = 32
_LAST_PLACE = (np.uint64(1) << PLACE_BITS) - np.uint64(1)
_ONE_AT_A_TIME = threading.RLock()  # LMDB may be open only once in a process


class Entry(NamedTuple):
    """A source, which has the places from `start` to `stop` of its segment."""

    path: str
    stamp: str
    """Changes when the file does."""
    segment: int
    start: int
    stop: int

    @property
    def text_key(self) -> bytes:
        return f"text {self.segment} {self.start}".encode()

    @property
    def pages_key(self) -> bytes:
        return f"pages {self.segment} {self.start}".encode()


class Index:
    """Valid only inside `opened`."""

    def __init__(self, transaction: lmdb.Transaction, folder: Path) -> None:
        self._transaction: Any = transaction
        stored = transaction.get(_CATALOGUE)
        if stored is None and transaction.stat()["entries"]:
            raise RetoldError(f"{folder}: holds another program's data")
        self.exists = stored is not None
        catalogue: dict[str, Any] = json.loads(bytes(stored)) if stored else {"format": FORMAT}
        self.format: int = catalogue["format"]
        if self.format not in range(1, FORMAT + 1):
            raise RetoldError(f"{folder}: an index of format {self.format}; this release reads 1 to {FORMAT}")
        self.entries = [Entry(*each) for each in catalogue.get("entries", [])]
        """By segment and place."""
        self.segments: dict[int, int] = dict(catalogue.get("segments", []))
        """Each one's number of places, those of dropped sources included."""
        self.failures: dict[str, str] = catalogue.get("failures", {})
        """Why each unreadable file is not in the index."""
        self.warnings: dict[str, list[str]] = catalogue.get("warnings", {})
        """By path, for each source that was read only in part."""

    def text(self, entry: Entry) -> str:
        return str(self._transaction.get(entry.text_key), "utf-8", "surrogatepass")

    def document(self, entry: Entry) -> Document:
        pages, notes = json.loads(bytes(self._transaction.get(entry.pages_key, b"[[], []]")))
        warnings = tuple(self.warnings.get(entry.path, ()))
        return Document(entry.path, self.text(entry), tuple(pages), warnings, tuple(map(tuple, notes)))

    def ranges(self, keys: Keys) -> NDArray[np.intp]:
        """By segment: where each key's postings begin, and where they end. Sorted keys are found fastest."""
        found = np.empty((len(self.segments), 2, len(keys)), np.intp)
        for row, postings in zip(found, self._postings, strict=True):
            row[0], row[1] = postings.searchsorted(keys), postings.searchsorted(keys | _LAST_PLACE, "right")
        return found

    def postings(
        self, ranges: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int64]]:
        """For the first few postings in each range: the key's number, the source's number, and the place in it."""
        found = [np.empty((2, 0), dtype=np.int64)]
        for segment, postings, (first, stop) in zip(self.segments, self._postings, ranges, strict=True):
            counts = np.minimum(stop - first, MOST_PLACES)
            key = np.arange(len(counts)).repeat(counts)
            places = postings[np.arange(len(key)) + (first - counts.cumsum() + counts)[key]] & _LAST_PLACE
            found.append(np.array([key, places.astype(np.int64) + (segment << int(PLACE_BITS))]))
        (key, place), (starts, stops) = np.hstack(found), self._bounds
        source = starts.searchsorted(place, "right") - 1
        live = (source >= 0) & (place < stops[source]) if len(stops) else source >= 0
        return key[live], source[live], place[live] - starts[source[live]]

    @cached_property
    def _postings(self) -> list[Keys]:
        return [np.frombuffer(self._transaction.get(_postings_key(each)), "<u8") for each in self.segments]

    @cached_property
    def _bounds(self) -> NDArray[np.int64]:
        rows = np.array([entry[2:] for entry in self.entries], dtype=np.int64).reshape(-1, 3)
        return (rows[:, 1:] + (rows[:, :1] << int(PLACE_BITS))).T

    def put_document(self, entry: Entry, document: Document) -> None:
        self._transaction.put(entry.text_key, document.text.encode("utf-8", "surrogatepass"))
        if document.pages:  # with the footnotes, as each belongs to the page of its mark
            self._transaction.put(entry.pages_key, json.dumps([document.pages, document.notes]).encode())
        if document.warnings:
            self.warnings[entry.path] = list(document.warnings)

    def drop_document(self, entry: Entry) -> None:
        self._transaction.delete(entry.text_key)
        self._transaction.delete(entry.pages_key)
        self.warnings.pop(entry.path, None)

    def put_segment(self, segment: int, postings: Keys, places: int) -> None:
        self._transaction.put(_postings_key(segment), postings.astype("<u8", copy=False).data)
        self.segments[segment] = places

    def drop_segment(self, segment: int) -> None:
        self._transaction.delete(_postings_key(segment))
        del self.segments[segment]

    def put_catalogue(self) -> None:
        catalogue = {
            "entries": self.entries,
            "segments": list(self.segments.items()),
            "failures": self.failures,
            "warnings": self.warnings,
        }
        self._transaction.put(_CATALOGUE, json.dumps({"format": FORMAT} | catalogue).encode())


def _postings_key(segment: int) -> bytes:
    return f"postings {segment}".encode()


@contextmanager
def opened(folder: Path, write: bool = False, room: int = 0) -> Iterator[Index]:
    """A writer's changes count only if its block ends without error. The files are the owner's alone.

    If they need more bytes than `room`, it raises one of `TOO_SMALL`.
    """
    data = folder / FILES[0]
    missing = RetoldError(f"{folder}: holds no index; `retold index` builds one")
    try:
        if write:
            folder.mkdir(parents=True, exist_ok=True)
        elif not data.is_file() or not data.stat().st_size:
            raise missing
        options: dict[str, Any] = {
            "readonly": not write,
            "lock": write or os.access(folder, os.W_OK),
            "create": False,
            "mode": 0o600,
        }
        size = (data.stat().st_size if data.exists() else 0) + _SLACK + room
        with _ONE_AT_A_TIME, lmdb.open(str(folder), size, **options) as store:
            # Reading past the end of a mapped file would kill the process.
            if (store.info()["last_pgno"] - _UNWRITTEN_PAGES) * store.stat()["psize"] > data.stat().st_size:
                raise RetoldError(f"{data}: is cut short; delete the folder and build the index again")
            store.reader_check()  # frees the pages that killed readers held
            with store.begin(write=write, buffers=True) as transaction:
                index = Index(transaction, folder)
                if not write and not index.exists:
                    raise missing
                yield index
    except (lmdb.Error, OSError) as error:
        if write and isinstance(error, TOO_SMALL):
            raise
        outcome = "could not be written, and is as it was" if write else "cannot be read"
        raise RetoldError(f"{folder}: the index {outcome} ({error})") from error
