"""Text that much of a batch has because it was handed out: a prompt, a declaration, a licence, a template.

A ring of copiers also shares text. What tells the two apart is that a handout is had by nearly everyone, or opens
or closes the documents, or is quoted piecemeal, each writer taking another part of it. In doubt it is not common.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.folds import connected_groups
from retold.text.words import Words, shingles

_RUN = 6  # words in a row that count as the same text
_SLIP = 3  # words that may differ inside a shared stretch
_FEWEST_WORDS, _FEWEST_HOLDERS = 10, 3
_NOTICE, _PAGE = 100, 250  # the most words in a declaration or a short prompt, and in a long prompt
_QUOTATION = 60  # the most words that a writer takes from a prompt in one piece
_EDGE = 25  # words from the start or the end of a document, which leave room for a name and a title
_LARGEST_RING, _MANY_QUOTERS = 12, 6
_LEAST_OWN = 0.15


class Holder(NamedTuple):
    """Characters `start` to `end` of the document with this number."""

    document: int
    start: int
    end: int


class _Stretches(NamedTuple):
    """Ranges of words, counted through the whole batch, and the document of each."""

    document: NDArray[np.intp]
    first: NDArray[np.intp]
    stop: NDArray[np.intp]


def find_common(documents: Sequence[Words]) -> list[list[Holder]]:
    """Each common text as the places that have it or a part of it, the fullest first."""
    if len(documents) < _FEWEST_HOLDERS:
        return []
    batch, texts = _Batch(documents), []
    taken = np.zeros(len(batch.holders), bool)
    for counts, least, is_common in (
        (batch.holders, len(documents) // 2 + 1, batch.is_handed_out),
        (batch.holders, len(documents) // 5, batch.is_handed_out),
        (batch.quoters, min(len(documents) // 25, _MANY_QUOTERS), batch.is_quoted_piecemeal),
    ):
        for runs, stretches in batch.clusters((counts >= max(least, _FEWEST_HOLDERS)) & ~taken):
            if is_common(runs, stretches):
                taken[runs] = True
                texts.append(runs)
    return [batch.places(runs) for runs in batch.completed(texts)]


class _Batch:
    def __init__(self, documents: Sequence[Words]) -> None:
        self._documents, self._sizes = documents, np.array([len(each) for each in documents])
        self._firsts = np.append(0, self._sizes.cumsum())
        self._owner = np.arange(len(documents)).repeat(self._sizes)
        runs = shingles(np.concatenate([each.hashes for each in documents]), _RUN)
        starts = np.flatnonzero(self._owner[: len(runs)] == self._owner[_RUN - 1 :])
        starts = starts[runs[starts].argsort(kind="stable")]
        opens = np.diff(runs[starts], prepend=~runs[starts[:1]]) != 0
        numbers = opens.cumsum() - 1
        holders = np.bincount(numbers[opens | (np.diff(self._owner[starts], prepend=-1) != 0)])
        shared = holders[numbers] > 1
        self.holders = holders[holders > 1]
        """For each run of words that several documents have, how many do. Runs are known by their place here."""
        order = starts[shared].argsort()
        self._starts, self._runs = starts[shared][order], (opens[shared].cumsum() - 1)[order]
        self._shared, self._in_shared = self._stretches(self._starts)
        self._is_short = self._shared.stop - self._shared.first <= _QUOTATION
        short = self._is_short[self._in_shared]
        quoted = np.unique(self._runs[short] * len(documents) + self._owner[self._starts[short]])
        self.quoters = np.bincount(quoted // len(documents), minlength=len(self.holders))
        """For each run, how many documents have it in a short shared stretch, as no ring does."""

    def clusters(self, wanted: NDArray[np.bool_]) -> Iterator[tuple[NDArray[np.intp], _Stretches]]:
        """Each text that is made of the wanted runs: its runs, and where it stands."""
        chosen = wanted[self._runs]
        runs, (stretches, numbers) = self._runs[chosen], self._stretches(self._starts[chosen])
        long = (stretches.stop - stretches.first >= _FEWEST_WORDS)[numbers]
        runs, numbers = runs[long], numbers[long]
        earliest = np.zeros(len(wanted), np.intp)
        earliest[runs[::-1]] = numbers[::-1]
        links = np.unique(np.column_stack([earliest[runs], numbers]), axis=0)
        cluster = connected_groups(len(stretches.first), [], links.tolist())[numbers]
        order = cluster.argsort(kind="stable")
        for members in np.split(order, np.flatnonzero(np.diff(cluster[order])) + 1) if len(order) else ():
            yield (
                np.unique(runs[members]),
                _Stretches(*(each[np.unique(numbers[members])] for each in stretches)),
            )

    def is_handed_out(self, runs: NDArray[np.intp], stretches: _Stretches) -> bool:
        """The fewer documents have a text, the shorter it must be, and the more it matters where it stands."""
        owners, inverse = np.unique(stretches.document, return_inverse=True)
        # Both are those of the text's typical word, so that a quoted line does not speak for a ring's whole passage.
        lengths = stretches.stop - stretches.first
        length, count = (
            np.quantile(lengths, 0.5, weights=lengths, method="inverted_cdf"),
            np.median(self.holders[runs]),
        )
        shared = np.bincount(self._shared.document, self._shared.stop - self._shared.first)[owners]
        if np.median(shared / self._sizes[owners]) > 1 - _LEAST_OWN and length > _NOTICE / 2:
            return False  # copies of one essay
        before = stretches.first - self._firsts[stretches.document]
        after = self._firsts[stretches.document + 1] - stretches.stop
        opens, closes = (np.mean(np.bincount(inverse, side <= _EDGE) > 0) >= 0.8 for side in (before, after))
        share = count / len(self._sizes)
        if share >= 0.75:
            longest = _PAGE if opens else _NOTICE if count >= 5 else _NOTICE / 2 * closes
            return bool(count > _LARGEST_RING or length <= longest)
        if share > 0.5 and count > 2 * _LARGEST_RING:
            return True
        return bool(count >= 5 and share >= 0.2 and length <= _NOTICE and (opens or (closes and share > 0.5)))

    def is_quoted_piecemeal(self, runs: NDArray[np.intp], _: _Stretches) -> bool:
        """Whether several writers, mostly in their openings, have different short parts of a text."""
        numbers = np.unique(self._in_shared[np.isin(self._runs, runs)])
        document, first, stop = (each[numbers] for each in self._shared)
        short = self._is_short[numbers]
        owners, earliest, inverse = np.unique(document[short], return_index=True, return_inverse=True)
        if len(earliest) < _FEWEST_HOLDERS:
            return False
        lengths = np.zeros(len(owners))
        np.maximum.at(lengths, inverse, (stop - first)[short])
        places = (first[short][earliest] - self._firsts[owners]) / self._sizes[owners]
        return bool(
            np.median(places) < 0.2
            and len(set(lengths)) >= _FEWEST_HOLDERS
            and np.quantile(lengths, 0.25) <= 0.8 * lengths.max()
        )

    def completed(self, texts: list[NDArray[np.intp]]) -> list[NDArray[np.intp]]:
        """Each text with the runs that fewer documents have, but that continue it in a short stretch."""
        text_of = np.full(len(self.holders), -1)
        for number, runs in enumerate(texts):
            text_of[runs] = number
        known, count = text_of[self._runs], len(self._shared.first)
        main = np.full(count, -1)
        np.maximum.at(main, self._in_shared, known)
        unknown = np.bincount(self._in_shared, known < 0, count)
        continues = (known < 0) & ((main >= 0) & (unknown >= _SLIP) & (unknown <= _FEWEST_WORDS + _RUN))[
            self._in_shared
        ]
        text_of[self._runs[continues]] = main[self._in_shared[continues]]
        # Texts that one stretch has side by side are parts of one handout.
        both = (known >= 0) & (unknown <= _FEWEST_WORDS + _RUN)[self._in_shared]
        links = np.unique(np.column_stack([known[both], main[self._in_shared[both]]]), axis=0)
        whole = np.append(connected_groups(len(texts), [], links.tolist()), -1)[text_of]
        return [np.flatnonzero(whole == number) for number in range(whole.max(initial=-1) + 1)]

    def places(self, runs: NDArray[np.intp]) -> list[Holder]:
        stretches, _ = self._stretches(self._starts[np.isin(self._runs, runs)])
        by_length = defaultdict(list)
        for document, first, stop in zip(*(each.tolist() for each in stretches), strict=True):
            found, base = self._documents[document], self._firsts[document]
            holder = Holder(document, int(found.starts[first - base]), int(found.ends[stop - 1 - base]))
            by_length[stop - first].append(holder)
        return [holder for length in sorted(by_length, reverse=True) for holder in by_length[length]]

    def _stretches(self, starts: NDArray[np.intp]) -> tuple[_Stretches, NDArray[np.intp]]:
        """The stretches that runs with these ordered starts cover, and the number of each run's stretch."""
        owners = self._owner[starts]
        opens = (np.diff(starts, prepend=0) > _RUN + _SLIP) | (np.diff(owners, prepend=-1) != 0)
        return _Stretches(owners[opens], starts[opens], starts[np.roll(opens, -1)] + _RUN), opens.cumsum() - 1
