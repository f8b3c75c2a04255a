"""Further pairs made from given ones, to train and test on: passages, shortened texts, and pairs with no direction."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from itertools import pairwise

import numpy as np

from retold.precedence.order_of_words import in_order, single_matches
from retold.text.normalise import normalise
from retold.text.words import shingles, words

Texts = tuple[str, str]

# The length of a passage in words, and how far it may be extended to the edge of a sentence, in characters.
_SHORTEST, _LONGEST, _REACH = 20, 150, 100
_CLAUSE_END = re.compile(r"(?<=[,;.]) ")
_CLAUSES_DROPPED = 0.3
_MOST_DISTANT_CHARACTERS = 1000


class Aligned:
    """Two versions of a text, cut at the same points: where both have a pair of words that each has once."""

    def __init__(self, first: str, second: str) -> None:
        self._texts = normalise(first).text, normalise(second).text
        found = [words(text) for text in self._texts]
        places = in_order(single_matches(*(shingles(each.hashes, 2) for each in found)))
        self._words = np.array([0, *places[:, 0], len(found[0])])
        self._cuts = [
            [0, *each.starts[at].tolist(), len(text)]
            for each, at, text in zip(found, places.T, self._texts, strict=True)
        ]

    def passage(self, random: np.random.Generator) -> Texts:
        """Corresponding passages of the two, from one sentence to a paragraph long."""
        size = np.exp(random.uniform(np.log(_SHORTEST), np.log(_LONGEST)))
        start = random.uniform(0, max(self._words[-1] - size, 0))
        first = int(self._words.searchsorted(start, "right")) - 1
        last = min(int(self._words.searchsorted(self._words[first] + size)), len(self._words) - 1)
        one, other = (
            _whole_sentences(text, cuts[first], cuts[last])
            for text, cuts in zip(self._texts, self._cuts, strict=True)
        )
        return one, other

    def crossed(self, random: np.random.Generator) -> Texts:
        """Two texts that each take about half of the second version's changes, and never the same one."""
        pieces = [
            [text[start:end] for start, end in pairwise(cuts)]
            for text, cuts in zip(self._texts, self._cuts, strict=True)
        ]
        changed = np.flatnonzero([one != other for one, other in zip(*pieces, strict=True)])
        for place in random.permutation(changed)[::2]:
            pieces[0][place], pieces[1][place] = pieces[1][place], pieces[0][place]
        return "".join(pieces[0]), "".join(pieces[1])


def shortened(texts: Texts, random: np.random.Generator) -> Texts:
    """Either text without some of its clauses, so that a model learns that the shorter can be either one."""
    side = random.integers(2)
    clauses = _CLAUSE_END.split(" ".join(texts[side].split()))
    short = " ".join(clause for clause in clauses if random.random() > _CLAUSES_DROPPED)
    return (texts[0], short) if side else (short, texts[1])


def distant_parts(texts: Texts) -> Texts:
    """The start of one and the end of the other: on one topic, but not versions of each other."""
    first, second = (" ".join(text.split()) for text in texts)
    return first[: len(first) * 2 // 5][:_MOST_DISTANT_CHARACTERS], second[len(second) * 3 // 5 :][
        :_MOST_DISTANT_CHARACTERS
    ]


def nearest(
    items: Sequence[Set[int]], groups: Sequence[Hashable], most_holders: int
) -> Iterator[tuple[int, int]]:
    """Each item's place, with that of the item of another group that shares most tokens with it, if any does.

    Tokens that more than `most_holders` items have are not counted.
    """
    holders = defaultdict(list)
    for place, tokens in enumerate(items):
        for token in tokens:
            holders[token].append(place)
    for place, tokens in enumerate(items):
        shared = Counter(
            other for token in tokens if len(holders[token]) <= most_holders for other in holders[token]
        )
        if others := [other for other in sorted(shared) if groups[other] != groups[place]]:
            yield place, max(others, key=shared.__getitem__)


def _whole_sentences(text: str, start: int, end: int) -> str:
    before, after = text.rfind(". ", max(start - _REACH, 0), start), text.find(". ", end - 2, end + _REACH)
    return text[start if before < 0 else before + 2 : end if after < 0 else after + 1]
