from pathlib import Path

from retold.studies.checking.book_check import check_books
from retold.studies.checking.book_measures import measure
from retold.studies.checking.books import Books
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for


def run(
    *, corpus: Path, last_development: int, min_words: int, record: Path, model: Path | None = None
) -> Record:
    """The reporting documents against an index of all the sources."""
    books = Books.read(corpus, last_development, development=False)
    with scratch_for(record) as folder:
        findings, seconds = check_books(books, folder, min_words=min_words, model=model)
    return Record(flatten(measure(books, findings)), seconds=seconds)
