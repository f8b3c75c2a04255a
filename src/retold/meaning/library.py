"""Sources as the matcher by meaning sees them: every window's code, and the sentences around a place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from retold.meaning.codes import Codes, source_codes
from retold.meaning.encoding.encoder import Encoder, Remembering
from retold.meaning.encoding.sentences import Sentences, learn_tokens, sentences_of
from retold.text.language import language_of

_SHORT = 20_000  # characters; such a source is read whole and kept
_MOST_KEPT = 5000
_MARGIN = 2500  # characters around a place in a longer one


class Reader(Remembering):
    """An encoder for one job, which also cuts no short text into sentences twice."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self._texts: dict[str, Sentences] = {}

    def read(self, texts: Sequence[str]) -> list[Sentences]:
        """For texts whose static vectors will all be wanted."""
        read = [self._whole(each) for each in texts]
        learn_tokens(read)
        return read

    def codes(self, text: str) -> Codes:
        return source_codes(self.read([text])[0])

    def around(self, text: str, start: int, end: int) -> Sentences:
        """Whole sentences, from well before `start` to well after `end`."""
        if len(text) <= _SHORT:
            return self._whole(text)
        offset = max(0, start - _MARGIN)
        read = sentences_of(text[offset : end + _MARGIN], self.encoder, offset)
        first = min(offset > 0, len(read))
        return read.part(first, max(first, len(read) - (end + _MARGIN < len(text))))

    def _whole(self, text: str) -> Sentences:
        if text in self._texts:
            return self._texts[text]
        read = sentences_of(text, self.encoder)
        if len(text) <= _SHORT and len(self._texts) < _MOST_KEPT:
            self._texts[text] = read
        return read


@dataclass(frozen=True)
class Library:
    codes: Callable[[], Iterable[tuple[int, str | None, Codes]]]
    """Each source's number, language and windows."""
    text: Callable[[int], str]
    """Of the source with a number."""

    @classmethod
    def of_texts(cls, texts: Sequence[str], reader: Reader) -> "Library":
        codes = [(number, language_of(text), reader.codes(text)) for number, text in enumerate(texts)]
        return cls(lambda: codes, texts.__getitem__)
