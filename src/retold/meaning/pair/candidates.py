"""Candidate passages: chains of likely links, cut at long gaps, with the evidence that the judge reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import ArrayLike

from retold.learning.linear import sigmoid
from retold.learning.network import Matrix, Network
from retold.meaning.chains import chains
from retold.meaning.pair.links import FEATURES as LINK_FEATURES
from retold.meaning.pair.links import Links, in_context
from retold.meaning.pair.sentences import Indices

# A link gains a chain its probability less this. Leaving a sentence out, or pairing it without a link, costs.
_CHANCE, _SKIP, _NO_LINK = 0.12, 0.06, -1.0
_LEAST_GAIN = 0.15
# A passage begins and ends with a link that has at least this share of the probability of its best.
_END_SHARE = 0.35
# The most letters without a link that a passage may span, in the text and in the source.
_TEXT_GAP, _SOURCE_GAP = 300, 800
# Anyone may think of one short sentence, so the linked ones must have this many letters on each side: more, if
# either side has only one.
_FEWEST_LETTERS, _FEWEST_LETTERS_ALONE = 100, 200
_COPY_LIKENESS, _COPY_LETTERS = 1.8, 300
_MANY_SENTENCES = 200

FEATURES = LINK_FEATURES + 19


@dataclass(frozen=True)
class Candidate:
    sentences: Indices
    """The start and the end in the text, and those in the source, of each pair of sentences."""
    features: Matrix

    @property
    def ends(self) -> tuple[int, int, int, int]:
        (start, _, source_start, _), (_, end, _, source_end) = self.sentences.min(0), self.sentences.max(0)
        return int(start), int(end), int(source_start), int(source_end)


def propose(links: Links, linker: Network, context_linker: Network) -> list[Candidate]:
    """In the text's order, and without overlap there."""
    logits = context_linker.logits(in_context(links, linker.logits(links.features)))
    if sigmoid(logits.max()) < _CHANCE + _LEAST_GAIN:
        return []
    shape = len(links.text), len(links.source)
    gains, numbers = np.full(shape, _NO_LINK, np.float32), np.full(shape, -1, np.int32)
    gains[links.rows, links.columns] = sigmoid(logits) - _CHANCE
    numbers[links.rows, links.columns] = np.arange(len(logits))
    chosen = sorted(int(numbers[cell]) for cell in _chained(gains))
    groups = (
        _trimmed(np.array(group), logits)
        for part in _between_copies(links, chosen)
        for group in _groups(links, part)
    )
    return [_candidate(links, logits, group) for group in groups if _is_long_enough(links, group)]


def _chained(gains: Matrix) -> Iterator[tuple[int, int]]:
    """The cells of the best chains. A chain may leap over a passage from elsewhere, so its gaps are searched too."""
    pending = [(0, len(gains))]
    while pending:
        first, stop = pending.pop()
        for chain in chains(gains[first:stop], np.full(stop - first, _SKIP, np.float32), _LEAST_GAIN):
            cells = [
                (first + row, column) for row, column in chain.tolist() if gains[first + row, column] > 0
            ]
            pending += [(one + 1, other) for (one, _), (other, _) in pairwise(cells) if other > one + 1]
            yield from cells


def _between_copies(links: Links, chosen: list[int]) -> Iterator[list[int]]:
    """The links without long exact copies. Words find those, and their strength must not carry the text beside them."""
    is_copy = links.likeness[links.rows, links.columns] > _COPY_LIKENESS
    part: list[int] = []
    for copied, run in groupby(chosen, is_copy.item):
        numbers = list(run)
        if copied and links.text.letters[links.rows[numbers]].sum() >= _COPY_LETTERS:
            yield part
            part = []
        else:
            part += numbers
    yield part


def _groups(links: Links, chosen: list[int]) -> list[list[int]]:
    """Runs of links that are close in both texts."""
    before, source_before = (np.append(0, side.letters.cumsum()) for side in (links.text, links.source))
    rows, columns = links.rows, links.columns

    def are_close(one: list[int], other: list[int]) -> bool:
        ours, theirs = columns[one], columns[other]
        gap = source_before[max(ours.min(), theirs.min())] - source_before[min(ours.max(), theirs.max()) + 1]
        return bool(gap <= _SOURCE_GAP and before[rows[other[0]]] - before[rows[one[-1]] + 1] <= _TEXT_GAP)

    groups: list[list[int]] = []
    for number in chosen:
        group = [number]
        # A stray link or two between two parts of a passage does not divide it.
        while back := next((n for n in (1, 2, 3) if n <= len(groups) and are_close(groups[-n], group)), 0):
            group = groups[-back] + group
            del groups[-back:]
        groups.append(group)
    return groups


def _trimmed(chosen: Indices, logits: Matrix) -> Indices:
    chances = sigmoid(logits[chosen])
    firm = np.flatnonzero(chances >= _END_SHARE * chances.max())
    return chosen[firm[0] : firm[-1] + 1]


def _is_long_enough(links: Links, chosen: Indices) -> bool:
    sides = (links.text, links.rows), (links.source, links.columns)
    letters = [side.letters[np.unique(places[chosen])] for side, places in sides]
    fewest = _FEWEST_LETTERS if min(map(len, letters)) > 1 else _FEWEST_LETTERS_ALONE
    return all(each.sum() >= fewest for each in letters)


def _candidate(links: Links, logits: Matrix, chosen: Indices) -> Candidate:
    text, source, rows, columns = links.text, links.source, links.rows[chosen], links.columns[chosen]
    here, there = slice(rows[0], rows[-1] + 1), slice(columns.min(), columns.max() + 1)
    own, weights, steps = logits[chosen], text.letters[rows], np.diff(columns)
    letters, source_letters = text.letters[here].sum(), source.letters[there].sum()
    distinct = np.unique(columns)
    sums = text.vectors[here].sum(axis=0), source.vectors[there].sum(axis=0)
    features: list[ArrayLike] = [
        np.log([len(chosen), len(distinct), letters, source_letters]),
        np.log1p([(steps == 1).sum(), (steps < 0).sum(), np.maximum(own, 0).sum()]),
        [np.average(own, weights=weights), own.max(), own.min(), np.log(sigmoid(own) @ weights)],
        [weights.sum() / letters, source.letters[distinct].sum() / source_letters],
        [abs(np.log(letters / source_letters)), links.likeness[here, there].mean()],
        [sums[0] @ sums[1] / (np.linalg.norm(sums[0]) * np.linalg.norm(sums[1]) + 1e-6)],
        [np.log1p(np.square(sigmoid(logits[(links.rows < here.start) | (links.rows >= here.stop)])).sum())],
        weights @ links.features[chosen] / weights.sum(),
        # Short texts offer few rivals, and two short answers to one question have little else to say.
        np.log(np.minimum([len(text), len(source)], _MANY_SENTENCES)),
    ]
    return Candidate(
        np.hstack([text.spans[rows], source.spans[columns]]), np.hstack(features, dtype=np.float32)
    )
