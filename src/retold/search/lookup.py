"""Looking documents up in an index."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.alignment.lexicon import Lexicon
from retold.alignment.reading import Reading
from retold.search.fingerprints import BLOCK, Fingerprints, Prints
from retold.search.library import Library
from retold.search.query import PHRASE, WORD, Hits, Query
from retold.search.store import MOST_PLACES

_RAREST_WORD = 150  # a word with more postings than this leads nowhere
_RARITIES = np.arange(MOST_PLACES + 1).clip(min=1) ** -0.5  # by a key's number of postings
_WORDS_AT_ONCE = 20_000
_PAST_ALL = np.iinfo(np.int64).max


class Sought(NamedTuple):
    """A document to search for. It has no disguised letters."""

    reading: Reading
    itself: Collection[int]
    """Sources that give no hits and are not counted, such as the document and its drafts."""
    left_out: NDArray[np.bool_]
    """For each word, whether it matches nothing."""


def look_up(
    documents: Iterable[Sought], library: Library, lexicon: Lexicon, min_words: int
) -> Iterator[list[Query]]:
    """One for each document, in order, and in groups of a size that is best worked on together."""
    for group in _groups(documents):
        every = [Fingerprints(each.reading.words) for each in group]
        prints = [(each.phrases(), each.broken_phrases(), each.content_words()) for each in every]
        ranges = library.index.ranges(np.concatenate([kind.keys for kinds in prints for kind in kinds]))
        queries, stop = [], 0
        for document, kinds in zip(group, prints, strict=True):
            first, stop = stop, stop + sum(len(kind.keys) for kind in kinds)
            found = _hits(document, kinds, ranges[..., first:stop], library)
            queries.append(Query(library, lexicon, document.reading, document.left_out, *found, min_words))
        yield queries


def _groups(documents: Iterable[Sought]) -> Iterator[list[Sought]]:
    group, words = [], 0
    for each in documents:
        group.append(each)
        words += len(each.reading.words)
        if words >= _WORDS_AT_ONCE:
            yield group
            group, words = [], 0
    if group:
        yield group


def _hits(
    document: Sought, kinds: tuple[Prints, ...], ranges: NDArray[np.intp], library: Library
) -> tuple[Hits, NDArray[np.float32], NDArray[np.float32]]:
    """With the counts of phrases and of words, as `Query` has them. `ranges` are those of all `kinds` of key."""
    words, sizes = np.concatenate([each.words for each in kinds]), [len(each.words) for each in kinds]
    phrases, singles = slice(sizes[PHRASE]), slice(len(words) - sizes[WORD], None)
    totals = (ranges[:, 1] - ranges[:, 0]).sum(axis=0)
    wanted = (totals > 0) & ~document.left_out[words]
    wanted[singles] &= (totals[singles] <= _RAREST_WORD) & kinds[WORD].is_rare()
    chosen = _in_order_of(words, wanted.nonzero()[0])

    key, source, place = library.index.postings(ranges.take(chosen, axis=2))
    key, own = chosen[key], np.array([*sorted(document.itself), _PAST_ALL])
    is_own = own[own.searchsorted(source)] == source
    totals -= np.bincount(key[is_own], minlength=len(totals))
    order = _in_order_of(source, (~is_own).nonzero()[0])
    key, kind = key[order], np.arange(len(kinds)).repeat(sizes)
    rarities = _RARITIES.take(totals, mode="clip")
    hits = Hits(source[order], words[key], place[order] * BLOCK, kind[key], rarities[key])

    phrase_counts, word_counts = np.zeros((2, len(document.left_out)), np.float32)
    phrase_counts[words[phrases]], word_counts[words[singles]] = totals[phrases], totals[singles]
    latest = np.zeros(len(document.left_out), np.intp)
    latest[words[phrases]] = words[phrases]
    return hits, phrase_counts[np.maximum.accumulate(latest)], word_counts


def _in_order_of(values: NDArray[np.int64], places: NDArray[np.intp]) -> NDArray[np.intp]:
    """The places, stably sorted by their values. Sorting both as one number is many times faster than `argsort`."""
    both = values[places] << 32 | places
    both.sort()
    return both & 0xFFFFFFFF
