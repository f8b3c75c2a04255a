"""A text cut into sentences for the encoder, in any script, and however loosely it is punctuated."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans
from retold.text.word_lists import word_list

_LONGEST, _THAI_CLAUSE = 400, 60  # characters

_END = re.compile(
    r"""[。।؟۔։።]+[")\]」』]*                           # other scripts' full stops
      | [!?]+[")\]」』]*(?=[^\x00-\u2fff])              # Chinese and Japanese leave no space after these
      | [.!?](?<=[^\W\d]{4}.)(?=\ [a-z])                # a sentence that begins with no capital""",
    re.VERBOSE,
)
# Where a heading, an item or a sentence without its full stop may end: before a capital that begins no name.
_CAPITAL = re.compile(r" (?<=[\w,] )([A-Z][a-z]+)(?=,? [a-z]|,? I |,|'[a-z])")
_THAI_SPACE = re.compile(rf"(?:.{{{_THAI_CLAUSE},}}?[\u0e01-\u0e4e] (?=[\u0e01-\u0e4e]))")
_THAI = re.compile("[\u0e01-\u0e4e]")
_PAUSES = (re.compile(r"[;:] ?| - "), re.compile(r", ?|[、،]"), re.compile(" "))


def cut(text: str) -> tuple[NDArray[np.int64], list[str]]:
    """Each sentence's start and end in the text, and its words with layout and typography made uniform."""
    normalised = normalise(text)
    plain = normalised.text
    ends = {0, *(end for _, end in sentence_spans(plain)), *(mark.end() for mark in _END.finditer(plain))}
    ends |= {word.start() for word in _CAPITAL.finditer(plain) if word[1].lower() in _openers()}
    is_thai = not plain.isascii() and _THAI.search(plain)
    spans: list[tuple[int, int]] = []
    for start, end in pairwise(sorted(ends)):
        stops = [each.end() for each in _THAI_SPACE.finditer(plain, start, end)] if is_thai else []
        for first, stop in pairwise([start, *stops, end]):
            spans += _shortened(plain, first, stop)
    starts, stops_ = np.array(spans, np.int64).reshape(-1, 2).T
    offsets = np.column_stack([normalised.starts[starts], normalised.ends[stops_ - 1]])
    return offsets, [plain[start:end] for start, end in spans]


def units(text: str) -> NDArray[np.int64]:
    """Each sentence's start and end."""
    return cut(text)[0]


def _shortened(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A span without the spaces around it, and halved at its strongest pauses until the encoder can read it whole."""
    start += text.startswith(" ", start)
    end -= text.endswith(" ", start, end)
    if end - start > _LONGEST:
        middle, margin = (start + end) // 2, (end - start) // 4
        found = (
            [each.end() for each in pause.finditer(text, start + margin, end - margin)] for pause in _PAUSES
        )
        place = min(next(filter(None, found), [middle]), key=lambda each: abs(each - middle))
        yield from _shortened(text, start, place)
        yield from _shortened(text, place, end)
    elif end > start:
        yield start, end


@cache
def _openers() -> frozenset[str]:
    """English words that have a capital only at the start of a sentence."""
    return frozenset(word_list("stopwords") + word_list("function_words")) - {"may", "will"}
