"""Looking documents up in a library, by the static vectors of their windows."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from retold.meaning.library import Library, Reader
from retold.meaning.nearest import Nearest
from retold.meaning.regions import Query
from retold.text.language import language_of
from retold.text.spans import Span, shares_covered

_MOSTLY_LEFT_OUT, _EXPLAINED = 0.5, 0.9


class Sought(NamedTuple):
    """A document."""

    text: str
    left_out: Sequence[Span] = ()
    """May match nothing."""
    explained: Sequence[Span] = ()
    """Has a source already, so none is looked for."""
    excluded: Collection[int] = ()
    """The sources that are not searched."""


def look_up(documents: Sequence[Sought], library: Library, reader: Reader) -> list[list[Query]]:
    """For each document, a query for each language of the library.

    A translation is less near to its source than texts of its own language are by chance, so each has its own rivals.
    """
    read = reader.read([each.text for each in documents])
    usable, windows, vectors = [], [], []
    for document, sentences in zip(documents, read, strict=True):
        usable.append(shares_covered(sentences.spans, document.left_out) < _MOSTLY_LEFT_OUT)
        spans = sentences.window_spans()
        wanted = shares_covered(spans, [*document.left_out, *document.explained]) < _EXPLAINED
        windows.append(spans[wanted])
        vectors.append(sentences.window_vectors()[wanted])
    counts = [len(each) for each in windows]
    if not any(counts):
        return [[] for _ in documents]

    stacked, owners = np.vstack(vectors), np.arange(len(documents)).repeat(counts)
    excluded = sorted(
        number << 32 | source for number, each in enumerate(documents) for source in each.excluded
    )
    searches = defaultdict[str | None, Nearest](
        lambda: Nearest(stacked, owners, np.array(excluded, np.int64))
    )
    for source, language, codes in library.codes():
        searches[language].add(source, codes)
    found, stops = {language: each.hits() for language, each in searches.items()}, np.cumsum(counts)
    queries = []
    for document, sentences, may_match, spans, stop in zip(
        documents, read, usable, windows, stops, strict=True
    ):
        own = [language_of(document.text[start:end]) for start, end in spans.tolist()]
        queries.append(
            [
                Query(
                    document.text,
                    sentences,
                    may_match,
                    spans,
                    np.array([bool(each and language) and each != language for each in own]),
                    hits.part(slice(stop - len(spans), stop)),
                )
                for language, hits in (found.items() if own else ())
            ]
        )
    return queries
