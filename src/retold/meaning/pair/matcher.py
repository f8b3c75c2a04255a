"""Adding the passages that two texts share by meaning to those that they share by words."""

from dataclasses import replace
from functools import lru_cache

from retold.alignment.aligner import THRESHOLD, Passage
from retold.alignment.reading import RECENT_TEXTS, Reading, read
from retold.errors import RetoldError
from retold.meaning.pair.model import Model
from retold.meaning.pair.passages import combine, linked, passages_in
from retold.meaning.pair.sentences import Encode, read_sentences
from retold.text.language import language_name, language_of_part

MOST_CHARACTERS = 2_000_000


class Matcher:
    """For one job: it keeps the last few texts' sentences, as a list of pairs names a text again and again."""

    def __init__(self, encode: Encode, model: Model, threshold: float = THRESHOLD) -> None:
        self._model, self._threshold = model, threshold
        self._sentences_of = lru_cache(RECENT_TEXTS)(
            lambda text: read_sentences(read(text), encode, model.lexicon)
        )

    def __call__(self, text: Reading, source: Reading, by_words: list[Passage]) -> list[Passage]:
        for side, reading in (("text", text), ("source", source)):
            if len(reading.text) > MOST_CHARACTERS:
                raise RetoldError(
                    f"the {side} has {len(reading.text):,} characters, and the limit for aligning by meaning is "
                    f"{MOST_CHARACTERS:,}"
                )
        parts = linked(self._sentences_of(text.text), self._sentences_of(source.text))
        passages = combine(text.text, by_words, passages_in(parts, self._model, self._threshold))
        return [_with_language(each, text.text, source.text) if each.sentences else each for each in passages]


def _with_language(passage: Passage, text: str, source: str) -> Passage:
    ours = language_of_part(text[passage.start : passage.end], text)
    theirs = language_of_part(source[passage.source_start : passage.source_end], source)
    return (
        replace(passage, translated_from=language_name(theirs))
        if ours and theirs and ours != theirs
        else passage
    )
