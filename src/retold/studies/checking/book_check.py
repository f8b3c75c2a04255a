"""A corpus's books indexed and checked from files, just as users do it."""

import time
from pathlib import Path
from typing import Any

from retold.checking.check import check
from retold.checking.findings import Findings
from retold.checking.indexing import build_index
from retold.studies.checking.books import Books
from retold.studies.checking.files import put


def check_books(books: Books, scratch: Path, **options: Any) -> tuple[Findings, dict[str, float]]:
    """With the seconds that indexing and checking took. `options` are `check`'s. The sources' texts are let go."""
    sources, documents = put(scratch / "sources", books.sources), put(scratch / "documents", books.documents)
    books.sources.update(dict.fromkeys(books.sources, ""))
    started = time.time()
    build_index(sources, scratch / "index", meaning=options.get("meaning", False))
    indexed = time.time()
    findings = check(documents, index=scratch / "index", **options)
    return findings, {"indexing": round(indexed - started, 3), "checking": round(time.time() - indexed, 3)}
