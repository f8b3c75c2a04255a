import time
from pathlib import Path

from retold.checking.check import check
from retold.checking.indexing import build_index
from retold.studies.checking.book_measures import measure
from retold.studies.checking.books import Books
from retold.studies.checking.files import put
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for


def run(
    *, corpus: Path, last_development: int, min_words: int, record: Path, model: Path | None = None
) -> Record:
    """The reporting documents against an index of all the sources."""
    books = Books.read(corpus, last_development, development=False)
    with scratch_for(record) as folder:
        sources, documents = (
            put(folder / "sources", books.sources),
            put(folder / "documents", books.documents),
        )
        books.sources.clear()
        started = time.time()
        build_index(sources, folder / "index")
        indexed = time.time()
        findings = check(documents, index=folder / "index", min_words=min_words, model=model)
        seconds = {"indexing": round(indexed - started, 3), "checking": round(time.time() - indexed, 3)}
    return Record(flatten(measure(books, findings)), seconds=seconds)
