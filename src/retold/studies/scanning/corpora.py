"""Corpora of either kind, of documents or of pairs, as the scanner's examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow.parquet as pq

from retold.pan.cases import Case
from retold.scanning.planting import Example
from retold.studies.corpora.store import read_cases, read_documents, stored_pairs

# The students' answers have no spans, and these labels say that an answer reuses its source.
_REUSING = {"cut", "light", "heavy"}


def read_examples(corpus: Path) -> Iterator[Example]:
    """Each English document once, with all its cases, in the collection `<corpus>.<role>`."""
    cases: dict[str, list[Case]] = defaultdict(list)
    for case in read_cases(corpus):
        cases[case.passage.document].append(case)
    for name, role, text in _documents(corpus):
        found: Sequence[Case] = cases[name] if role == "suspicious" else ()
        spans = [(case.passage.start, min(case.passage.end, len(text))) for case in found]
        yield Example(text, f"{corpus.stem}/{name}", f"{corpus.stem}.{role}", spans, [c.kind for c in found])


def _documents(corpus: Path) -> Iterator[tuple[str, str, str]]:
    if "source_name" not in pq.read_schema(corpus).names:
        yield from (
            (each.name, each.role, each.text) for each in read_documents(corpus) if each.language == "en"
        )
        return
    pairs = stored_pairs(corpus)
    yield from sorted({(pair.source_name, "source", pair.source) for pair in pairs})
    yield from sorted({(pair.name, "suspicious", pair.text) for pair in pairs if pair.group not in _REUSING})
