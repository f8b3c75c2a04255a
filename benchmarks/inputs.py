"""Inputs of any size for the benchmarks, cut from a library of texts."""

import csv
import random
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

from retold.pan.annotations import TRUTH, write_annotation
from retold.pan.cases import Case, Span

_CONSONANTS = b"bcdgklmprv"
_PARAGRAPH = 150  # words


def paragraphs_of(words: Sequence[str]) -> list[str]:
    text = " ".join(words).encode("cp1252", "ignore").decode("cp1252").split()  # as the PDFs' font has
    return [" ".join(text[first : first + _PARAGRAPH]) for first in range(0, len(text), _PARAGRAPH)]


class Inputs:
    """Each method writes files below `folder`, and returns what a command is given."""

    def __init__(self, library: Sequence[str], folder: Path) -> None:
        self.library, self.folder, self._random = library, folder, random.Random(0)

    def texts(self) -> Iterator[str]:
        """The library, and then copies with some consonants exchanged, which count as other text."""
        yield from self.library
        for copy in count():
            table = bytes.maketrans(_CONSONANTS, bytes(random.Random(copy).sample(_CONSONANTS, 10)))
            yield from (text.encode().translate(table).decode() for text in self.library)

    def runs(self, size: int) -> Iterator[list[str]]:
        """Runs of words that do not overlap."""
        words = (word for text in self.texts() for word in text.split())
        while True:
            yield list(islice(words, size))

    def write(self, name: str, words: Sequence[str]) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(" ".join(words), "utf-8")
        return path

    def edited(self, words: list[str]) -> list[str]:
        """With every sixth word out of place."""
        edited = list(words)
        edited[::6] = self._random.sample(edited[::6], len(edited[::6]))
        return edited

    def sources(self, files: int) -> Path:
        for number, text in enumerate(islice(self.texts(), files)):
            self.write(f"sources{files}/{number}.txt", [text])
        return self.folder / f"sources{files}"

    def document(self, size: int) -> Path:
        """Words in reverse order match nothing, so it is new but for a passage in each 1,000 words."""
        words = next(self.runs(size))[::-1]
        for start in range(0, size, 1000):
            words[start : start + 200] = self.edited(self._random.choice(self.library).split()[300:500])
        return self.write(f"document{size}.txt", words)

    def books(self, size: int) -> list[Path]:
        """A text and a source, which share a passage in each 10,000 words."""
        text, source = islice(self.runs(size), 2)
        for start in range(0, size, 10_000):
            first = self._random.randrange(size - 150)
            text[start : start + 150] = self.edited(source[first : first + 150])
        return [self.write(f"text{size}.txt", text), self.write(f"source{size}.txt", source)]

    def versions(self, size: int, files: int = 2) -> list[Path]:
        chain = [next(self.runs(size))]
        while len(chain) < files:
            chain.append(self.edited(chain[-1]))
        return [self.write(f"versions{size}/{number}.txt", words) for number, words in enumerate(chain)]

    def pairs(self, rows: int) -> Path:
        """Of 300 words each."""
        with (path := self.folder / f"pairs{rows}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["original", "rewritten"])
            for words in islice(self.runs(300), rows):
                writer.writerow([" ".join(words), " ".join(self.edited(words))])
        return path

    def annotations(self, files: int) -> list[Path]:
        """The truth, and detections that are a little off."""
        folders = [self.folder / f"{side}{files}" for side in ("truth", "detections")]
        for shift, folder in enumerate(folders):
            folder.mkdir()
            for number in range(files):
                starts = range(30 * shift, 5000, 1000)
                cases = [Case(*(Span(f"{name}{number}", at, at + 500) for name in "ab")) for at in starts]
                write_annotation(folder / f"a{number}-b{number}.xml", f"a{number}", cases, TRUTH[0])
        return folders
