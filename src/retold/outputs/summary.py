"""A check in a few lines of plain text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import fill

from retold.checking.findings import DISCOUNTED, LEFT_OUT, Checked, Findings, Link
from retold.checking.links import HELD_ELSEWHERE
from retold.outputs.terms import (
    CAUTION,
    CLOSER,
    KINDS,
    confidence,
    counted,
    excerpt,
    original,
    percent,
    printable,
    scope,
)

_MOST_SOURCES, _MOST_UNMATCHED, _MOST_PAIRS, _MOST_HOLDERS = 5, 20, 30, 10
_WIDTH = 100


def summary(findings: Findings) -> str:
    """What `retold check` prints: the largest share first, and what was not checked last."""
    unread = [
        f"{each.path}: not checked{' (a source)' * (each.role == 'source')}: {each.cause}"
        for each in findings.not_checked
    ]
    blocks = [
        [f"{scope(findings)}."],
        list(_documents(findings)),
        *_common(findings),
        *_groups(findings),
        unread,
    ]
    paragraphs = ["\n".join(map(printable, lines)) for lines in blocks if lines]
    return "\n\n".join([*paragraphs, fill(CAUTION, _WIDTH)] if findings.documents else paragraphs)


def _documents(findings: Findings) -> Iterator[str]:
    links = defaultdict(list)
    for link in findings.links if findings.sources is not None else ():
        links[link.first].append(link)
    unmatched = sum(not (each.passages or each.disguises) for each in findings.documents)
    for document in sorted(findings.documents, key=lambda each: (-each.reused_share, not each.passages)):
        if document.passages or document.disguises or unmatched <= _MOST_UNMATCHED:
            yield from _document(document, "shared" if findings.sources is None else "reused")
            yield from _sources(links[document.path])
    if unmatched > _MOST_UNMATCHED:
        yield f"No passage was found in {counted(unmatched, 'document')}."


def _document(document: Checked, verb: str) -> Iterator[str]:
    reused, marked = document.reused_words, document.marked_words
    yield (
        f"{document.path}: {percent(reused, document.words)} {verb}, "
        f"{reused:,} of {counted(document.words, 'word')}, {counted(len(document.passages), 'passage')}"
    )
    amounts = {kind: f"{counted(marked[kind], 'word')} {KINDS[kind]}" for kind in KINDS if marked.get(kind)}
    if apart := [amount for kind, amount in amounts.items() if kind in DISCOUNTED]:
        yield f"  not counted: {', '.join(apart)}"
    if left_out := [amount for kind, amount in amounts.items() if kind in LEFT_OUT]:
        yield f"  left out: {', '.join(left_out)}"
    if "boilerplate" in amounts:
        yield f"  counted: {amounts['boilerplate']}"
    if document.disguises:
        yield f"  look-alike letters or invisible characters in {counted(len(document.disguises), 'word')}"


def _sources(links: Sequence[Link]) -> Iterator[str]:
    for link in sorted(links, key=lambda each: -each.words)[:_MOST_SOURCES]:
        yield f"  {counted(link.words, 'word')} in common with {link.second}"
    if len(links) > _MOST_SOURCES:
        yield f"  and with {counted(len(links) - _MOST_SOURCES, 'more source')}"


def _common(findings: Findings) -> Iterator[list[str]]:
    for each in findings.common:
        paths, more = each.paths, len(each.paths) - _MOST_HOLDERS
        holders = ", ".join(paths[:_MOST_HOLDERS]) + f" and {more:,} more" * (more > 0)
        yield [
            f"Common text in {counted(len(paths), 'document')}, left out (--count-common counts it):",
            f"  “{excerpt(each.text)}”",
            f"  in {'all of them' if len(paths) == len(findings.documents) else holders}",
        ]


def _groups(findings: Findings) -> Iterator[list[str]]:
    homes = {path: number for number, group in enumerate(findings.groups) for path in group}
    pairs = defaultdict(list)
    for link in findings.links if findings.sources is None else ():
        home = homes.get(link.first)
        pairs[home if home == homes.get(link.second) else None].append(link)
    for number, group in enumerate(findings.groups):
        yield [f"Group {number + 1}: {', '.join(group)}", *_pairs(pairs[number])]
    if pairs[None]:
        yield ["Other pairs:", *_pairs(pairs[None])]


def _pairs(links: Sequence[Link]) -> Iterator[str]:
    """Those that share the most words."""
    for link in sorted(links, key=lambda each: -each.words)[:_MOST_PAIRS]:
        closer = original(link)
        verdict = f"{closer}{CLOSER} ({confidence(link):.3f})" if closer else "direction undecided"
        if link.direction.reason == HELD_ELSEWHERE:
            verdict += ", as another file has the same text"
        yield f"  {link.first} and {link.second}, {counted(link.words, 'word')}: {verdict}"
    if len(links) > _MOST_PAIRS:
        yield f"  and {counted(len(links) - _MOST_PAIRS, 'more pair')}, which --html and --json list"
