"""The places in a library that are nearest to each window of some documents, by a scan of all the library's codes."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import intrinsic
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.codes import WORDS, Codes, packed
from retold.meaning.encoding.transformer import WIDTH
from retold.parallel import CORES

KEPT = 12
SAME_PLACE = 3000
"""Windows of one source that begin within so many characters are one place, and not each other's rivals."""

_LOWEST = 0.12  # cosine; unrelated windows reach this
# How far the signs alone may underrate a window that is still looked at. Once a chunk has been scanned, the places
# that are kept are near by chance, and one that matters is nearer still.
_FIRST_SLACK, _SLACK = 0.07, 0.0
_TILE, _CHUNK, _THREAD_QUERIES = 1024, 1 << 16, 64
_SCALE = 256  # of a query's numbers, as bytes
_BYTE_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").view(
    np.uint64
)[:, 0]


class Hits(NamedTuple):
    """For each window, the `KEPT` nearest places, nearest first. Where there are fewer, the source is -1."""

    cosines: Matrix
    sources: NDArray[np.int64]
    spans: NDArray[np.int64]
    searched: int
    """How many windows the library has."""

    def part(self, windows: slice) -> "Hits":
        return Hits(self.cosines[windows], self.sources[windows], self.spans[windows], self.searched)


class Nearest:
    """Is given a library's sources one by one, and holds only a part of it at a time."""

    def __init__(self, vectors: Matrix, documents: NDArray[np.int64], excluded: NDArray[np.int64]) -> None:
        """`documents` has each window's. `excluded` is sorted, and has `document << 32 | source` for pairs to skip."""
        numbers = np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8)
        shape = len(vectors), KEPT
        self._hits = np.full(shape, _LOWEST, np.float32), np.full(shape, -1), np.zeros((*shape, 2), np.int64)
        self._rows, self._excluded = (packed(vectors > 0), numbers, documents, *self._hits), excluded
        self._waiting: list[tuple[int, Codes]] = []
        self._searched = self._added = 0

    def add(self, source: int, codes: Codes) -> None:
        self._waiting.append((source, codes))
        self._added += len(codes)
        if self._added - self._searched >= _CHUNK:
            self._scan()

    def hits(self) -> Hits:
        self._scan()
        return Hits(*self._hits, self._searched)

    def _scan(self) -> None:
        if not self._waiting:
            return
        numbers, parts = zip(*self._waiting, strict=True)
        codes = np.frombuffer(b"".join(each.tobytes() for each in parts), parts[0].dtype)
        library = (
            np.array(codes["signs"].T, order="C"),
            np.hstack([codes["signs"], codes["halves"]]).view(np.uint8),
            np.repeat(numbers, [len(each) for each in parts]),
            codes["span"].astype(np.int64),
        )
        slack = _SLACK if self._searched else _FIRST_SLACK
        threads = max(1, min(CORES, len(self._hits[0]) // _THREAD_QUERIES))
        shares: Iterable[Any] = zip(*(np.array_split(each, threads) for each in self._rows), strict=True)
        shared: Any = (*library, self._excluded, _BYTE_BITS, slack)
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda rows: _scan(*rows, *shared), shares))
        self._waiting, self._searched = [], self._added


def _population_count(_: Any, number: Any) -> Any:
    return number(number), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


_bits_set: Any = intrinsic(_population_count)


