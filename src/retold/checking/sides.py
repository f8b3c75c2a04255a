"""The two sides of a passage: which words of each have a counterpart, and a pair as both documents see it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from retold.checking.findings import LEFT_OUT, NOT_MATCHED, Checked, Match
from retold.checking.flags import Flags, word_range
from retold.checking.prepared import Prepared
from retold.search.search import Found
from retold.text.disguise import undisguise
from retold.text.occurrences import shared
from retold.text.spans import Span, covered_length, merge_spans, runs
from retold.text.words import Words, shingles, words

_PHRASE = 3  # so many stems in a row that both sides have show that words have a counterpart
_SHORTEST_MIRRORED_GAP = 8
_SHORTEST_SOURCE_GAP = 20
_PUNCTUATION = re.compile(r"^[\W_]+")


def matched_words(found: Words, left_out: Flags, each: Found) -> NDArray[np.intp]:
    """The numbers of a passage's words that are neither in its gaps nor left out."""
    first, stop = word_range(found, each.passage.start, each.passage.end)
    kept = ~left_out[first:stop]
    for gap in each.gaps:
        start, end = word_range(found, *gap)
        kept[max(0, start - first) : max(0, end - first)] = False
    return first + kept.nonzero()[0]


def without(text: str, start: int, end: int, holes: Iterable[Span]) -> str:
    """`text[start:end]` without the ordered spans in `holes`, or the punctuation that follows each."""
    edges = [start, *(edge for hole in holes for edge in hole), end]
    first, *others = (text[one:other] for one, other in zip(edges[::2], edges[1::2], strict=True))
    return "".join([first, *(_PUNCTUATION.sub("", piece) for piece in others)])


def matched_text(text: str, match: Match) -> str:
    """A passage of the document with this text, without the writer's own words or ignored and common text."""
    holes = [(mark.start, mark.end) for mark in match.marks if mark.kind in NOT_MATCHED]
    return without(text, match.start, match.end, holes)


