"""Counts the scanner's n-grams."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from retold.errors import RetoldError
from retold.scanning.language import count_language
from retold.scanning.planting import Example
from retold.studies.corpora.overlap import SharedContent
from retold.studies.corpora.store import read_rows
from retold.studies.evaluation.record import Record
from retold.studies.scanning.ngrams import unrelated_books, write_language


def run(
    *, corpora: Sequence[Path], examples: Sequence[Path], tokens: int, shared_run: int, language: Path
) -> Record:
    """Counts text that shares no content with any example, from books that are the source of no case."""
    shared = SharedContent((each.text for path in examples for each in read_rows(path, Example)), shared_run)
    counts = Counter({"tokens": 0})
    counted = count_language(unrelated_books(corpora, shared, tokens, counts))
    if not counts["tokens"]:
        raise RetoldError("every book of `scan.language.corpora` shares content with the scanner's examples")
    write_language(language, counted, [path.stem for path in corpora])
    return Record(dict(counts))
