"""Which documents share passages, which way round, and the groups that they form."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from retold.checking.findings import Checked, Link, Match
from retold.precedence.direction import direction
from retold.text.disguise import undisguise
from retold.text.words import words

_MOST_CHARACTERS = 20_000  # of shared text that direction reads; more adds time but no certainty
_FEWEST_WORDS = 15
_LARGE_SHARE = 0.3


def links_of(document: Checked) -> list[Link]:
    """One for each source, by its first passage."""
    links = []
    for source, passages in _by_source(document).items():
        ours, theirs = "", ""
        for each in sorted(passages, key=lambda each: -each.words):
            if len(ours) < _MOST_CHARACTERS:
                ours, theirs = (
                    f"{ours} {document.text[each.start : each.end]}",
                    f"{theirs} {each.source_text}",
                )
        judged = direction(*(undisguise(side[: 5 * _MOST_CHARACTERS]) for side in (ours, theirs)))
        links.append(Link(document.path, source, sum(each.words for each in passages), judged))
    return links


def once_each(links: Iterable[Link]) -> tuple[Link, ...]:
    """Two documents that were both checked have a link from each side. The first stands for both."""
    pairs: dict[frozenset[str], Link] = {}
    for link in links:
        pairs.setdefault(frozenset((link.first, link.second)), link)
    return tuple(pairs.values())


def groups(documents: Sequence[Checked]) -> tuple[tuple[str, ...], ...]:
    """Quoting joins no group, nor does a little boilerplate. Much boilerplate does."""
    reuses = {
        (each.path, source): _reuses(each, passages)
        for each in documents
        for source, passages in _by_source(each).items()
    }
    group_of: dict[str, set[str]] = {}
    for pair in (pair for pair in reuses if reuses[pair] and reuses.get(pair[::-1], True)):
        smaller, larger = sorted((group_of.setdefault(path, {path}) for path in pair), key=len)
        if smaller is not larger:
            larger |= smaller
            group_of |= dict.fromkeys(smaller, larger)
    distinct = {id(group): tuple(sorted(group)) for group in group_of.values()}
    return tuple(sorted(distinct.values(), key=lambda group: (-len(group), group)))


def _reuses(document: Checked, passages: list[Match]) -> bool:
    counted = {"boilerplate"} if document.reused_share >= _LARGE_SHARE else set()
    marks = (mark for each in passages for mark in each.marks if mark.kind not in counted)
    marked = sum(len(words(document.text[mark.start : mark.end])) for mark in marks)
    return sum(each.words for each in passages) - marked >= _FEWEST_WORDS


def _by_source(document: Checked) -> dict[str, list[Match]]:
    passages = defaultdict(list)
    for each in document.passages:
        passages[each.source].append(each)
    return passages
