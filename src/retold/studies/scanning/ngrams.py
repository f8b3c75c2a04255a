"""The text that the scanner's n-grams are counted on, and the file that holds them until it is trained."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from retold.learning.weights import read_weights, write_weights
from retold.scanning.language import Language
from retold.scanning.tokens import Tokens, tokenise
from retold.studies.corpora.overlap import SharedContent
from retold.studies.corpora.store import read_cases
from retold.studies.scanning.corpora import read_examples

_KIND, _FORMAT = "the scanner's n-grams", 1
_MOST_CHARACTERS, _PART_CHARACTERS = 400_000, 20_000
_MOST_SHARED_PARTS = 0.2


def unrelated_books(
    corpora: Sequence[Path], shared: SharedContent, most_tokens: int, counts: Counter[str]
) -> Iterator[Tokens]:
    """Source documents that no case draws on, less any `shared` content, until there are `most_tokens`.

    `counts` is kept up to date with the tokens, the documents and the documents excluded.
    """
    for corpus in corpora:
        reused = {f"{corpus.stem}/{case.source.document}" for case in read_cases(corpus) if case.source}
        for book in read_examples(corpus):
            if counts["tokens"] >= most_tokens:
                return
            if not book.collection.endswith(".source"):
                continue
            text = "" if book.group in reused else _unshared(book.text[:_MOST_CHARACTERS], shared)
            counts["documents" if text else "documents_excluded"] += 1
            found = tokenise(text)
            counts["tokens"] += len(found)
            yield found


def write_language(path: Path, language: Language, corpora: list[str]) -> None:
    write_weights(path, _KIND, _FORMAT, {"corpora": corpora}, language.arrays())


def read_language(path: Path) -> tuple[Language, list[str]]:
    """The n-grams, and the names of the corpora that they were counted on."""
    with read_weights(path, _KIND, _FORMAT) as (header, arrays):
        return Language.from_arrays(arrays), header["corpora"]


def _unshared(book: str, shared: SharedContent) -> str:
    """A stock phrase costs a book only the part that holds it. More than a few such parts cost the whole."""
    parts = [book[start : start + _PART_CHARACTERS] for start in range(0, len(book), _PART_CHARACTERS)]
    kept = [part for part in parts if not shared.found_in(part)]
    return " ".join(kept) if len(parts) - len(kept) <= _MOST_SHARED_PARTS * len(parts) else ""
