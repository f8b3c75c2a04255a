"""A check in a few lines of plain text."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from textwrap import fill

from retold.checking.findings import DISCOUNTED, LEFT_OUT, Checked, Findings, Link
from retold.checking.links import HELD_ELSEWHERE
from retold.files.printable import printable
from retold.outputs.terms import (
    BY_MEANING,
    CLOSER,
    CREDITS,
    KINDS,
    caution,
    confidence,
    counted,
    excerpt,
    language_advice,
    original,
    other_languages,
    percent,
    scope,
    stale_index,
    wording,
)
from retold.text.language import language_name

_MOST_SOURCES, _MOST_UNMATCHED, _MOST_PAIRS, _MOST_HOLDERS = 5, 20, 30, 10
_MOST_WARNED, _MOST_NAMED = 20, 3
_WIDTH = 100
_NOT_AS_CLASS = "The documents were not compared with each other; --class does that too."


def summary(findings: Findings) -> str:
    """What `retold check` prints: the largest share first, and what was not checked last."""
    unread = [
        f"{each.path}: not checked{' (a source)' * (each.role == 'source')}: {each.cause}"
        for each in findings.not_checked
    ]
    blocks = [
        [f"{scope(findings)}.", *[_NOT_AS_CLASS] * (len(findings.documents) > 1 and not findings.each_other)],
        list(_not_compared(findings)),
        list(_documents(findings)),
        *_common(findings),
        *_groups(findings),
        list(_dismissed(findings)),
        list(_source_warnings(findings)),
        list(_changed_sources(findings)),
        unread,
    ]
    paragraphs = ["\n".join(map(printable, lines)) for lines in blocks if lines]
    if any(match.sentences for each in findings.documents for match in each.passages):
        paragraphs.append(fill(BY_MEANING, _WIDTH))
    return "\n\n".join([*paragraphs, fill(caution(findings), _WIDTH)] if findings.documents else paragraphs)


def _not_compared(findings: Findings) -> Iterator[str]:
    for each in findings.not_compared:
        named = f" ({', '.join(each.documents)})" * (len(each.documents) <= _MOST_NAMED)
        ours = f"{counted(len(each.documents), 'document')} in {language_name(each.language)}{named}"
        yield f"{ours} could not be compared with {other_languages(each)}."
    if findings.not_compared:
        yield language_advice(findings) + " It needs the extra 'meaning'." * (not findings.by_meaning)


def _between_documents(findings: Findings) -> tuple[list[Link], list[Link]]:
    """The pairs of two documents that were compared with each other, and the other pairs."""
    paths = {each.path for each in findings.documents if findings.each_other}
    links = findings.links
    return [each for each in links if each.second in paths], [
        each for each in links if each.second not in paths
    ]


def _documents(findings: Findings) -> Iterator[str]:
    def is_clean(document: Checked) -> bool:
        return not (document.passages or document.disguises or document.warnings)

    peers, others = _between_documents(findings)
    links = defaultdict(list)
    for link in others:
        links[link.first].append((link.second, link.words))
    for link in peers if findings.sources is not None else ():  # beside sources, they explain the share
        links[link.first].append((link.second, link.words))
        links[link.second].append((link.first, link.words))
    compared = {each.path for each in findings.documents if findings.each_other}
    unmatched = sum(map(is_clean, findings.documents))
    for document in sorted(findings.documents, key=lambda each: (-each.reused_share, is_clean(each))):
        if not is_clean(document) or unmatched <= _MOST_UNMATCHED:
            yield from _document(document, "shared" if findings.each_other else "reused")
            yield from _by_meaning(document, compared)
            yield from _sources(links[document.path])
    if unmatched > _MOST_UNMATCHED:
        yield f"No passage was found in {counted(unmatched, 'document')}."


def _document(document: Checked, verb: str) -> Iterator[str]:
    reused, marked = document.reused_words, document.marked_words
    warned = f" (but see {'the warning' if len(document.warnings) == 1 else 'the warnings'})"
    yield (
        f"{document.path}: {percent(reused, document.words)} {verb}{warned * bool(document.warnings)}, "
        f"{reused:,} of {counted(document.words, 'word')}, {counted(len(document.passages), 'passage')}"
    )
    yield from (f"  warning: {each}" for each in document.warnings)
    groups = {credit: size for credit, size in document.credit_words.items() if size and credit != "both"}
    if groups.keys() - {"neither"}:
        yield "  counted: " + ", ".join(
            f"{counted(size, 'word')} {CREDITS[each]}" for each, size in groups.items()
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


def _by_meaning(document: Checked, peers: Collection[str]) -> Iterator[str]:
    """In passages, not words, since passages from several sources may overlap."""
    kinds = Counter(wording(each, each.source in peers) for each in document.passages if each.sentences)
    if kinds:
        yield "  by meaning: " + ", ".join(
            f"{counted(size, 'passage')} {kind}" for kind, size in kinds.most_common()
        )


def _sources(links: Sequence[tuple[str, int]]) -> Iterator[str]:
    for path, words in sorted(links, key=lambda each: -each[1])[:_MOST_SOURCES]:
        yield f"  {counted(words, 'word')} in common with {path}"
    if len(links) > _MOST_SOURCES:
        yield f"  and with {counted(len(links) - _MOST_SOURCES, 'more source')}"


def _dismissed(findings: Findings) -> Iterator[str]:
    if findings.decisions:
        yield "Dismissed by a reviewer, and not counted above:"
    for each in findings.decisions:
        yield f"  {each.about or f'A {each.kind}'}" + f": {each.note}" * bool(each.note)


def _source_warnings(findings: Findings) -> Iterator[str]:
    """Those of the sources that have a passage first."""
    paths = sorted(findings.source_warnings, key=lambda path: path not in findings.source_texts)
    for path in paths[:_MOST_WARNED]:
        yield from (f"{path} (a source): warning: {each}" for each in findings.source_warnings[path])
    if len(paths) > _MOST_WARNED:
        yield f"There are warnings for {counted(len(paths) - _MOST_WARNED, 'more source')}, which --json lists."


def _changed_sources(findings: Findings) -> Iterator[str]:
    if changes := list(findings.changed_sources.items()):
        yield stale_index(findings)
        yield from (f"  {path}: {change}" for path, change in changes[:_MOST_SOURCES])
    if len(changes) > _MOST_SOURCES:
        yield f"  and {len(changes) - _MOST_SOURCES:,} more, which --json lists"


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
    for link in _between_documents(findings)[0]:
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
            verdict += ", as a source or a third author has the same text"
        yield f"  {link.first} and {link.second}, {counted(link.words, 'word')}: {verdict}"
    if len(links) > _MOST_PAIRS:
        yield f"  and {counted(len(links) - _MOST_PAIRS, 'more pair')}, which --html and --json list"
