"""Pairs of an original and its rewrite, cut from a corpus's cases."""

from collections import defaultdict
from collections.abc import Iterable

from retold.files.pairs import Dataset, Pair
from retold.pan.cases import Case, Span
from retold.studies.corpora.documents import Document


def cut_pairs(cases: list[Case], documents: Iterable[Document]) -> Dataset:
    """The text of both sides of each case, in one pass over the documents."""
    wanted: dict[str, list[Span]] = defaultdict(list)
    for span in (span for case in cases for span in (case.passage, case.source) if span is not None):
        wanted[span.document].append(span)
    texts: dict[Span, str] = {}
    lengths = {}
    for document in documents:
        lengths[document.name] = len(document.text)
        texts |= {span: document.text[span.start : span.end] for span in wanted[document.name]}

    dataset = Dataset()
    for case in cases:
        passage, source = case.passage, case.source
        name = f"{passage.document}:{passage.start}"
        if source is None or source not in texts or passage not in texts:
            dataset.skipped["source not in the corpus"] += 1
        elif over := [span for span in (passage, source) if span.end > lengths[span.document]]:
            where = over[0].document
            dataset.skip(name, "offset past the end", f"{over[0].end}, but {where} ends at {lengths[where]}")
        else:
            dataset.add(Pair(name, texts[source], texts[passage], case.kind, source.document, case.writer))
    return dataset
