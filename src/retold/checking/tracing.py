"""Telling two who copied each other from two who each took from the same source."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from retold.checking.flags import Flags, word_range
from retold.checking.prepared import Prepared
from retold.checking.sides import matched_words
from retold.search.search import Found
from retold.text.disguise import undisguise
from retold.text.occurrences import shared
from retold.text.words import shingles, words

_PHRASE = 4  # words in a row
# A passage is two writers' own if it has so many phrases that no source has, or this share of its length.
_OWN_PHRASES, _OWN_SHARE = 30, 0.15


def traced(
    batch: Sequence[Prepared], passages: Mapping[str, Sequence[Found]], peers: Collection[str], min_words: int
) -> Mapping[str, Sequence[Found]]:
    """The passages, without those between two `peers` that the given sources explain.

    A source explains a passage if it has most of either side, unless the two share wording that it lacks, as they
    do if one reworded the source and the other copied that.
    """
    given = {path: [each for each in passages.get(path, ()) if each.source not in peers] for path in peers}
    if not any(given.values()):
        return passages
    prepared = {each.path: each for each in batch}
    sourced = {path: _flags(prepared[path], found) for path, found in given.items()}

    def is_explained(path: str, each: Found) -> bool:
        ours, theirs, span = prepared[path], prepared[each.source], each.passage
        held = matched_words(ours.words, ours.left_out(True), each)
        other_side = sourced[each.source][
            slice(*word_range(theirs.words, span.source_start, span.source_end))
        ]
        if all(2 * side.sum() <= len(side) for side in (sourced[path][held], other_side)):
            return False
        texts = [
            *_sources(given[path], span.start, span.end),
            *_sources(given[each.source], span.source_start, span.source_end),
        ]
        phrases = shingles(ours.words.hashes[held], _PHRASE)
        own = shared(phrases, _phrases(each.source_text)) & ~shared(phrases, _phrases(" ".join(texts)))
        return bool(own.sum() < min(_OWN_PHRASES, max(min_words, _OWN_SHARE * len(held))))

    return {
        path: [
            each
            for each in found
            if not (path in peers and each.source in peers and is_explained(path, each))
        ]
        for path, found in passages.items()
    }


def _flags(prepared: Prepared, passages: Sequence[Found]) -> Flags:
    """For each word, whether one of the passages matches it."""
    flags = np.zeros(len(prepared.words), dtype=bool)
    for each in passages:
        flags[matched_words(prepared.words, prepared.ignored, each)] = True
    return flags


def _sources(passages: Sequence[Found], start: int, end: int) -> list[str]:
    """The sources' sides of those passages that overlap a span."""
    return [each.source_text for each in passages if each.passage.start < end and start < each.passage.end]


def _phrases(text: str) -> np.typing.NDArray[np.uint64]:
    return shingles(words(undisguise(text)).hashes, _PHRASE)
