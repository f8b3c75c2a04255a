"""A segment: one file with some sources' texts, then their sorted postings, then checksums of those.

A posting's place counts from the start of the segment, whose sources lie in the index's order. Numbers are
little-endian and of 64 bits. The postings start at a multiple of 8 bytes, and zeros fill their last block.
"""

import io
import mmap
import os
import re
import secrets
import sys
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.search.fingerprints import Keys
from retold.search.store.damage import damaged
from retold.text.hashing import GOLDEN_RATIO

NAME = re.compile(r"[0-9a-f]{16}\.segment")

_BLOCK = 64  # postings to a checksum, so that a look-up verifies little more than it reads
_READ_WHOLE = 32_000_000  # bytes; a larger file is mapped into memory


class Extent(NamedTuple):
    """What the catalogue knows of a segment."""

    name: str
    text_bytes: int
    postings: int

    @property
    def first_posting(self) -> int:
        return self.text_bytes + -self.text_bytes % 8

    @property
    def blocks(self) -> int:
        return -(-self.postings // _BLOCK)

    @property
    def size(self) -> int:
        return self.first_posting + 8 * self.blocks * (_BLOCK + 1)


class Segment:
    """A segment that is open for reading."""

    def __init__(self, extent: Extent, content: bytes | mmap.mmap, folder: Path | None) -> None:
        self.content, self._name, self._folder = content, extent.name, folder
        numbers = np.frombuffer(content, "<u8", offset=extent.first_posting)
        self.postings: Keys = numbers[: extent.postings]
        self._blocks = numbers[: extent.blocks * _BLOCK].reshape(-1, _BLOCK)
        self._sums = numbers[extent.blocks * _BLOCK :]
        self._unverified = np.ones(extent.blocks, bool) if folder else None
        if isinstance(content, bytes):
            self.verify_all()

    def verify(self, positions: NDArray[np.intp]) -> None:
        """Raise a `RetoldError` unless the postings at these positions are intact. They may lie beyond the ends."""
        if self._unverified is not None and len(self._unverified):
            blocks = (positions.ravel() // _BLOCK).clip(0, len(self._unverified) - 1)
            blocks = np.unique(blocks[self._unverified[blocks]])
            self._require(_checksums(self._blocks[blocks], blocks) == self._sums[blocks])
            self._unverified[blocks] = False

    def verify_all(self) -> None:
        if self._unverified is not None:
            self._require(_checksums(self._blocks, np.arange(len(self._blocks))) == self._sums)
            self._unverified = None

    def release(self) -> None:
        """Let the system take back the memory of what has been read so far."""
        if isinstance(self.content, mmap.mmap) and sys.platform != "win32":
            self.content.madvise(mmap.MADV_DONTNEED)

    def _require(self, intact: NDArray[np.bool_]) -> None:
        if not intact.all():
            raise damaged(self._folder, f"{self._name} fails its checksum")


class SegmentFiles:
    """Where an index keeps its segments: in a folder, or in memory if there is none."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._in_memory: dict[str, bytes] = {}

    def require(self, extent: Extent) -> None:
        """To read past the end of a mapped file would kill the process, so this comes first."""
        if self.folder:
            try:
                size = (self.folder / extent.name).stat().st_size
            except FileNotFoundError:
                raise damaged(self.folder, f"{extent.name} is missing") from None
            if size != extent.size:
                raise damaged(self.folder, f"{extent.name} has {size:,} bytes, not {extent.size:,}")

    def load(self, extent: Extent) -> Segment:
        if not self.folder:
            return Segment(extent, self._in_memory[extent.name], None)
        self.require(extent)
        with (self.folder / extent.name).open("rb") as file:
            if extent.size <= _READ_WHOLE:
                return Segment(extent, file.read(), self.folder)
            return Segment(extent, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), self.folder)

    def create(self) -> tuple[str, BinaryIO]:
        """A new name, and a file of that name that only its owner can read."""
        name = f"{secrets.token_hex(8)}.segment"
        return name, open(self.folder / name, "xb", opener=private) if self.folder else io.BytesIO()

    def finish(self, name: str, file: BinaryIO) -> None:
        with file:
            if isinstance(file, io.BytesIO):
                self._in_memory[name] = file.getvalue()
            else:
                file.flush()
                os.fsync(file.fileno())


class NewSegment:
    """A segment that is being written. Texts go straight to its file, and postings wait to be sorted."""

    def __init__(self, files: SegmentFiles) -> None:
        self._files = files
        self._name, self.file = files.create()
        self._postings = bytearray()  # unlike a list of arrays, it needs no second copy to be sorted

    def add_postings(self, postings: Keys) -> None:
        self._postings += postings.astype("<u8", copy=False).data

    def finish(self) -> Extent:
        extent = Extent(self._name, self.file.tell(), len(self._postings) // 8)
        self._postings += bytes(8 * (-extent.postings % _BLOCK))
        numbers = np.frombuffer(self._postings, "<u8")
        numbers[: extent.postings].sort()
        sums = _checksums(numbers.reshape(-1, _BLOCK), np.arange(extent.blocks))
        self.file.write(bytes(extent.first_posting - extent.text_bytes))
        self.file.write(self._postings)
        self.file.write(sums.astype("<u8").tobytes())
        self._files.finish(self._name, self.file)
        return extent


def private(path: str, flags: int) -> int:
    """An `opener` for a file that only its owner can read."""
    return os.open(path, flags, 0o600)


def _checksums(blocks: Keys, numbers: NDArray[np.intp]) -> Keys:
    """Each depends on its block's number too, so that neither zeros nor a misplaced block will pass."""
    return blocks.sum(axis=1, dtype=np.uint64) + (numbers + 1).astype(np.uint64) * GOLDEN_RATIO
