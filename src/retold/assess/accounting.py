"""What counts: each word of a document's passages under one heading."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from retold.assess.findings import DISCOUNTED, Checked, Kind, Match, Stretch
from retold.reuse.index.search import MANY_SOURCES, Found
from retold.reuse.wording import wording
from retold.text.disguise import disguises, undisguise
from retold.text.parts import quotations, reference_list
from retold.text.words import Words, shingles, words

IGNORED_RUN = 5
_WHOLE_COPY = 0.95
_KINDS: tuple[Kind, ...] = get_args(Kind)  # the first that applies to a word wins
_PLAIN = len(_KINDS)


def ignored_runs(texts: Iterable[str]) -> NDArray[np.uint64]:
    runs = [shingles(words(undisguise(text)).hashes, IGNORED_RUN) for text in texts]
    return np.concatenate([np.empty(0, np.uint64), *runs])


def account(
    path: str, text: str, found: Words, passages: Sequence[Found], ignored: NDArray[np.uint64]
) -> Checked:
    ranges = found.starts.searchsorted([(each.passage.start, each.passage.end) for each in passages]).reshape(
        -1, 2
    )
    sources = _depth(len(found), ranges)
    heading = np.full(len(found), _PLAIN)
    if passages:
        # In a copy of a whole document, the quotations and references were copied too.
        parts = (
            (quotations(text), reference_list(text))
            if np.diff(ranges).max() < _WHOLE_COPY * len(found)
            else ([], [])
        )
        quoted, listed = (
            _depth(len(found), found.starts.searchsorted(spans).reshape(-1, 2)) > 0 for spans in parts
        )
        runs = np.flatnonzero(np.isin(shingles(found.hashes, IGNORED_RUN), ignored))
        prompt = _depth(len(found), np.column_stack([runs, runs + IGNORED_RUN])) > 0
        heading = np.select([prompt, listed, quoted, sources >= MANY_SOURCES], range(_PLAIN), _PLAIN)
    counts = np.bincount(heading[sources > 0], minlength=_PLAIN + 1).tolist()
    marked = dict(zip(_KINDS, counts, strict=False))
    matches = tuple(
        Match(
            passage.start,
            passage.end,
            source,
            passage.source_start,
            passage.source_end,
            source_text,
            stop - first,
            wording(undisguise(text[passage.start : passage.end]), undisguise(source_text)),
            passage.score,
            _stretches(found, heading, first, stop, passage.end),
        )
        for (source, passage, source_text), (first, stop) in zip(passages, ranges.tolist(), strict=True)
    )
    reused = sum(counts) - sum(marked[kind] for kind in DISCOUNTED)
    return Checked(path, text, len(found), reused, marked, matches, tuple(disguises(text)))


def _depth(count: int, ranges: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each word, how many of the ranges hold it."""
    return (
        np.bincount(ranges[:, 0], minlength=count + 1) - np.bincount(ranges[:, 1], minlength=count + 1)
    ).cumsum()[:-1]


def _stretches(
    found: Words, heading: NDArray[np.intp], first: int, stop: int, end: int
) -> tuple[Stretch, ...]:
    edges = (first + np.flatnonzero(np.diff(heading[first:stop], prepend=-1, append=-1))).tolist()
    return tuple(
        Stretch(_KINDS[heading[start]], int(found.starts[start]), min(end, int(found.ends[after - 1])))
        for start, after in pairwise(edges)
        if heading[start] != _PLAIN
    )
