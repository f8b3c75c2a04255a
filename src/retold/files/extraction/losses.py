"""What a reader could not read or left out, gathered into a few warnings for a teacher."""

import textwrap
from collections import Counter, defaultdict
from itertools import groupby

from retold.files.extraction.marks import GAP, unmarked

SCANNED = "A scanned page or a picture of a whole page was not read"
PICTURE = "A picture that may hold text was not read"
GARBLED = "Text in a garbled font could not be read"
RECOGNISED = "Text was read from a picture by OCR, which may misread or miss words"
LONG_ASIDE = 50
"""From this many words, text that is left out by rule, such as a page's header, is pointed out."""

_ADVICE = {
    SCANNED: "Check again with --ocr, or ask for the original.",
    PICTURE: "Look at it, or check again with --ocr.",
    GARBLED: "Check again with --ocr, or ask for the original.",
}
_PLACES_NAMED = 3
_EXCERPT = 80

Place = int | str
"""The number of a page or slide, a phrase such as "after “these words”", or "" if it is not known."""


class Losses:
    def __init__(self, ocr: bool = False) -> None:
        self.ocr = ocr
        """Whether pictures of text are to be read, instead of being named."""
        self.unit = "page"
        self.pictures = self.recognised = 0
        """How many pictures have been looked at, and how many given to OCR."""
        self._places: dict[str, dict[Place, None]] = defaultdict(dict)
        self._unseen: dict[str, list[str]] = defaultdict(list)
        self._asides = Counter[str]()
        self._others: dict[str, None] = {}

    def warn(self, sentence: str) -> None:
        self._others[sentence] = None

    def at(self, place: Place, what: str) -> None:
        """`what` is a sentence without its place and its full stop."""
        self._places[what][place] = None

    def unseen(self, place: Place, concealment: str, text: str) -> None:
        """Record text that was left out because a reader of the page cannot see it."""
        if text.strip():
            self._unseen[concealment].append(text)
            self.at(place, concealment)

    def aside(self, name: str, text: str) -> None:
        """Record text that is no part of the body. `name` completes "Text in …"."""
        self._asides[name] += len(text.split())

    def unseen_words(self, concealment: str) -> int:
        return sum(len(piece.split()) for piece in self._unseen.get(concealment, ()))

    def forget(self) -> None:
        """Start afresh, to read the file again."""
        for record in self._places, self._unseen, self._asides:
            record.clear()

    def warnings(self) -> tuple[str, ...]:
        asides = [
            f"Text in {name} was left out ({count:,} words)."
            for name, count in self._asides.items()
            if count >= LONG_ASIDE
        ]
        return (*map(self._sentence, self._places), *asides, *self._others)

    def _sentence(self, what: str) -> str:
        where = self._where(list(self._places[what]))
        if what in self._unseen:
            count, start = self.unseen_words(what), " ".join(self._unseen[what][:_EXCERPT])
            amount = f"{count:,} words" if count > 1 else "1 word"
            return f"{what} was left out{where}: {amount}, “{_start_of(start)}”."
        advice = "" if self.ocr else _ADVICE.get(what, "")
        return f"{what}{where}. {advice}".strip()

    def _where(self, places: list[Place]) -> str:
        numbers = sorted(place for place in places if isinstance(place, int))
        phrases = [place for place in places if isinstance(place, str) and place]
        if len(phrases) > _PLACES_NAMED:
            phrases[_PLACES_NAMED - 1 :] = [f"and in {len(phrases) - _PLACES_NAMED + 1:,} more places"]
        if numbers:
            phrases.insert(0, f"{self.unit}{'s' * (len(numbers) > 1)} {_ranges(numbers)}")
        return f" ({'; '.join(phrases)})" if phrases else ""


def after(text: str) -> str:
    """A place in a format without pages, by the last words before it."""
    last = " ".join(unmarked(text[-_EXCERPT:].replace(GAP, " ")).split()[-5:])
    return f"after “{last}”" if last else "at the start"


def _start_of(text: str) -> str:
    text = " ".join(text[: 4 * _EXCERPT].split())
    return text if len(text) <= _EXCERPT else textwrap.wrap(text, _EXCERPT)[0] + "…"


def _ranges(numbers: list[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
