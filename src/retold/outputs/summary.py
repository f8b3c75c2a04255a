"""A check in a few lines of plain text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import fill

from retold.checking.findings import DISCOUNTED, Checked, Findings, Link
from retold.outputs.terms import CAUTION, KINDS, counted, original, percent, printable, scope, surety

_MOST_SOURCES, _MOST_UNMATCHED, _WIDTH = 5, 20, 100


def summary(findings: Findings) -> str:
    """What `retold check` prints: the largest share first, and what was not checked last."""
    unread = [
        f"{each.path}: not checked{' (a source)' * (each.role == 'source')}: {each.cause}"
        for each in findings.not_checked
    ]
    blocks = [[f"{scope(findings)}."], list(_documents(findings)), *_groups(findings), unread]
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
    if "boilerplate" in amounts:
        yield f"  counted: {amounts['boilerplate']}"
    if document.disguises:
        yield f"  look-alike letters or invisible characters in {counted(len(document.disguises), 'word')}"


def _sources(links: Sequence[Link]) -> Iterator[str]:
    for link in sorted(links, key=lambda each: -each.words)[:_MOST_SOURCES]:
        yield f"  {counted(link.words, 'word')} in common with {link.second}"
    if len(links) > _MOST_SOURCES:
        yield f"  and with {counted(len(links) - _MOST_SOURCES, 'more source')}"


def _groups(findings: Findings) -> Iterator[list[str]]:
    homes = {path: number for number, group in enumerate(findings.groups) for path in group}
    pairs = defaultdict(list)
    for link in findings.links if findings.sources is None else ():
        home = homes.get(link.first)
        pairs[home if home == homes.get(link.second) else None].append(_pair(link))
    for number, group in enumerate(findings.groups):
        yield [f"Group {number + 1}: {', '.join(group)}", *pairs[number]]
    if pairs[None]:
        yield ["Other pairs:", *pairs[None]]


def _pair(link: Link) -> str:
    first = original(link)
    verdict = f"{first} probably came first ({surety(link):.3f})" if first else "direction undecided"
    return f"  {link.first} and {link.second}, {counted(link.words, 'word')}: {verdict}"
