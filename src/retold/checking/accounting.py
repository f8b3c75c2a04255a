"""What counts: from one document's passages to its share, with each word counted once and under one kind."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from retold.checking.credit import credited
from retold.checking.findings import DISCOUNTED, LEFT_OUT, NOT_MATCHED, Checked, Credit, Kind, Match, Stretch
from retold.checking.flags import Flags, flagged, word_range
from retold.checking.prepared import Prepared
from retold.checking.sides import matched_words, without
from retold.search.search import Found
from retold.search.wording import Wording, wording
from retold.text.disguise import disguises, undisguise
from retold.text.spans import Span, runs
from retold.text.words import Words

BOILERPLATE_SOURCES = 5
"""Text that so many given sources have is marked as boilerplate. It still counts."""

_WHOLE_COPY = 0.95  # of a document's words, from one source
_LEAST_NEW = 0.3  # a passage is listed if it adds this share of its words to stronger ones, or `min_words`
_FEWEST_COMMON = 8  # a shorter remnant of a common text, beside ignored or matched words, is ordinary text
_MOST_FRINGE = 3  # so few matched words beside a cited quotation or a reference list go with it

# A word's kind is kept as its place in `_KINDS`.
_KINDS: tuple[Kind, ...] = get_args(Kind)
_CODE = {kind: code for code, kind in enumerate(_KINDS)}
_ORDINARY = len(_KINDS)
_CREDITS: dict[Kind, Credit] = {"cited": "cited", "quoted": "quoted", "quotation": "both"}
_IS_LEFT_OUT, _IS_DISCOUNTED = (
    np.array([kind in each for kind in (*_KINDS, None)]) for each in (LEFT_OUT, DISCOUNTED)
)

Numbers = NDArray[np.intp]


class Shared(NamedTuple):
    """How many of a document's words one source has."""

    words: int
    counted: int
    """Those of them that count as reused."""
    elsewhere: int
    """Those of them that a source or another author has too."""


class Account(NamedTuple):
    checked: Checked
    shared: dict[str, Shared]
    """By the path of each source that has a listed passage."""


def account(
    prepared: Prepared,
    passages: Sequence[Found],
    peers: Mapping[str, str],
    references: Sequence[Span],
    min_words: int,
) -> Account:
    """Count one document's words. `passages` are in order, and each has matched words.

    `peers` are the sources that are documents of the same batch, each with its owner. A passage shared with one is
    always listed, and is no sign of boilerplate, however many have it. `references` are the passages that lie in
    their source's reference list.
    """
    found, text = prepared.words, prepared.document.text
    left_out = {is_peer: prepared.left_out(is_peer) for is_peer in (False, True)}
    held = [matched_words(found, left_out[each.source in peers], each) for each in passages]
    also_in, covered = _listed(len(found), passages, held, peers, min_words)
    matched = _depth(len(found), (held[number] for number in also_in)) > 0
    by_source = _by_source(passages, held, range(len(passages)))
    kinds = _kinds(prepared, passages, references, matched, by_source, peers)

    is_left_out = _IS_LEFT_OUT[kinds]
    is_counted = matched & ~_IS_DISCOUNTED[kinds]
    totals = np.bincount(kinds[matched | is_left_out], minlength=_ORDINARY).tolist()
    matches = [
        _match(prepared, each, numbers, kinds, also_in.get(number, set()))
        for number, (each, numbers) in enumerate(zip(passages, held, strict=True))
    ]
    checked = Checked(
        prepared.path,
        text,
        words=len(found) - int(np.count_nonzero(is_left_out)),
        reused_words=int(np.count_nonzero(is_counted)),
        marked_words={kind: totals[code] for kind, code in _CODE.items() if kind != "unmatched"},
        passages=tuple(matches[number] for number in sorted(also_in)),
        disguises=tuple(disguises(text)),
        left_out=_stretches(found, np.where(is_left_out, kinds, _ORDINARY), 0, len(text)),
        alternatives=tuple(matches[number] for number in covered if matches[number].words),
        author=prepared.author,
        warnings=prepared.document.warnings,
    )
    in_several = _in_several(len(found), by_source, peers)
    shared = {
        source: Shared(len(numbers), int(is_counted[numbers].sum()), int(in_several[numbers].sum()))
        for source, numbers in _by_source(passages, held, sorted(also_in)).items()
    }
    return Account(checked, shared)


def _listed(
    size: int, passages: Sequence[Found], held: Sequence[Numbers], peers: Collection[str], min_words: int
) -> tuple[dict[int, set[str]], list[int]]:
    """Which passages to list, each with the sources of those that it covers; and the covered ones, strongest first.

    Passages go by their numbers. Given sources choose first, so that a peer never hides one. Then come
    those found by words, which are plainer evidence than those found by meaning.
    """

    def rank(number: int) -> tuple[bool, bool, float]:
        each = passages[number]
        return each.source in peers, bool(each.sentences), -each.passage.score * len(held[number])

    owner = np.full(size, -1)
    listed: dict[int, set[str]] = {}
    covered = []
    for number in sorted(range(len(passages)), key=rank):
        source, owners = passages[number].source, owner[held[number]]
        new = held[number][owners < 0]
        if source in peers or len(new) >= min(min_words, _LEAST_NEW * len(owners)):
            listed[number], owner[new] = set(), number
        else:
            covered.append(number)
            for stronger in set(owners.tolist()) - {-1}:
                listed[stronger].add(source)
    return listed, covered


