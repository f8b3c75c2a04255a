"""A document as words and punctuation marks. White space and quotation marks leave no trace."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retold.files.extraction.hyphens import hide_breaks
from retold.text.disguise import undisguise
from retold.text.normalise import code_points, fold
from retold.text.tokens import DASH, QUOTE, token_table

_STOPS, _BRACKETS = code_points(".!?"), code_points("([")
_SHORTEST_SENTENCE, _LONGEST_SENTENCE = 4, 50


@dataclass(frozen=True)
class Tokens:
    """A text's words and marks in order. Offsets index the text as it was given.

    A mark's hash, stem and ending are its code point.
    """

    hashes: NDArray[np.uint64]
    stems: NDArray[np.uint64]
    endings: NDArray[np.uint64]
    """A word's last two letters."""
    initials: NDArray[np.uint32]
    letters: NDArray[np.int64]
    """How many a word has: 0 for a mark."""
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.hashes)

    @property
    def stops(self) -> NDArray[np.bool_]:
        return np.isin(self.initials, _STOPS)

    def sentence_edges(self) -> NDArray[np.int64]:
        """The first token of each sentence, and then the number of tokens. Very long sentences are split."""
        is_word = np.flatnonzero(self.letters)
        openings = is_word[np.diff(self.stops.cumsum()[is_word], prepend=0) > 0]
        openings -= np.isin(self.initials[openings - 1], _BRACKETS)
        openings = np.append(0, openings[np.diff(openings, prepend=0) >= _SHORTEST_SENTENCE])
        sentence = openings.searchsorted(is_word, "right") - 1
        part = (is_word - openings[sentence]) // _LONGEST_SENTENCE
        return np.unique(np.concatenate([openings, is_word[np.diff(part, prepend=0) > 0], [len(self)]]))


def tokenise(text: str) -> Tokens:
    """Any text as tokens. Look-alike letters and invisible characters are undone, and broken words closed up."""
    folded = fold(hide_breaks(undisguise(text)))
    table = token_table(folded.text)
    found, codes = table.words, table.codes
    marks = np.where(table.mark_kinds == DASH, ord("-"), codes[table.mark_offsets]).astype(np.uint64)
    english = (table.mark_kinds != QUOTE) & (marks < 0x80)
    places, gaps, marks = table.mark_offsets[english], table.mark_gaps[english], marks[english]
    # A run of one mark counts once, so that neither a dash nor an ellipsis depends on how it was typed.
    new = np.ones(len(places), bool)
    new[1:] = (marks[1:] != marks[:-1]) | (np.diff(gaps) > 0)
    places, marks = places[new], marks[new]

    starts = np.concatenate([found.starts, places])
    order = starts.argsort(kind="stable")
    starts, ends = starts[order], np.concatenate([found.ends, places + 1])[order]
    return Tokens(
        np.concatenate([found.hashes, marks])[order],
        np.concatenate([found.stems, marks])[order],
        np.concatenate([table.endings(shift=21), marks])[order],
        codes[starts],
        np.where(order < len(found), ends - starts, 0),
        folded.starts[starts],
        folded.ends[ends - 1],
    )
