"""The matcher for copies: runs of words that a source has too, with a word changed here and there."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retold.alignment.lexicon import rarity
from retold.alignment.reading import EDGE, STOP
from retold.search.candidates import MOST_SOURCES, Candidate
from retold.search.figures import is_data
from retold.search.leads import Lead, Rule, find_leads
from retold.search.query import BROKEN_PHRASE, PHRASE, Query
from retold.text.words import shingles

_DIAGONALS = Rule(cell=64, toll=0.12, most_credit=3.0, longest=1 << 30, least=0.95)
_STRONG, _FEWEST_WEAK_LEADS, _WORDS_PER_WEAK_LEAD = 2.6, 4, 150
_MARGIN_WORDS, _MARGIN = 16, 160

_SEED = 3
_MOST_SEEDS = 16
# Words that may be passed over in the document and in the source, to reach the next pair that match.
_SKIPS = np.array([(1, 1), (1, 0), (0, 1), (2, 2), (2, 1), (1, 2), (2, 0), (0, 2), (3, 3)])
_SKIP_COST, _DEEPEST_DIP = 0.7, 2.5
_CHANGED_END = 3
_FEWEST_WORDS, _CERTAIN_WORDS = 8, 24
_LEAST_RARITY = 3.3  # in all its words; a run with less is a stock phrase
_LEAST_PROSE, _LEAST_MATCHED = 0.55, 0.6


def find_copies(query: Query, _: list[Candidate]) -> Iterator[Candidate]:
    """Follows every strong lead, and as many of the best weak ones as the document's length pays for."""
    hits, found = query.hits, query.reading.words
    weights = np.where(hits.kind == PHRASE, 0.35 + 0.65 * hits.rarity, 0.6 * hits.rarity)
    weights[hits.kind == BROKEN_PHRASE] /= 2
    diagonals = hits.offset - found.starts[hits.word] + len(query.reading.text)
    leads = find_leads(hits.source, hits.word, hits.offset, diagonals, weights, _DIAGONALS)
    strong = int(np.count_nonzero(leads.weights >= _STRONG))
    weak = _FEWEST_WEAK_LEADS + len(found) // _WORDS_PER_WEAK_LEAD
    sources_here, known = np.zeros(len(found), np.int32), defaultdict[int, set[int]](set)
    for lead in map(leads.lead, range(min(strong + weak, len(leads.weights)))):
        if sources_here[lead.first : lead.last + 1].min() >= MOST_SOURCES or known[lead.source].issuperset(
            range(lead.first, lead.last + 1)
        ):
            continue
        for copy in _follow(lead, query):
            known[lead.source].update(range(copy.first, copy.stop))
            sources_here[copy.first : copy.stop] += 1
            yield copy


def _follow(lead: Lead, query: Query) -> Iterator[Candidate]:
    floor, ceiling = max(0, lead.first - _MARGIN_WORDS), lead.last + 2 * _MARGIN_WORDS
    excerpt = query.library.excerpt(lead.source, lead.source_start - _MARGIN, lead.source_end + 2 * _MARGIN)
    ours = np.where(query.left_out[floor:ceiling], np.uint64(0), query.reading.words.hashes[floor:ceiling])
    theirs = excerpt.reading.words.hashes[excerpt.first : excerpt.stop]
    their_seeds = shingles(theirs, _SEED)
    order = their_seeds.argsort(kind="stable")
    their_seeds, our_seeds = their_seeds[order], shingles(ours, _SEED)
    lows, highs = their_seeds.searchsorted(our_seeds), their_seeds.searchsorted(our_seeds, "right")
    runs = np.empty((len(ours) // _SEED + 1, 5), np.int64)
    for first, stop, start, end, matched in runs[: _tile(ours, theirs, order, lows, highs, runs)].tolist():
        cues, first, stop = excerpt.reading.cues, first + floor, stop + floor
        first, start = _to_sentence_end(query, cues, first, start + excerpt.first, -1)
        stop, end = _to_sentence_end(query, cues, stop, end + excerpt.first, 1)
        if end <= start or stop - first < min(query.min_words, _FEWEST_WORDS):
            continue
        share, prose = min(1, matched / (stop - first)), int(query.prose[first:stop].sum())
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
    shared = (query.reading.words.hashes[first:stop, None] == theirs).any(axis=1)
    least = _LEAST_RARITY * min(1, query.min_words / _FEWEST_WORDS)
    return bool(rarity(query.general_rates[first:stop][shared]).sum() < least)


def _to_sentence_end(
    query: Query, cues: NDArray[np.uint8], here: int, there: int, outwards: int
) -> tuple[int, int]:
    """Moves an end of a run to where both texts end a sentence, if that is within a few words.

    Words that it gains were changed by the copier. Words that it loses had matched by chance.
    """
    for step in (outwards, -outwards):
        moves = []
        for place, marks in ((here, query.reading.cues), (there, cues)):
            near = marks[place::step][: _CHANGED_END + 1].tolist()
            moves.append(next((count for count, mark in enumerate(near) if mark & (STOP | EDGE)), -1))
        moved = here + step * moves[0]
        passed = query.left_out[min(here, moved) : max(here, moved)]
        if min(moves) >= 0 and abs(moves[0] - moves[1]) <= 1 and not passed.any():
            return moved, there + step * moves[1]
    return here, there


@njit(cache=True, nogil=True)
def _tile(
    ours: NDArray[np.uint64],
    theirs: NDArray[np.uint64],
    order: NDArray[np.intp],
    lows: NDArray[np.intp],
    highs: NDArray[np.intp],
    runs: NDArray[np.int64],
) -> int:
    """Cover our words from left to right with the best runs. A row has both ranges and the words that match.

    The source has our seed at word `i` in the places `order[lows[i]:highs[i]]`.
    """
    count = here = floor = 0
    while here < len(lows):
        best = 0
        for seed in range(lows[here], min(highs[here], lows[here] + _MOST_SEEDS)):
            there = order[seed]
            stop, end, ahead = _extend(ours, theirs, here, there, 1, len(ours))
            first, start, behind = _extend(ours, theirs, here, there, -1, floor - 1)
            if ahead + behind > best:
                best, row = ahead + behind, runs[count]
                row[0], row[1], row[2], row[3], row[4] = first, stop + 1, start, end + 1, best + 1
        if best > _SEED:
            here = floor = runs[count, 1]
            count += 1
        else:
            here += 1
    return count


@njit(cache=True, nogil=True)
def _extend(
    ours: NDArray[np.uint64], theirs: NDArray[np.uint64], here: int, there: int, step: int, limit: int
) -> tuple[int, int, int]:
    """From a matching pair of words to the last pair that is worth reaching, and the number of pairs passed.

    This is the X-drop extension of BLAST (Altschul et al. 1990). A hash of 0 is a word that may not be passed.
    """
    best, score, peak, matched = (here, there, 0), 0.0, 0.0, 0
    while score > peak - _DEEPEST_DIP:
        for skip in range(-1, len(_SKIPS)):
            along, across = (0, 0) if skip < 0 else (_SKIPS[skip, 0], _SKIPS[skip, 1])
            next_here, next_there = here + step * (along + 1), there + step * (across + 1)
            if (limit - next_here) * step > 0 and 0 <= next_there < len(theirs):
                if ours[next_here] == theirs[next_there]:
                    break
                if not ours[next_here]:
                    return best
        else:
            break
        here, there, matched = next_here, next_there, matched + 1
        score += 1 - _SKIP_COST * (max(along, across) + (along != across))
        if score > peak:
            best, peak = (here, there, matched), score
    return best
