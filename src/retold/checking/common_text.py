"""The texts that much of a batch has, with all of an author's files counting as one holder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from retold.checking.prepared import CommonSpans, Prepared
from retold.search.common import find_common
from retold.text.words import Words

_SHORTEST_PART = 40  # characters


def common_texts(batch: Sequence[Prepared]) -> CommonSpans:
    by_owner = defaultdict(list)
    for each in batch:
        by_owner[each.owner].append(each)
    # Shortest first, so that a cover sheet in a file of its own opens an author's work.
    owned = [sorted(files, key=lambda each: len(each.words)) for files in by_owner.values()]
    return [
        [place for number, start, end in holders for place in _places(owned[number], start, end)]
        for holders in find_common([_joined(files) for files in owned])
    ]


def _offsets(files: Sequence[Prepared]) -> list[int]:
    """Where each file's text would start if they were written one after another."""
    return [0, *accumulate(len(each.document.text) for each in files[:-1])]


def _joined(files: Sequence[Prepared]) -> Words:
    parts = [
        (each.words.hashes, each.words.stems, each.words.starts + offset, each.words.ends + offset)
        for each, offset in zip(files, _offsets(files), strict=True)
    ]
    return Words(*map(np.concatenate, zip(*parts, strict=True)))


def _places(files: Sequence[Prepared], start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """A span of the joined files, as a span in each file that it touches."""
    for each, offset in zip(files, _offsets(files), strict=True):
        first, last = max(0, start - offset), min(len(each.document.text), end - offset)
        # A word or two may run over into the next file by chance.
        if last - first >= min(_SHORTEST_PART, end - start):
            yield each.path, first, last