def _by_source(
    passages: Sequence[Found], held: Sequence[Numbers], chosen: Iterable[int]
) -> dict[str, Numbers]:
    """For each source, the words that its passages among the chosen ones hold, each once."""
    parts = defaultdict(list)
    for number in chosen:
        parts[passages[number].source].append(held[number])
    return {source: _union(each) for source, each in parts.items()}


def _depth(size: int, groups: Iterable[Numbers]) -> Numbers:
    """For each word, how many of the groups of words hold it."""
    return np.bincount(np.concatenate([np.empty(0, np.intp), *groups]), minlength=size)


def _in_several(size: int, by_source: dict[str, Numbers], peers: Mapping[str, str]) -> Flags:
    """For each word, whether several sources have it. One author's files count as one."""
    by_owner = defaultdict(list)
    for source, numbers in by_source.items():
        by_owner[peers.get(source, source)].append(numbers)
    return _depth(size, map(_union, by_owner.values())) > 1


def _union(groups: Sequence[Numbers]) -> Numbers:
    return groups[0] if len(groups) == 1 else np.unique(np.concatenate(groups))


def _kinds(
    prepared: Prepared,
    passages: Sequence[Found],
    references: Sequence[Span],
    matched: Flags,
    by_source: dict[str, Numbers],
    peers: Collection[str],
) -> Numbers:
    """The kind of each word of the document. Only `unmatched` is not given, as it depends on the passage."""
    found = prepared.words
    common = prepared.common & ~prepared.ignored & ~matched
    for start, stop in runs(common):
        is_remnant = prepared.common[max(0, start - 1) : stop + 1].sum() > stop - start
        common[start:stop] = stop - start >= _FEWEST_COMMON or not is_remnant
    most = max(map(len, by_source.values()), default=0)
    copied_whole = most >= _WHOLE_COPY * np.count_nonzero(~(prepared.ignored | common))
    parts = credited(prepared.document, passages, references, bool(copied_whole))
    given = _depth(len(found), (numbers for source, numbers in by_source.items() if source not in peers))
    flags: dict[Kind, Flags] = {
        "ignored": prepared.ignored,
        "common": common,
        **{kind: flagged(found, spans) for kind, spans in parts.items()},
        "boilerplate": given >= BOILERPLATE_SOURCES,
    }
    kinds = np.full(len(found), _ORDINARY)
    for kind in reversed(flags):  # the first that applies is kept
        kinds[flags[kind]] = _CODE[kind]
    is_discounted = matched & _IS_DISCOUNTED[kinds]
    for start, stop in runs(matched & (kinds > _CODE["quotation"])) if is_discounted.any() else ():
        beside = [place for place in (start - 1, stop) if 0 <= place < len(kinds) and is_discounted[place]]
        if beside and stop - start <= _MOST_FRINGE:
            kinds[start:stop] = kinds[beside[0]]
    return kinds


def _match(prepared: Prepared, each: Found, held: Numbers, kinds: Numbers, also_in: set[str]) -> Match:
    start, end = int(each.passage.start), int(each.passage.end)
    first, stop = word_range(prepared.words, start, end)
    inside = np.minimum(kinds[first:stop], _CODE["unmatched"])
    inside[held - first] = kinds[held]
    marks = _stretches(prepared.words, inside, first, end)
    holes = [(mark.start, mark.end) for mark in marks if mark.kind in NOT_MATCHED]
    return Match(
        start,
        end,
        each.source,
        int(each.passage.source_start),
        int(each.passage.source_end),
        each.source_text,
        int(np.count_nonzero(inside > _CODE["unmatched"])),
        _wording(without(prepared.plain, start, end, holes), each.source_text),
        float(each.passage.score),
        marks,
        tuple(sorted(also_in - {each.source})),
        credit=_credit(kinds[held]),
        sentences=tuple((int(a), int(b), int(c), int(d)) for a, b, c, d in each.sentences),
    )


def _credit(kinds: Numbers) -> Credit:
    """The group that holds most of these matched words. A tie goes to the one with less credit."""
    totals = np.bincount(kinds, minlength=_ORDINARY + 1).tolist()
    sizes: dict[Credit, int] = {"neither": totals[_ORDINARY] + totals[_CODE["boilerplate"]]}
    sizes |= {credit: totals[_CODE[kind]] for kind, credit in _CREDITS.items()}
    return max(sizes, key=sizes.__getitem__)


@lru_cache(maxsize=64)  # many sources often have the very same text
def _wording(matched: str, source_text: str) -> Wording:
    return wording(matched, undisguise(source_text))


def _stretches(found: Words, kinds: Numbers, first: int, end: int) -> tuple[Stretch, ...]:
    """The runs of marked words. `kinds` starts at word number `first`, and no run goes beyond offset `end`."""
    edges = [0, *(1 + (kinds[1:] != kinds[:-1]).nonzero()[0]).tolist(), len(kinds)]
    return tuple(
        Stretch(
            _KINDS[kinds[start]],
            int(found.starts[first + start]),
            min(end, int(found.ends[first + stop - 1])),
        )
        for start, stop in pairwise(edges)
        if kinds[start] != _ORDINARY
    )
