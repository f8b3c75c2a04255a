"""What counts: each word of a document's passages under one heading."""

from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from retold.checking.findings import DISCOUNTED, Checked, Kind, Match, Stretch
from retold.search.search import MANY_SOURCES, Found
from retold.search.wording import wording
from retold.text.disguise import disguises, undisguise
from retold.text.parts import quotations, reference_list
from retold.text.words import Words, shingles, words

IGNORED_RUN = 5
_WHOLE_COPY = 0.95
_LEAST_NEW = 0.3
_KINDS: tuple[Kind, ...] = get_args(Kind)  # the first that applies to a word wins
_PLAIN = len(_KINDS)


def ignored_runs(texts: Iterable[str]) -> NDArray[np.uint64]:
    runs = [shingles(words(undisguise(text)).hashes, IGNORED_RUN) for text in texts]
    return np.concatenate([np.empty(0, np.uint64), *runs])


def account(
    path: str,
    text: str,
    found: Words,
    passages: Sequence[Found],
    ignored: NDArray[np.uint64],
    peers: Container[str],
) -> Checked:
    """`peers` are the other documents of the check. A passage shared with one is always listed."""
    heading = _headings(text, found, _ranges(found, _spans(passages)), ignored)
    listed = _best_accounts(passages, peers)
    ranges = _ranges(found, _spans(listed))
    counts = np.bincount(heading[_depth(len(found), ranges) > 0], minlength=_PLAIN + 1).tolist()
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
            tuple(sorted(others - {source})),
        )
        for ((source, passage, source_text, _), others), (first, stop) in zip(
            listed.items(), ranges.tolist(), strict=True
        )
    )
    reused = sum(counts) - sum(marked[kind] for kind in DISCOUNTED)
    return Checked(path, text, len(found), reused, marked, matches, tuple(disguises(text)))


def _best_accounts(passages: Sequence[Found], peers: Container[str]) -> dict[Found, set[str]]:
    """In order, the passages that no stronger ones cover, each with the sources of those that it covers."""
    ranked = sorted(passages, key=lambda each: -each.passage.score * (each.passage.end - each.passage.start))
    owner = np.full(max((each.passage.end for each in passages), default=0), -1, dtype=np.int32)
    kept: dict[Found, set[str]] = {}
    for number, each in enumerate(ranked):
        owners = owner[each.passage.start : each.passage.end]
        if each.source in peers or (owners < 0).mean() > _LEAST_NEW:
            kept[each], owners[owners < 0] = set(), number
        else:
            kept[ranked[owners.max()]].add(each.source)
    return {each: kept[each] for each in passages if each in kept}


def _headings(
    text: str, found: Words, ranges: NDArray[np.intp], ignored: NDArray[np.uint64]
) -> NDArray[np.intp]:
    # In a copy of a whole document, the quotations and references were copied too.
    own_parts = 0 < np.diff(ranges).max(initial=0) < _WHOLE_COPY * len(found)
    runs = np.flatnonzero(np.isin(shingles(found.hashes, IGNORED_RUN), ignored))
    parts = [_ranges(found, find(text) if own_parts else []) for find in (reference_list, quotations)]
    marked = [_depth(len(found), each) > 0 for each in (np.column_stack([runs, runs + IGNORED_RUN]), *parts)]
    return np.select([*marked, _depth(len(found), ranges) >= MANY_SOURCES], range(_PLAIN), _PLAIN)


def _spans(passages: Iterable[Found]) -> list[tuple[int, int]]:
    return [(each.passage.start, each.passage.end) for each in passages]


def _ranges(found: Words, spans: list[tuple[int, int]]) -> NDArray[np.intp]:
    """The words that begin in each span."""
    return found.starts.searchsorted(spans).reshape(-1, 2)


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
