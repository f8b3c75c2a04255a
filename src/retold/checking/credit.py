"""How a writer has credited a document's matched words: by citing, by quoting, or in the reference list."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from retold.checking.findings import Kind
from retold.files.documents import Document
from retold.search.search import Found
from retold.text.citations import Credits, citations
from retold.text.quotations import quotations, within_limits
from retold.text.reference_entries import is_entry
from retold.text.references import mostly_inside, reference_list
from retold.text.spans import Span

_FEWEST_QUOTED = 12  # characters with the marks; less names a term or a letter, as in "solve for 'x'"
_OPENING_WORDS = 4
_IN_LIST = 0.8  # of the source's side of a passage
_ENTRY_SIGN = re.compile(r"\d|://")  # without one, a long source need not be looked through


def credited(
    document: Document, passages: Sequence[Found], in_lists: Sequence[Span], copied_whole: bool
) -> dict[Kind, list[Span]]:
    """The spans of each kind, in the order in which the kinds apply.

    `in_lists` are passages that lie in their source's reference list, and so are references here too.
    In a document that was `copied_whole`, the quotations, citations and references are not the writer's either,
    so nothing in it is left out of the share.
    """
    text = document.text
    if not passages:
        return {}
    references = reference_list(text)
    found = citations(text, references, document.notes)
    quoted = [span for span in quotations(text, references) if span[1] - span[0] >= _FEWEST_QUOTED]
    credits = Credits(text, found)
    both = [span for span in quoted if credits.cites_quotation(span)]
    was_copied = _copy_test(text, passages)
    own = [each for each in found if not was_copied(each.start, each.end)]
    own_credits = credits if len(own) == len(found) else Credits(text, own)
    cited = [part for each in passages if own for part in own_credits.cited_parts(_span(each))]
    if copied_whole:
        marked = [(start, end) for start, end in quoted if not was_copied(start, end)]
        return {"quoted": sorted({*marked} - {*both}), "cited": cited}
    notes = [(start, end) for _, start, end in document.notes if is_entry(" ".join(text[start:end].split()))]
    return {
        "references": [*references, *notes, *in_lists],
        "quotation": [credits.with_citation(span) for span in within_limits(text, both, references)],
        "quoted": sorted({*quoted} - {*both}),
        "cited": cited + both,
    }


def in_reference_lists(
    passages: Mapping[str, Sequence[Found]], files: Mapping[str, Document]
) -> dict[str, list[Span]]:
    """For each document, its passages whose other side lies in a reference list. `files` holds every source."""
    list_of = cache(lambda path: reference_list(files[path].text))

    def is_listed(each: Found) -> bool:
        theirs = each.passage.source_start, each.passage.source_end
        return bool(_ENTRY_SIGN.search(each.source_text)) and mostly_inside(
            theirs, list_of(each.source), _IN_LIST
        )

    return {path: [_span(each) for each in found if is_listed(each)] for path, found in passages.items()}


def _span(each: Found) -> Span:
    return int(each.passage.start), int(each.passage.end)


def _copy_test(text: str, passages: Sequence[Found]) -> Callable[[int, int], bool]:
    """Tells whether the citation or quotation at a span came with a passage, so that the credit is the source's own."""
    on_one_line = cache(lambda number: " ".join(passages[number].source_text.split()))

    def was_copied(start: int, end: int) -> bool:
        opening = " ".join(text[start:end].split()[:_OPENING_WORDS]).rstrip(")]")
        return bool(opening) and any(
            each.passage.start <= start < each.passage.end and opening in on_one_line(number)
            for number, each in enumerate(passages)
        )

    return was_copied
