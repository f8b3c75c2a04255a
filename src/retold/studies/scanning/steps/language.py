from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from retold.errors import RetoldError
from retold.learning.weights import write_weights
from retold.scanning.language import count_language
from retold.scanning.planting import Example
from retold.scanning.tokens import Tokens, tokenise
from retold.studies.corpora.overlap import SharedContent
from retold.studies.corpora.store import read_cases, read_rows
from retold.studies.evaluation.record import Record
from retold.studies.scanning.corpora import read_examples

KIND, FORMAT = "the scanner's n-grams", 1

_MOST_CHARACTERS, _PART_CHARACTERS = 400_000, 20_000
_MOST_SHARED_PARTS = 0.2


def run(
    *, corpora: Sequence[Path], examples: Sequence[Path], tokens: int, shared_run: int, language: Path
) -> Record:
    """Counts text that shares no content with any example, from books that are the source of no case."""
    shared = SharedContent((each.text for path in examples for each in read_rows(path, Example)), shared_run)
    counts = Counter({"tokens": 0})

    def books() -> Iterator[Tokens]:
        for corpus in corpora:
            reused = {f"{corpus.stem}/{case.source.document}" for case in read_cases(corpus) if case.source}
            for book in read_examples(corpus):
                if counts["tokens"] >= tokens:
                    return
                if not book.collection.endswith(".source"):
                    continue
                text = "" if book.group in reused else _unshared(book.text[:_MOST_CHARACTERS], shared)
                counts["documents" if text else "documents_excluded"] += 1
                found = tokenise(text)
                counts["tokens"] += len(found)
                yield found

    counted = count_language(books())
    if not counts["tokens"]:
        raise RetoldError("every book of `scan.language.corpora` shares content with the scanner's examples")
    write_weights(language, KIND, FORMAT, {"corpora": [path.stem for path in corpora]}, counted.arrays())
    return Record(dict(counts))


def _unshared(book: str, shared: SharedContent) -> str:
    """A stock phrase costs a book only the part that holds it. More than a few such parts cost the whole."""
    parts = [book[start : start + _PART_CHARACTERS] for start in range(0, len(book), _PART_CHARACTERS)]
    kept = [part for part in parts if not shared.found_in(part)]
    return " ".join(kept) if len(parts) - len(kept) <= _MOST_SHARED_PARTS * len(parts) else ""
