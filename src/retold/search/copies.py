"""The matcher for copies: runs of words that a source has too, with a word changed here and there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.reading import EDGE, STOP
from retold.kernel_cache import KERNEL
from retold.search.candidates import MOST_SOURCES, Candidate
from retold.search.leads import Lead, Rule, find_leads
from retold.search.query import Query
from retold.text.figures import is_data
from retold.text.occurrences import occurrences
from retold.text.words import shingles

_DIAGONALS = Rule(cell=64, toll=0.12, most_credit=3.0, longest=1 << 30, least=0.95)
_STRONG, _FEWEST_WEAK_LEADS, _WORDS_PER_WEAK_LEAD = 2.6, 4, 150
_MARGIN_WORDS, _MARGIN = 16, 160
# A hit's weight is a base and a share of its rarity, by its kind: a phrase, a broken phrase or a word.
_BASES, _SHARES = np.array([0.35, 0, 0]), np.array([0.65, 0.3, 0.6])

_SEED = 3
_MOST_SEEDS = 16
# Words that may be passed over in the document and in the source, to reach the next pair that match.
_SKIPS = np.array([(0, 0), (1, 1), (1, 0), (0, 1), (2, 2), (2, 1), (1, 2), (2, 0), (0, 2), (3, 3)])
_SKIP_COST, _DEEPEST_DIP = 0.7, 2.5
_GAINS = 1 - _SKIP_COST * (_SKIPS.max(axis=1) + (_SKIPS[:, 0] != _SKIPS[:, 1]))
_CHANGED_END = 3
_FEWEST_WORDS, _CERTAIN_WORDS = 8, 24
_LEAST_RARITY = 3.3  # in all its words; a run with less is a stock phrase
_LEAST_PROSE, _LEAST_MATCHED = 0.55, 0.6


def find_copies(queries: Sequence[Query], _: Sequence[list[Candidate]] = ()) -> list[list[Candidate]]:
    """A `Matcher`."""
    return [list(_copies(query)) for query in queries]


def _copies(query: Query) -> Iterator[Candidate]:
    """Follows every strong lead, and as many of the best weak ones as the document's length pays for."""
    hits, found = query.hits, query.reading.words
    weights = _BASES[hits.kind] + _SHARES[hits.kind] * hits.rarity
    diagonals = hits.offset - (found.starts - len(query.reading.text))[hits.word]
    leads = find_leads(hits.source, hits.word, hits.offset, diagonals, weights, _DIAGONALS)
    strong = int(np.count_nonzero(leads.weights >= _STRONG))
    weak = _FEWEST_WEAK_LEADS + len(found) // _WORDS_PER_WEAK_LEAD
    sources_here, known = np.zeros(len(found), np.int32), defaultdict[int, set[int]](set)
    for lead in islice(leads.each(), strong + weak):
        span = range(lead.first, lead.last + 1)
        is_crowded = sources_here[lead.first] >= MOST_SOURCES <= sources_here[span.start : span.stop].min()
        if is_crowded or known[lead.source].issuperset(span):
            continue
        for copy in _follow(lead, query):
            known[lead.source].update(range(copy.first, copy.stop))
            sources_here[copy.first : copy.stop] += 1
            yield copy