def matched_spans(match: Match) -> list[Span]:
    """The parts of a passage that lie between its marks of own words, ignored text and common text."""
    holes = [edge for mark in match.marks if mark.kind in NOT_MATCHED for edge in (mark.start, mark.end)]
    edges = [match.start, *holes, match.end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def peer_side(match: Match, peer: Checked, own_passages: Iterable[Match]) -> str:
    """The matched text on the source's side of a passage, when the source is a document that has the pair too.

    `own_passages` are that document's passages in the pair, whose marks say which words are its writer's own.
    """
    start, end = match.source_start, match.source_end
    marks = [
        *peer.left_out,
        *(mark for each in own_passages for mark in each.marks if mark.kind in NOT_MATCHED),
    ]
    holes = [
        (max(start, mark.start), min(end, mark.end))
        for mark in marks
        if start < mark.end and mark.start < end
    ]
    return without(peer.text, start, end, merge_spans(holes))


def source_side(text: str, match: Match) -> str:
    """The matched text on the source's side of a passage of the document with this text, when no marks tell it.

    It lacks the ignored and common text that the passage holds, and long runs with no counterpart in the passage.
    """
    if match.sentences:
        paired = merge_spans(
            (start - match.source_start, end - match.source_start) for *_, start, end in match.sentences
        )
        return " ".join(match.source_text[max(0, start) : max(0, end)] for start, end in paired)
    theirs = words(undisguise(match.source_text))
    left_out = " ".join(text[mark.start : mark.end] for mark in match.marks if mark.kind in LEFT_OUT)
    ours, unwanted = (words(undisguise(each)).stems for each in (matched_text(text, match), left_out))
    repeated = runs(_in_phrases(theirs.stems, unwanted) & ~_in_phrases(theirs.stems, ours))
    holes = [(int(theirs.starts[start]), int(theirs.ends[stop - 1])) for start, stop in repeated]
    holes += _gaps(theirs, (0, len(theirs)), ours, _SHORTEST_SOURCE_GAP)
    return without(match.source_text, 0, len(match.source_text), merge_spans(holes))


def both_sides(
    batch: Sequence[Prepared],
    passages: Mapping[str, Sequence[Found]],
    peers: Collection[str],
    min_words: int,
) -> dict[str, list[Found]]:
    """Each document's passages in order, with every pair of `peers` seen from both sides.

    Peers are the documents that were searched as sources too. A passage is dropped if it has fewer than
    `min_words` matched words, or if ignored and common text leave a peer's side of it with fewer.
    """
    prepared = {each.path: each for each in batch}
    left_out = {each.path: each.left_out(each.path in peers) for each in batch}
    kept: dict[str, list[Found]] = {path: [] for path in prepared}
    spans: dict[tuple[str, str], list[Span]] = defaultdict(list)
    between_peers = []
    for path, ours in prepared.items():
        for each in passages.get(path, ()):
            unwanted = left_out[path] if each.source in peers else ours.ignored
            if len(matched_words(ours.words, unwanted, each)) < min_words:
                continue
            start, end = each.passage.source_start, each.passage.source_end
            theirs = prepared[each.source] if path in peers and each.source in peers else None
            # A stored index may hold an older text of the peer, to which the offsets then refer.
            if theirs and theirs.document.text[start:end] == each.source_text:
                theirs_out = left_out[each.source][slice(*word_range(theirs.words, start, end))]
                if theirs_out.any() and np.count_nonzero(~theirs_out) < min_words:
                    continue
                between_peers.append((ours, theirs, each))
            kept[path].append(each)
            spans[path, each.source].append((each.passage.start, each.passage.end))
    for ours, theirs, each in between_peers:
        known, span = spans[theirs.path, ours.path], (each.passage.source_start, each.passage.source_end)
        if 2 * (covered_length([*known, span]) - covered_length(known)) > span[1] - span[0]:
            stems = ours.words.stems[matched_words(ours.words, left_out[ours.path], each)]
            mirrored = _mirrored(ours, theirs, each, stems)
            if not len(matched_words(theirs.words, left_out[theirs.path], mirrored)):
                mirrored = mirrored._replace(gaps=())
            kept[theirs.path].append(mirrored)
            known.append(span)
    return {path: sorted(kept[path], key=lambda each: (each.passage.start, each.source)) for path in kept}


def _mirrored(ours: Prepared, theirs: Prepared, each: Found, stems: NDArray[np.uint64]) -> Found:
    """A passage of `ours`, whose matched words have these stems, as a passage of its source `theirs`."""
    old = each.passage
    new = replace(old, start=old.source_start, end=old.source_end, source_start=old.start, source_end=old.end)
    sentences = tuple(sorted((c, d, a, b) for a, b, c, d in each.sentences))
    if sentences:  # shared words say nothing of what has a counterpart in meaning
        paired = merge_spans(pair[:2] for pair in sentences)
        gaps = tuple((one[1], other[0]) for one, other in pairwise(paired))
    else:
        gaps = _gaps(
            theirs.words, word_range(theirs.words, new.start, new.end), stems, _SHORTEST_MIRRORED_GAP
        )
    return Found(ours.path, new, ours.document.text[old.start : old.end], gaps, sentences)


def _in_phrases(stems: NDArray[np.uint64], other: NDArray[np.uint64]) -> Flags:
    """For each of the stems, whether it is in a short phrase that the other text has too."""
    flags = np.zeros(len(stems), dtype=bool)
    held = shared(shingles(stems, _PHRASE), shingles(other, _PHRASE))
    flags[np.flatnonzero(held)[:, None] + np.arange(_PHRASE)] = True
    return flags


def _gaps(found: Words, side: Span, stems: NDArray[np.uint64], shortest: int) -> tuple[Span, ...]:
    """The spans without a counterpart in the side of a passage for which the search gave none.

    `side` is its range of words, and `stems` are the other side's matched words. Runs that share no phrase with
    those are taken out, longest first, until this side is no longer than the other. So a rewording stays in.
    """
    first, stop = side
    surplus = stop - first - len(stems)
    if surplus < shortest:
        return ()
    loose = ~_in_phrases(found.stems[first:stop], stems)
    gaps = []
    for start, end in sorted(runs(loose), key=lambda run: run[0] - run[1]):
        if surplus > 0 and shortest <= end - start < len(loose):
            gaps.append((int(found.starts[first + start]), int(found.ends[first + end - 1])))
            surplus -= end - start
    return tuple(sorted(gaps))
