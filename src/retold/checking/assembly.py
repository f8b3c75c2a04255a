"""From the passages that a search found in a batch of documents to the findings."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from retold.checking.accounting import Account, account
from retold.checking.credit import in_reference_lists
from retold.checking.decisions import file_ids
from retold.checking.findings import Checked, CommonText, Findings, Holder, Match
from retold.checking.languages import with_languages
from retold.checking.links import groups, links_of, pairs_of
from retold.checking.prepared import CommonSpans, Prepared
from retold.checking.sides import both_sides
from retold.checking.tracing import traced
from retold.files.documents import Document
from retold.parallel import spread
from retold.precedence.model import Model
from retold.search.search import Found
from retold.text.spans import Span, covered_length

_ID_DIGITS = 16


def assemble(
    batch: Sequence[Prepared],
    passages: Mapping[str, Sequence[Found]],
    common: CommonSpans,
    *,
    sources: int | None,
    matched_sources: Mapping[str, Document],
    peers: Collection[str],
    min_words: int,
    direction_model: Model,
    workers: int = 1,
) -> Findings:
    """Count each document's words, and find the pairs and the groups.

    `passages` is by the document's path, and `common` is what the batch was flagged with. `sources` is how many
    were searched, or None if none was given, and `matched_sources` are those with a passage that are no documents.
    `peers` are the documents that were searched as sources too.
    """
    owners = {each.path: each.owner for each in batch if each.path in peers}
    files = {each.path: each.document for each in batch} | dict(matched_sources)
    complete = both_sides(batch, traced(batch, passages, peers, min_words), peers, min_words)
    references = in_reference_lists(complete, files)
    items = [(each, complete[each.path], references[each.path]) for each in batch]
    counted = spread(partial(_accounts, owners, min_words), items, "Counting", workers)
    accounts = [
        each._replace(checked=with_languages(each.checked, prepared.plain, files))
        for each, prepared in zip(counted, batch, strict=True)
    ]
    documents = _with_ids_and_pages([each.checked for each in accounts], files)
    pairs = pairs_of(accounts, min_words)
    each_other = sources is None or len(owners) == len(batch) > 1
    listed = {match.source for each in documents for match in each.passages}
    return Findings(
        documents,
        not_checked=(),
        links=tuple(links_of(pairs, {each.path: each for each in documents}, direction_model, workers)),
        groups=groups(pairs, documents) if each_other else (),
        sources=sources,
        common=_common_texts(common, documents),
        source_texts={path: each.text for path, each in matched_sources.items() if path in listed},
        as_class=each_other and sources is not None,
    )


def _accounts(
    peers: Mapping[str, str], min_words: int, batch: Iterable[tuple[Prepared, list[Found], list[Span]]]
) -> list[Account]:
    return [
        account(each, passages, peers if each.path in peers else {}, references, min_words)
        for each, passages, references in batch
    ]


def _with_ids_and_pages(documents: Sequence[Checked], files: Mapping[str, Document]) -> tuple[Checked, ...]:
    """A passage's id is a hash of both files' ids, both spans and both texts, so it outlasts a move of the files."""
    ids = file_ids(documents)

    def named(document: Checked, match: Match) -> Match:
        parts = (
            ids[document.path],
            ids[match.source],
            f"{match.start} {match.end} {match.source_start} {match.source_end}",
            document.text[match.start : match.end],
            match.source_text,
        )
        digest = hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()
        return replace(
            match,
            id=f"p{digest[:_ID_DIGITS]}",  # with a letter first, no spreadsheet takes it for a number
            page=files[document.path].page_at(match.start),
            source_page=files[match.source].page_at(match.source_start),
        )

    return tuple(
        replace(
            each,
            passages=tuple(named(each, match) for match in each.passages),
            alternatives=tuple(named(each, match) for match in each.alternatives),
        )
        for each in documents
    )


def _common_texts(common: CommonSpans, documents: Sequence[Checked]) -> tuple[CommonText, ...]:
    """Without the holders in which all of the text is ignored or put down to a source. The most widespread first."""
    texts = {each.path: each.text for each in documents}
    marked: dict[str, list[Span]] = {
        each.path: [(part.start, part.end) for part in each.left_out if part.kind == "common"]
        for each in documents
    }

    def is_marked(path: str, start: int, end: int) -> bool:
        return covered_length([*marked[path], (start, end)]) < covered_length(marked[path]) + end - start

    found = []
    for spans in common:
        holders = [
            Holder(path, int(start), int(end)) for path, start, end in spans if is_marked(path, start, end)
        ]
        if holders:
            typical = sorted(holders, key=lambda each: each.end - each.start)[len(holders) // 2]
            found.append(CommonText(texts[typical.path][typical.start : typical.end], tuple(holders)))
    return tuple(sorted(found, key=lambda each: -len(each.paths)))