def _follow(lead: Lead, query: Query) -> Iterator[Candidate]:
    floor, ceiling = max(0, lead.first - _MARGIN_WORDS), lead.last + 2 * _MARGIN_WORDS
    excerpt = query.library.excerpt(lead.source, lead.source_start - _MARGIN, lead.source_end + 2 * _MARGIN)
    ours, fewest = query.hashes[floor:ceiling], min(query.min_words, _FEWEST_WORDS)
    hashes = np.concatenate((ours, excerpt.reading.words.hashes[excerpt.first : excerpt.stop]))
    if len(hashes) < len(ours) + _SEED:
        return
    runs, shift = np.empty((len(ours) // _SEED + 1, 5), np.int64), excerpt.first - len(ours)
    count = _tile(hashes, len(ours), occurrences(shingles(hashes, _SEED), len(ours)), runs)
    for first, stop, start, end, matched in runs[:count].tolist():
        if matched / fewest < _LEAST_MATCHED:
            continue
        cues, first, stop = excerpt.reading.cues, first + floor, stop + floor
        first, start = _to_sentence_end(query, cues, first, start + shift, -1)
        stop, end = _to_sentence_end(query, cues, stop, end + shift, 1)
        if end <= start or stop - first < fewest:
            continue
        share, prose = min(1, matched / (stop - first)), int(np.count_nonzero(query.prose[first:stop]))
        if prose < min(_LEAST_PROSE * (stop - first), _CERTAIN_WORDS):
            certain = is_data(query.reading.text[slice(*query.reading.characters(first, stop))], share)
            wanted = certain
        else:
            certain = min(matched, prose) >= _CERTAIN_WORDS
            wanted = certain or not _is_stock(query, first, stop, excerpt.reading.words.hashes[start:end])
        if wanted and share >= _LEAST_MATCHED:
            yield Candidate(lead.source, first, stop, *excerpt.characters(start, end), share, True, certain)


def _is_stock(query: Query, first: int, stop: int, theirs: NDArray[np.uint64]) -> bool:
    """Whether the words that a run shares with its source are few and all everyday ones."""
    shared, ours = set(theirs.tolist()), query.reading.words.hashes[first:stop].tolist()
    rarities = zip(ours, query.rarities[first:stop].tolist(), strict=True)
    least = _LEAST_RARITY * min(1, query.min_words / _FEWEST_WORDS)
    return bool(sum(rarity for word, rarity in rarities if word in shared) < least)


def _to_sentence_end(
    query: Query, cues: NDArray[np.uint8], here: int, there: int, outwards: int
) -> tuple[int, int]:
    """Moves an end of a run to where both texts end a sentence, if that is within a few words.

    Words that it gains were changed by the copier. Words that it loses had matched by chance.
    """
    for step in (outwards, -outwards):
        ours = _words_to_break(query.reading.cues, here, step)
        if ours >= 0 and (theirs := _words_to_break(cues, there, step)) >= 0 and abs(ours - theirs) <= 1:
            moved = here + step * ours
            if True not in query.left_out[min(here, moved) : max(here, moved)].tolist():
                return moved, there + step * theirs
    return here, there


def _words_to_break(cues: NDArray[np.uint8], place: int, step: int) -> int:
    """How many words lie between a place and the end of a sentence, or -1 if more than a few."""
    for count, mark in enumerate(cues[place::step][: _CHANGED_END + 1].tolist()):
        if mark & (STOP | EDGE):
            return count
    return -1


@njit(**KERNEL)
def _tile(hashes: NDArray[np.uint64], split: int, seeds: NDArray[np.int64], runs: NDArray[np.int64]) -> int:
    """Cover our words, which come before `split`, from left to right with the best runs of the words after it.

    `seeds` are the `occurrences` of each few words. A row has both ranges and the words that match. Each seed is
    extended both ways to the last pair that is worth reaching, by the X-drop rule of BLAST (Altschul et al. 1990).
    A hash of 0 is a word that may not be passed.
    """
    count = seed = floor = 0
    while seed + _SEED <= split:
        most, tried, place = 0, 0, seeds[seed, 0]
        while place >= 0 and tried < _MOST_SEEDS:
            total, first, start, last, end = 0, seed, place, seed, place
            for step in range(-1, 2, 2):
                first, start, last, end = last, end, seed, place
                here, there, score, peak, matched, skip = seed, place, 0.0, 0.0, 0, 0
                while skip < len(_SKIPS) and score > peak - _DEEPEST_DIP:
                    ours, theirs = here + step * (_SKIPS[skip, 0] + 1), there + step * (_SKIPS[skip, 1] + 1)
                    inside = (floor <= ours) & (ours < split) & (split <= theirs) & (theirs < len(hashes))
                    if inside and hashes[ours] == hashes[theirs]:
                        here, there, score, matched, skip = ours, theirs, score + _GAINS[skip], matched + 1, 0
                        if score > peak:
                            last, end, peak, total, matched = here, there, score, total + matched, 0
                    else:
                        skip += len(_SKIPS) if inside and not hashes[ours] else 1
            if total > most:
                most, row = total, runs[count]
                row[0], row[1], row[2], row[3], row[4] = first, last + 1, start, end + 1, total + 1
            tried, place = tried + 1, seeds[place, 0]
        if most > _SEED:
            seed = floor = runs[count, 1]
            count += 1
        else:
            seed += 1
    return count
