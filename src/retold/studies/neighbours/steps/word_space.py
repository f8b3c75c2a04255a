"""Trains the word space on a corpus's English documents."""

from collections.abc import Iterator
from pathlib import Path

from retold.neighbours.word_space import train
from retold.studies.corpora.store import read_documents
from retold.studies.evaluation.record import Record


def run(
    *, corpus: Path, dimensions: int, non_zeros: int, window: int, vocabulary: int, space: Path
) -> Record:
    def texts() -> Iterator[str]:
        return (document.text for document in read_documents(corpus) if document.language == "en")

    trained = train(texts, dimensions, non_zeros, window, vocabulary)
    trained.save(space)
    return Record({"vocabulary": len(trained.vocabulary), "share_of_text_covered": trained.shares.sum()})
