"""Shares, pairs and groups counted again, once some passages are taken out of the findings."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from retold.checking.accounting import Shared
from retold.checking.findings import DISCOUNTED, NOT_MATCHED, Checked, Findings, Kind, Link, Match
from retold.checking.flags import Flags, word_range
from retold.checking.links import Pair, groups
from retold.precedence.direction import Direction
from retold.text.disguise import undisguise
from retold.text.words import Words, words

LAYERS: tuple[Kind, ...] = tuple(kind for kind in get_args(Kind)[::-1] if kind not in NOT_MATCHED)
"""The marks that a matched word may have. Under several, it counts under the last of these."""

NOT_JUDGED = "this source stands in for one that was left out, and the two texts were not weighed"


def recount(
    findings: Findings, dismissed: Collection[str], is_kept: Callable[[Checked, Match], bool]
) -> Findings:
    """Without the passages whose ids are `dismissed`, and those of a source that fails `is_kept`.

    Where only the source is unwanted, another source that has the same text stands in for it.
    """
    documents = tuple(_document(each, dismissed, is_kept) for each in findings.documents)
    before, after = _sides(findings.documents), _sides(documents)
    by_path = {each.path: each for each in documents}
    known = {frozenset((link.first, link.second)) for link in findings.links}
    stand_ins = [
        Link(path, source, side.words, Direction(0.5, obstacle=NOT_JUDGED))
        for (path, source), side in after.items()
        if side != before.get((path, source)) and source not in by_path and {path, source} not in known
    ]
    links, pairs = [], []
    for link in (*findings.links, *stand_ins):
        ends = [
            each
            for each in ((link.first, link.second), (link.second, link.first))
            if each in before or each in after
        ]
        sides = [after.get(each, Shared(0, 0, 0)) for each in ends]
        if sides and all(side.words for side in sides) and any(side.counted for side in sides):
            links.append(replace(link, words=min(link.words, *(side.words for side in sides))))
            if link.second in by_path:
                first = by_path[link.first]
                passages = [each for each in first.passages if each.source == link.second]
                pairs.append(Pair(first, link.second, passages, sides))
    found = groups(pairs, documents) if findings.each_other else ()
    return replace(findings, documents=documents, links=tuple(links), groups=found)


def _document(
    document: Checked, dismissed: Collection[str], is_kept: Callable[[Checked, Match], bool]
) -> Checked:
    wanted = [each for each in document.passages if each.id not in dismissed]
    passages = [each for each in wanted if is_kept(document, each)]
    others = [each for each in document.alternatives if each.id not in dismissed and is_kept(document, each)]
    if (len(passages), len(others)) == (len(document.passages), len(document.alternatives)):
        return document
    found = words(undisguise(document.text))
    countable = _matched(found, wanted)
    lost, spare = countable & ~_matched(found, passages), list[Match]()
    for each in others:
        held = _matched(found, [each])
        (passages if (held & lost).any() else spare).append(each)
        lost &= ~held
    totals = np.bincount(_layers(found, passages)[countable], minlength=len(LAYERS) + 2).tolist()
    marked = dict(zip(LAYERS, totals[2:], strict=True))
    remaining = {each.source for each in (*passages, *spare)}
    return replace(
        document,
        reused_words=sum(totals[1:]) - sum(marked[kind] for kind in DISCOUNTED),
        marked_words={**document.marked_words, **marked},
        passages=tuple(
            replace(each, also_in=tuple(path for path in each.also_in if path in remaining))
            for each in sorted(passages, key=lambda each: each.start)
        ),
        alternatives=tuple(spare),
    )


def _matched(found: Words, passages: Iterable[Match]) -> Flags:
    flags = np.zeros(len(found), dtype=bool)
    for each in passages:
        holes = [edge for mark in each.marks if mark.kind in NOT_MATCHED for edge in (mark.start, mark.end)]
        for first, stop in found.starts.searchsorted([each.start, *holes, each.end]).reshape(-1, 2).tolist():
            flags[first:stop] = True
    return flags


def _layers(found: Words, passages: Sequence[Match]) -> NDArray[np.uint8]:
    """For each word: 0 if it is not matched, 1 if it has no mark, and else 2 + its place in `LAYERS`."""
    layers = _matched(found, passages).astype(np.uint8)
    for mark in (mark for each in passages for mark in each.marks if mark.kind in LAYERS):
        inside = layers[slice(*word_range(found, mark.start, mark.end))]
        np.maximum(inside, 2 + LAYERS.index(mark.kind), out=inside)
    return layers


def _sides(documents: Iterable[Checked]) -> dict[tuple[str, str], Shared]:
    """By the paths of a document and a source, how many of the document's words that source has."""
    sides, discounted = {}, [2 + LAYERS.index(kind) for kind in DISCOUNTED]
    for document in (each for each in documents if each.passages):
        found, by_source = words(undisguise(document.text)), defaultdict(list)
        for each in document.passages:
            by_source[each.source].append(each)
        for source, passages in by_source.items():
            totals = np.bincount(_layers(found, passages), minlength=len(LAYERS) + 2)
            matched = int(totals[1:].sum())
            sides[document.path, source] = Shared(matched, matched - int(totals[discounted].sum()), 0)
    return sides
