"""Pairs of an original and its rewrite, cut from a corpus's cases."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from retold.corpora.model import Case, Document, Span

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pair:
    name: str
    original: str
    rewritten: str
    kind: str = ""
    source: str = ""
    """The document that the original was taken from."""
    writer: str = ""
    """Who rewrote it, or any other group whose pairs belong together."""


@dataclass
class Dataset:
    pairs: list[Pair] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many cases could not be used, by cause."""

    def add(self, pair: Pair) -> None:
        for side in ("original", "rewritten"):
            if not any(character.isalnum() for character in getattr(pair, side)):
                return self.skip(pair.name, "empty segment", f"the {side} text has no words")
        return self.pairs.append(pair)

    def skip(self, name: str, cause: str, detail: str) -> None:
        log.warning("skipped %s: %s (%s)", name, cause, detail)
        self.skipped[cause] += 1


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
