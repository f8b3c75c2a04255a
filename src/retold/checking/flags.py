"""Between spans of a text's characters and a flag for each of its words."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from retold.text.spans import Span
from retold.text.words import Words

Flags = NDArray[np.bool_]


def word_range(found: Words, start: int, end: int) -> Span:
    """The numbers of the words that begin between two offsets, as the first and one past the last."""
    first, stop = found.starts.searchsorted((start, end)).tolist()
    return first, stop


def flagged(found: Words, spans: Iterable[Span]) -> Flags:
    """For each word, whether it begins in one of the spans."""
    flags = np.zeros(len(found), dtype=bool)
    for span in spans:
        flags[slice(*word_range(found, *span))] = True
    return flags
