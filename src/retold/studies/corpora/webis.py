"""Webis-CPC-11 (Burrows, Potthast and Stein): passages of books, each paraphrased by a crowd worker."""

from collections.abc import Iterator
from pathlib import Path

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.pan.cases import Case, Span
from retold.studies.corpora.documents import Document


def read(folder: Path) -> Iterator[tuple[Document, list[Case]]]:
    """Each text with its case, whose kind is `simulated` if the paraphrase was accepted, else `rejected`."""
    paths = sorted(folder.rglob("[0-9]*-metadata.txt"), key=lambda path: int(path.name.split("-")[0]))
    if not paths:
        raise RetoldError("the corpus has no file named <number>-metadata.txt")
    for path in paths:
        fields = dict(line.partition(":")[::2] for line in read_text(path).splitlines())
        if not {"Paraphrase", "WorkerId"} <= fields.keys():
            raise RetoldError(f"{path.name}: has no Paraphrase or no WorkerId line")
        original, paraphrase = (
            _document(path, "original", "source"),
            _document(path, "paraphrase", "suspicious"),
        )
        kind = "simulated" if fields["Paraphrase"].strip() == "Yes" else "rejected"
        yield original, []
        yield paraphrase, [Case(_whole(paraphrase), _whole(original), kind, fields["WorkerId"].strip())]


def _document(metadata: Path, side: str, role: str) -> Document:
    path = metadata.with_name(metadata.name.replace("metadata", side))
    return Document(path.name, role, read_text(path))


def _whole(document: Document) -> Span:
    return Span(document.name, 0, len(document.text))
