"""Chains of shared words that come in nearly the same order in both documents.

A rewrite keeps the order of what it says, however many words it changes. Texts that only share a topic
do not. This is local alignment over the matching words alone, as in the seed chaining of genome aligners.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.indexed_pair import BIGRAM, STEM, IndexedPair, Spans
from retold.alignment.occurrences import MOST_OCCURRENCES, Occurrences
from retold.kernel_cache import KERNEL

_COMMONEST_RARITY = 0.2
# A link is a word of the text paired with an occurrence of it in the source.
# It earns this times its words' rarity, and pays for the words skipped and for leaving the diagonal.
_GAIN, _BIGRAM_GAIN = 5.0, 1.0
_SKIP_COST, _DRIFT_COST = 0.08, 0.08
_LONGEST_STEP, _LONGEST_STEP_BACK = 36, 12
_LEAST_SCORE = 14.0
# A chain ends where its score has dropped by this much, or a strong one would bridge unrelated text.
_DEEPEST_DIP = 10.0
# Only one link is remembered for each few words of the source.
_CELL = 2
_HERE, _THERE, _PREVIOUS = range(3)


def find_chains(pair: IndexedPair, occurrences: Occurrences) -> tuple[Spans, NDArray[np.int32]]:
    """The chains' spans, best first and not overlapping in the text, and each word's partner in a chain, or -1."""
    levels = np.full(pair.limits[2], -1, np.int8)
    count = _choose_levels(pair, occurrences.counts, levels)
    links, scores = np.empty((count, 3), np.int32), np.empty(count, np.float32)
    cells = np.full((pair.limits[1] // _CELL + 1, 2), -_LONGEST_STEP - 1, np.int32)
    _score_links(pair, occurrences.following, levels, cells, links, scores)
    ends = np.flatnonzero(scores >= _LEAST_SCORE)
    ends = ends[np.argsort(-scores[ends], kind="stable")]
    spans, partners = np.empty((len(ends), 4), np.int64), np.full(len(levels), -1, np.int32)
    taken, traced = np.zeros(len(levels), np.bool_), np.zeros(count, np.bool_)
    return spans[: _trace(links, scores, ends, taken, traced, spans, partners)], partners


@njit(**KERNEL)
def _choose_levels(pair: IndexedPair, counts: NDArray[np.int32], levels: NDArray[np.int8]) -> int:
    """Link a word of the text by its stem if that is rare enough, or else by its bigram. Count the links."""
    split, size, total = pair.limits[1], pair.limits[2], 0
    for here in range(split, size):
        for level in range(min(BIGRAM + 1, size - here)):
            key, rarity = pair.keys[level, here], max(pair.rarity[here], pair.rarity[here + level])
            if key < split and counts[level, key] <= MOST_OCCURRENCES and rarity >= _COMMONEST_RARITY:
                levels[here] = level
                total += counts[level, key]
                break
    return total


@njit(**KERNEL)
def _score_links(
    pair: IndexedPair,
    following: NDArray[np.int32],
    levels: NDArray[np.int8],
    cells: NDArray[np.int32],
    links: NDArray[np.int32],
    scores: NDArray[np.float32],
) -> None:
    """Give each link the score of the best chain that ends with it. A cell has a word of the text, and its link."""
    keys, rarity, split, count = pair.keys, pair.rarity, pair.limits[1], 0
    for here in range(split, len(levels)):
        level, first = levels[here], count
        there: int = keys[level, here] if level >= STEM else split
        # The source's last word and the text's first are no bigram, and have no count.
        while there < split - level and level >= STEM:
            best, previous = 0.0, -1
            last_cell = min(len(cells) - 1, (there + _LONGEST_STEP_BACK) // _CELL)
            for cell in range(max(0, there - _LONGEST_STEP) // _CELL, last_cell + 1):
                along, link = here - cells[np.uint64(cell), 0], cells[np.uint64(cell), 1]
                if along <= _LONGEST_STEP and links[link, _THERE] != there:
                    across = there - links[link, _THERE]
                    cost = _SKIP_COST * (along + abs(across)) + _DRIFT_COST * abs(along - across)
                    if scores[link] - cost > best:
                        best, previous = scores[link] - cost, link
            paired = here + 1 < len(levels) and keys[BIGRAM, here] == keys[BIGRAM, there]
            scores[count] = best + _GAIN * min(rarity[here], rarity[there]) + _BIGRAM_GAIN * paired
            links[count, _HERE], links[count, _THERE], links[count, _PREVIOUS] = here, there, previous
            count += 1
            there = following[level, there]
        for link in range(first, count):
            cell = links[link, _THERE] // _CELL
            age = here - cells[cell, 0]
            if age >= _LONGEST_STEP or scores[link] > scores[cells[cell, 1]] - 2 * _SKIP_COST * age:
                cells[cell, 0], cells[cell, 1] = here, link


@njit(**KERNEL)
def _trace(
    links: NDArray[np.int32],
    scores: NDArray[np.float32],
    ends: NDArray[np.int64],
    taken: NDArray[np.bool_],
    traced: NDArray[np.bool_],
    spans: Spans,
    partners: NDArray[np.int32],
) -> int:
    """Follow each chain back to its lowest point, short of any text that a better one has."""
    found = 0
    for end in ends:
        link, first, lowest, reached = end, end, np.inf, links[end, _HERE]
        while link >= 0 and not traced[link]:
            if scores[link] > lowest + _DEEPEST_DIP:
                break
            traced[link] = True
            while reached >= links[link, _HERE] and not taken[reached]:
                reached -= 1
            if reached >= links[link, _HERE]:
                break
            previous = np.int64(links[link, _PREVIOUS])
            level = scores[link] if previous >= 0 else 0.0
            if level < lowest:
                first, lowest = link, level
            link = previous
        if scores[end] - lowest < _LEAST_SCORE:
            continue
        link, span = end, spans[found]
        span[0] = span[1] = links[end, _THERE]
        span[2], span[3] = links[first, _HERE], links[end, _HERE] + 1
        while link >= first:
            here, there = links[link, _HERE], links[link, _THERE]
            partners[here], partners[there] = there, here
            span[0], span[1] = min(span[0], there), max(span[1], there + 1)
            link = np.int64(links[link, _PREVIOUS])
        for here in range(span[2], span[3]):
            taken[here] = True
        found += 1
    return found
