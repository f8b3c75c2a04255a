"""A document made ready for the search: its words, and which of them are left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from retold.alignment.reading import Reading, read_undisguised
from retold.checking.flags import Flags, flagged
from retold.checking.ignoring import IgnoredText
from retold.files.documents import Document
from retold.text.words import Words

CommonSpans: TypeAlias = Sequence[Iterable[tuple[str, int, int]]]
"""Common texts, each as its holders: a document's path, and the start and the end of the text there."""


@dataclass(frozen=True)
class Prepared:
    document: Document
    reading: Reading
    """Of the text with look-alike letters undone. Its offsets are the same."""
    ignored: Flags
    """For each word, whether an `--ignore` file has it."""
    common: Flags
    """For each word, whether it is in text that much of the batch has."""
    author: str | None = None

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def owner(self) -> str:
        """The same for an author's files, and for no others."""
        return self.path if self.author is None else f"\0{self.author}"

    @property
    def plain(self) -> str:
        return self.reading.text

    @property
    def words(self) -> Words:
        return self.reading.words

    def left_out(self, against_peer: bool) -> Flags:
        """The words that may match nothing.

        Common text is among them only against another document of the batch: what a given source has is put down
        to that source.
        """
        return self.ignored | self.common if against_peer else self.ignored


def prepare(document: Document, ignored: IgnoredText, author: str | None = None) -> Prepared:
    reading = read_undisguised(document.text)
    return Prepared(document, reading, ignored.flags(reading.words), flagged(reading.words, ()), author)


def with_common(batch: Sequence[Prepared], common: CommonSpans) -> list[Prepared]:
    """The same documents, with the words of these common texts flagged."""
    spans = defaultdict(list)
    for holders in common:
        for path, start, end in holders:
            spans[path].append((start, end))
    return [replace(each, common=flagged(each.words, spans[each.path])) for each in batch]
