"""Count the words and word pairs of English for the direction model."""

from pathlib import Path

from retold.studies.evaluation.record import Record
from retold.studies.precedence.language import count_language, write_language


def run(*, text: Path, most_words: int, most_bigrams: int, language: Path) -> Record:
    counted = count_language(text, most_words, most_bigrams)
    write_language(language, counted)
    return Record({"words": counted.books.total, "bigrams": len(counted.books.bigrams.keys)})