@njit(cache=True, nogil=True, fastmath=True)
def _scan(
    signs: NDArray[np.uint64],
    numbers: NDArray[np.int8],
    documents: NDArray[np.int64],
    cosines: Matrix,
    sources: NDArray[np.int64],
    spans: NDArray[np.int64],
    their_signs: NDArray[np.uint64],
    their_bytes: NDArray[np.uint8],
    their_sources: NDArray[np.int64],
    their_spans: NDArray[np.int64],
    excluded: NDArray[np.int64],
    byte_bits: NDArray[np.uint64],
    slack: float,
) -> None:
    """Signs rule out nearly every pair. The others get a cosine, from the query's bytes and both bits of the code."""
    eights = np.empty((_TILE, WIDTH // 8), np.uint64)
    levels, scales = eights.view(np.int8), np.empty(_TILE, np.float32)
    tile, passing = np.zeros((WORDS, _TILE), np.uint64), np.zeros(_TILE, np.uint8)
    eight_passing = passing.view(np.uint64)
    for first in range(0, len(their_sources), _TILE):
        size = min(_TILE, len(their_sources) - first)
        scales[:] = 0  # not unpacked yet
        for word in range(WORDS):
            for place in range(size):
                tile[word, place] = their_signs[word, first + place]
        for query in range(len(signs)):
            _within(
                signs[query],
                tile,
                int(WIDTH / np.pi * np.arccos(min(1.0, cosines[query, -1] - slack))),
                passing,
            )
            for eight in range(-(-size // 8)):
                if not eight_passing[eight]:
                    continue
                for place in range(8 * eight, min(size, 8 * eight + 8)):
                    if not passing[place]:
                        continue
                    if not scales[place]:
                        scales[place] = _unpack(
                            their_bytes[first + place], byte_bits, eights[place], levels[place]
                        )
                    product = np.int32(0)
                    for column in range(WIDTH):
                        product = np.int32(product + np.int32(numbers[query, column]) * levels[place, column])
                    cosine, source = product * scales[place], their_sources[first + place]
                    if cosine > cosines[query, -1]:
                        key = documents[query] << 32 | source
                        at = np.searchsorted(excluded, key)
                        if at == len(excluded) or excluded[at] != key:
                            span = their_spans[first + place]
                            _insert(cosines[query], sources[query], spans[query], cosine, source, span)


@njit(cache=True, nogil=True)
def _within(
    signs: NDArray[np.uint64], tile: NDArray[np.uint64], limit: int, passing: NDArray[np.uint8]
) -> None:
    """Flag the columns of the tile that differ from `signs` in at most `limit` bits. Written out, so it vectorises."""
    u, v, w, x, y, z = signs
    flat = tile.ravel()
    for at in range(_TILE):
        half = _bits_set(flat[at] ^ u) + _bits_set(flat[_TILE + at] ^ v) + _bits_set(flat[2 * _TILE + at] ^ w)
        half += _bits_set(flat[3 * _TILE + at] ^ x) + _bits_set(flat[4 * _TILE + at] ^ y)
        passing[at] = np.int64(half + _bits_set(flat[5 * _TILE + at] ^ z)) <= limit


@njit(cache=True, nogil=True)
def _unpack(
    code: NDArray[np.uint8],
    byte_bits: NDArray[np.uint64],
    eights: NDArray[np.uint64],
    levels: NDArray[np.int8],
) -> float:
    """Write a code's levels as -3, -1, 1 or 3. `eights` is the same memory. Returns what makes a product a cosine."""
    for byte in range(len(eights)):
        eights[byte] = byte_bits[code[byte]] << np.uint64(2) | byte_bits[code[8 * WORDS + byte]] << np.uint64(
            1
        )
    squares = 0
    for column in range(WIDTH):
        levels[column] -= 3
        squares += levels[column] * levels[column]
    return 1 / (_SCALE * 0.94 * np.sqrt(squares))  # a vector's cosine with its own code is 0.94


@njit(cache=True, nogil=True)
def _insert(
    cosines: Matrix,
    sources: NDArray[np.int64],
    spans: NDArray[np.int64],
    cosine: float,
    source: int,
    span: NDArray[np.int64],
) -> None:
    rank = KEPT - 1
    for other in range(KEPT):
        if sources[other] == source and abs(spans[other, 0] - span[0]) < SAME_PLACE:
            if cosines[other] >= cosine:
                return
            rank = other
            break
    while rank and cosines[rank - 1] < cosine:
        cosines[rank], sources[rank] = cosines[rank - 1], sources[rank - 1]
        spans[rank, 0], spans[rank, 1] = spans[rank - 1, 0], spans[rank - 1, 1]
        rank -= 1
    cosines[rank], sources[rank], spans[rank, 0], spans[rank, 1] = cosine, source, span[0], span[1]
