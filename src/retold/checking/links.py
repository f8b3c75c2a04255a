"""The pairs of files that share counted text, the direction of each, and the groups that documents form."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from retold.checking.accounting import Account, Shared
from retold.checking.findings import Checked, Link, Match
from retold.checking.sides import matched_text, peer_side, source_side
from retold.learning.folds import connected_groups
from retold.parallel import spread
from retold.precedence.direction import Direction, direction
from retold.precedence.model import Model
from retold.text.disguise import undisguise
from retold.text.words import words

GROUP_WORDS = 40
"""Two documents join a group if each has so many counted words from the other, or half of the shorter one's words."""

HELD_ELSEWHERE = "a source or a third author has the same text, so both may have taken it from there"
TRANSLATED = "the texts are in different languages, and their wording cannot tell which is the translation"

GROUP_SCORE = 0.98
"""One doubtful pair would put an honest writer in a whole ring, so only passages with this score join a group."""

# A third file rules out a verdict if it has so many of a pair's words, or this share of them.
_ELSEWHERE_WORDS, _ELSEWHERE_SHARE = 40, 0.25
_MOST_CHARACTERS = 20_000  # of shared text that direction reads; more adds time but no certainty


class Pair(NamedTuple):
    first: Checked
    second: str
    passages: list[Match]
    """Those of the first that the second has."""
    sides: list[Shared]
    """The first's, and the second's if it is a document that was searched for the first too."""


def pairs_of(accounts: Sequence[Account], min_words: int) -> list[Pair]:
    """Each pair once. Files are a pair if at least `min_words` of what they share counts in either."""
    shared = {each.checked.path: each.shared for each in accounts}
    pairs: dict[frozenset[str], Pair] = {}
    for document, ours in accounts:
        by_source = defaultdict(list)
        for each in document.passages:
            by_source[each.source].append(each)
        for source, passages in by_source.items():
            theirs = shared.get(source, {}).get(document.path)
            sides = [ours[source], theirs] if theirs else [ours[source]]
            if max(side.counted for side in sides) >= min_words:
                pairs.setdefault(frozenset((document.path, source)), Pair(document, source, passages, sides))
    return list(pairs.values())


def links_of(
    pairs: Sequence[Pair], documents: Mapping[str, Checked], model: Model, workers: int
) -> list[Link]:
    """The pairs with their directions. Two `documents` get none if a source or a third author has their text too."""
    obstacles = [_obstacle(pair, pair.second in documents) for pair in pairs]
    links = [
        Link(pair.first.path, pair.second, _words(pair), Direction(0.5, obstacle=obstacle))
        for pair, obstacle in zip(pairs, obstacles, strict=True)
    ]
    asked = [number for number, obstacle in enumerate(obstacles) if not obstacle]
    texts = [_matched_texts(pairs[number], documents) for number in asked]
    judged = spread(partial(_directions, model), texts, "Comparing", workers)
    for number, found in zip(asked, judged, strict=True):
        links[number] = replace(links[number], direction=found)
    return links


def groups(pairs: Sequence[Pair], documents: Sequence[Checked]) -> tuple[tuple[str, ...], ...]:
    """The documents that much shared text joins, directly or through others. Quoting another joins no group."""
    sizes = {each.path: each.words for each in documents}
    joined = [
        (pair.first.path, pair.second)
        for pair in pairs
        if pair.second in sizes
        and min(*(side.counted for side in pair.sides), _sure_words(pair))
        >= min(GROUP_WORDS, pair.first.words / 2, sizes[pair.second] / 2)
    ]
    number = {path: place for place, path in enumerate(sorted({path for pair in joined for path in pair}))}
    found = connected_groups(len(number), links=[(number[one], number[other]) for one, other in joined])
    members = defaultdict(list)
    for path, group in zip(number, found.tolist(), strict=True):
        members[group].append(path)
    return tuple(sorted(map(tuple, members.values()), key=lambda group: (-len(group), group)))


def _sure_words(pair: Pair) -> int:
    return sum(each.words for each in pair.passages if each.score >= GROUP_SCORE)


def _words(pair: Pair) -> int:
    if len(pair.sides) == 2:
        return min(side.words for side in pair.sides)
    # By offset, as a document may repeat one passage of its source many times.
    taken = {(each.source_start, each.source_text) for each in pair.passages}
    theirs = {start + at for start, text in taken for at in words(undisguise(text)).starts.tolist()}
    return min(pair.sides[0].words, len(theirs))


def _obstacle(pair: Pair, are_documents: bool) -> str:
    """Why a pair's direction is not judged at all, or nothing."""
    if any(each.wording == "translated" for each in pair.passages):
        return TRANSLATED
    return HELD_ELSEWHERE if are_documents and _held_elsewhere(pair) else ""


def _held_elsewhere(pair: Pair) -> bool:
    return any(side.elsewhere >= min(_ELSEWHERE_WORDS, _ELSEWHERE_SHARE * side.words) for side in pair.sides)


def _matched_texts(pair: Pair, documents: Mapping[str, Checked]) -> tuple[str, str]:
    """Each side's matched text in the longest passages. A passage that is repeated is taken once."""
    peer = documents.get(pair.second)
    mirrored = [each for each in peer.passages if each.source == pair.first.path] if peer else []
    ours, theirs, seen = "", "", set()
    for each in sorted(pair.passages, key=lambda each: -each.words):
        if len(ours) < _MOST_CHARACTERS and each.source_text not in seen:
            seen.add(each.source_text)
            ours += f" {matched_text(pair.first.text, each)}"
            if peer and mirrored and peer.text[each.source_start : each.source_end] == each.source_text:
                theirs += f" {peer_side(each, peer, mirrored)}"
            else:
                theirs += f" {source_side(pair.first.text, each)}"
    return ours.strip()[: 5 * _MOST_CHARACTERS], theirs.strip()[: 5 * _MOST_CHARACTERS]


def _directions(model: Model, pairs: Sequence[tuple[str, str]]) -> list[Direction]:
    return [direction(undisguise(ours), undisguise(theirs), model=model) for ours, theirs in pairs]
