"""Pairs of an original and its rewrite from a corpus of any format, with the text around each."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from retold.files.pairs import Pair
from retold.pan.cases import Case, Span
from retold.studies.corpora.documents import Document
from retold.studies.corpora.pairs import cut_pairs
from retold.studies.corpora.store import read_cases, read_documents, stored_pairs

# Kept on either side of a passage, as its context.
CONTEXT_CHARACTERS = 6000


@dataclass(frozen=True)
class Versions(Pair):
    """A context holds the passage itself. It is empty if the passage is its whole document."""

    original_context: str = ""
    rewritten_context: str = ""
    language: str = "en"
    """Of the original."""


@dataclass(frozen=True)
class Corpus:
    cases: list[Case]
    documents: Callable[[], Iterable[Document]]

    @classmethod
    def stored(cls, path: Path, corpus_format: str) -> "Corpus":
        if corpus_format not in ("pan-pairs", "short-answers"):
            return cls(read_cases(path), lambda: read_documents(path))
        cases: list[Case] = []
        documents = {}
        for pair in stored_pairs(path):
            documents[pair.name] = Document(pair.name, "suspicious", pair.text)
            documents[pair.source_name] = Document(pair.source_name, "source", pair.source)
            cases += pair.cases
            if corpus_format == "short-answers":
                wholes = Span(pair.name, 0, len(pair.text)), Span(pair.source_name, 0, len(pair.source))
                cases.append(Case(*wholes, pair.group))
        return cls(cases, documents.values)

    def versions(self, kinds: Collection[str]) -> tuple[list[Versions], dict[str, str]]:
        """The cases of these kinds whose source is present, and the whole text of each of their sources."""
        cases = {
            f"{case.passage.document}:{case.passage.start}": case
            for case in self.cases
            if case.kind in kinds and case.source
        }
        wanted = defaultdict(list)
        for span in (span for case in cases.values() for span in (case.passage, case.source) if span):
            wanted[span.document].append(span)
        contexts: dict[Span | None, str] = {}
        sources = {}

        def documents() -> Iterator[Document]:
            for document in (each for each in self.documents() if each.name in wanted):
                contexts.update({span: _around(span, document.text) for span in wanted[document.name]})
                if document.role == "source":
                    sources[document.name] = document
                yield document

        found = []
        for pair in cut_pairs(list(cases.values()), documents()).pairs:
            case = cases[pair.name]
            around = {"original_context": contexts[case.source], "rewritten_context": contexts[case.passage]}
            found.append(Versions(**vars(pair), **around, language=sources[pair.source].language))
        return found, {pair.source: sources[pair.source].text for pair in found}


def read_sets(
    corpora: Mapping[Path, str], sets: Mapping[str, Mapping[str, Any]]
) -> tuple[pd.DataFrame, dict[str, str]]:
    """A row for each pair of each set, and the whole text of each source. `corpora` gives each file's format."""
    rows, sources = [], dict[str, str]()
    for path, corpus_format in corpora.items():
        labels = [
            (kind, {"set": name, "independent": key == "independent"})
            for name, chosen in sets.items()
            if path.stem in chosen["corpora"]
            for key in ("kinds", "independent")
            for kind in chosen.get(key, [])
        ]
        found, texts = Corpus.stored(path, corpus_format).versions(dict(labels))
        sources |= {f"{path.stem}/{source}": text for source, text in texts.items()}
        rows += [
            vars(pair) | label | {"source": f"{path.stem}/{pair.source}"}
            for pair in found
            for kind, label in labels
            if kind == pair.kind
        ]
    return pd.DataFrame(rows), sources


def _around(span: Span, text: str) -> str:
    if len(span) == len(text):
        return ""
    return text[max(0, span.start - CONTEXT_CHARACTERS) : span.end + CONTEXT_CHARACTERS]
