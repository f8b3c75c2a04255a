from dataclasses import replace
from pathlib import Path
from typing import Any

from retold.checking.check import check
from retold.studies.checking.book_check import check_books
from retold.studies.checking.book_measures import measure
from retold.studies.checking.books import Books
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for


def run(
    *,
    corpus: Path,
    last_development: int,
    longest: int,
    min_words: int,
    record: Path,
    model: Path,
    judge: Path,
) -> Record:
    """The reporting documents of at most `longest` characters against all the sources. Translated cases count too.

    The figures `by_words` are for the same check without the matcher by meaning.
    """
    books = Books.read(corpus, last_development, development=False)
    documents = {name: text for name, text in books.documents.items() if len(text) <= longest}
    scored = {name: books.scored[name] + books.translated(name) for name in documents}
    books = replace(books, documents=documents, scored=scored)
    with scratch_for(record) as folder:
        options: dict[str, Any] = {"min_words": min_words, "model": model}
        findings, seconds = check_books(books, folder, **options, meaning=True, meaning_judge=judge)
        by_words = check(folder / "documents", index=folder / "index", **options)
    figures = measure(books, findings) | {"by_words": measure(books, by_words)}
    return Record(flatten(figures), seconds=seconds)
