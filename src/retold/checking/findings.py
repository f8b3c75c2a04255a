"""What a check found. Offsets index a document's `text`, and ends are exclusive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from retold.precedence.direction import Direction
from retold.search.wording import Wording as ByWords

ByMeaning = Literal["paraphrased", "translated"]
Wording = ByWords | ByMeaning
"""How a passage follows its source. One found by meaning is translated if its sides are in different languages."""
Kind = Literal["ignored", "common", "unmatched", "references", "quotation", "quoted", "cited", "boilerplate"]
"""Why words are marked. The first that applies to a word wins.

`unmatched` words lie inside a passage but are the writer's own: the source has no counterpart to them.
A `quotation` is both quoted and cited. `quoted` words lack the citation, and `cited` words the quotation marks.
"""
Credit = Literal["neither", "cited", "quoted", "both"]
"""How a writer has credited matched words: not at all, by a citation only, by quoting only, or by both."""

LEFT_OUT: tuple[Kind, ...] = ("ignored", "common")
"""These count on neither side of the share, wherever they are in the document."""
NOT_MATCHED: tuple[Kind, ...] = (*LEFT_OUT, "unmatched")
"""These may lie between a passage's start and end, but are not among its words."""
DISCOUNTED: tuple[Kind, ...] = ("references", "quotation")
"""These are matched, and are among the document's words, but are not counted as reused."""


@dataclass(frozen=True)
class Stretch:
    """A run of marked words. Those of one passage do not overlap."""

    kind: Kind
    start: int
    end: int


@dataclass(frozen=True)
class Match:
    """A passage that a document shares with a source. Passages from different sources may overlap."""

    start: int
    end: int
    source: str
    """The source's path."""
    source_start: int
    source_end: int
    source_text: str
    """The source's side of the passage."""
    words: int
    """Those with a counterpart in the source, without ignored and common text."""
    wording: Wording
    score: float
    """The strength of the evidence, from 0 to 1. It is not a probability of misconduct."""
    marks: tuple[Stretch, ...] = ()
    also_in: tuple[str, ...] = ()
    """Other sources that have the same text, or part of it, and add next to nothing to it."""
    id: str = ""
    """The same in every check that finds this passage between these two files, wherever it is run."""
    credit: Credit = "neither"
    """The group that holds most of its words. `marks` give each word's."""
    page: int | None = None
    """The page or slide on which it starts, from 1, if the document's format has pages."""
    source_page: int | None = None
    sentences: tuple[tuple[int, int, int, int], ...] = ()
    """Only if it was found by meaning: the start, end, source start and source end of each pair of sentences."""
    language: str | None = None
    """Only if it was found by meaning: the ISO 639-1 code of its language, if that could be told."""
    source_language: str | None = None


@dataclass(frozen=True)
class Checked:
    """One document. A word counts once, however many passages hold it."""

    path: str
    text: str
    words: int
    """Without ignored and common text."""
    reused_words: int
    """Matched, and neither in a cited quotation nor in the reference list."""
    marked_words: Mapping[Kind, int]
    """All the ignored and common words; and the matched words of each other kind."""
    passages: tuple[Match, ...]
    """By start."""
    disguises: tuple[tuple[int, int], ...] = ()
    """Words with look-alike letters or invisible characters."""
    left_out: tuple[Stretch, ...] = ()
    """The ignored and the common text, inside passages or not."""
    alternatives: tuple[Match, ...] = ()
    """The passages of the sources in `also_in`, strongest first. They stand in when a reader leaves a source out."""
    author: str | None = None
    """From a download's names, or from the document's folder. An author's own files never match each other."""
    warnings: tuple[str, ...] = ()
    """What of the file was not read, or was left out. The share says nothing about that part."""
    language: str | None = None
    """The ISO 639-1 code of its main language, if that could be told."""

    @property
    def credit_words(self) -> dict[Credit, int]:
        """The matched words outside the reference list, by group. All but `both` are the reused words."""
        cited, quoted, both = (self.marked_words.get(kind, 0) for kind in ("cited", "quoted", "quotation"))
        return {"neither": self.reused_words - cited - quoted, "cited": cited, "quoted": quoted, "both": both}

    @property
    def all_words(self) -> int:
        return self.words + sum(self.marked_words.get(kind, 0) for kind in LEFT_OUT)

    @property
    def reused_share(self) -> float:
        return self.reused_words / self.words if self.words else 0.0


@dataclass(frozen=True)
class NotChecked:
    path: str
    cause: str
    """Without the path."""
    role: Literal["document", "source"] = "document"
    author: str | None = None


@dataclass(frozen=True)
class NotCompared:
    """The documents in one language, and the files in others, from which they could have translated unnoticed."""

    language: str
    documents: tuple[str, ...]
    sources: Mapping[str, int]
    """By language, how many."""
    other_documents: Mapping[str, int]
    """Likewise, if the documents were compared with each other."""


@dataclass(frozen=True)
class Link:
    """A pair: a document and a source, or two documents, that share counted text. `first` is always a document."""

    first: str
    second: str
    words: int
    """The matched words of the side that has fewer, each counted once."""
    direction: Direction
    """Whose wording looks closer to the original."""


@dataclass(frozen=True)
class Holder:
    """Where one document has a common text."""

    path: str
    start: int
    end: int


@dataclass(frozen=True)
class CommonText:
    """Text that much of a batch has, such as a prompt, a declaration or a licence."""

    text: str
    """As a typical holder has it."""
    holders: tuple[Holder, ...]

    @property
    def paths(self) -> tuple[str, ...]:
        """The documents that have it, each once."""
        return tuple(dict.fromkeys(each.path for each in self.holders))


@dataclass(frozen=True)
class Decision:
    """A reviewer's dismissal of a passage, a source or a pair."""

    kind: Literal["passage", "source", "pair"]
    ids: tuple[str, ...]
    """Of a passage and its other matches, of the source, or of the pair's two files."""
    about: str = ""
    """What was dismissed, in words. Only the ids decide what it applies to."""
    note: str = ""
    date: str = ""


@dataclass(frozen=True)
class Findings:
    """All that a check found. Every output is written from this alone."""

    documents: tuple[Checked, ...]
    not_checked: tuple[NotChecked, ...]
    links: tuple[Link, ...]
    """One for each pair."""
    groups: tuple[tuple[str, ...], ...]
    """When documents are compared with each other: those joined by much shared text, directly or not. Largest first."""
    sources: int | None
    """How many sources were searched, those in indexes included, or None if none was given."""
    common: tuple[CommonText, ...] = ()
    source_texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By path, the whole text of each source that has a passage and is not one of the documents."""
    source_warnings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By path, the warnings of each source that was read only in part, whether or not it has a passage."""
    as_class: bool = False
    """Whether the documents were compared with each other besides the sources."""
    decisions: tuple[Decision, ...] = ()
    """The dismissals that the documents, links and groups follow."""
    before: "Findings | None" = field(default=None, repr=False)
    """The findings without those decisions, if there are any."""
    by_meaning: bool = False
    """Whether passages were searched for by meaning too."""
    not_compared: tuple[NotCompared, ...] = ()
    changed_sources: Mapping[str, str] = field(default_factory=dict)
    """By path, how a source differs from its stored index: "changed", "missing", "new" or "moved to PATH"."""

    @property
    def each_other(self) -> bool:
        """Whether the documents were compared with each other, as they always are if no source is given."""
        return self.as_class or self.sources is None
