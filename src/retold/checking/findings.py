"""What a check found. Offsets index a document's `text`, and ends are exclusive."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from retold.precedence.direction import Direction
from retold.search.wording import Wording

Kind = Literal["ignored", "references", "quotation", "boilerplate"]

DISCOUNTED: tuple[Kind, ...] = ("ignored", "references", "quotation")
"""The kinds of stretch that the headline share leaves out."""


@dataclass(frozen=True)
class Stretch:
    """A part of a passage that is not plain unmarked reuse. Those of one passage do not overlap."""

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
    wording: Wording
    score: float
    """The strength of the evidence, from 0 to 1. It is not a probability of misconduct."""
    marks: tuple[Stretch, ...] = ()
    also_in: tuple[str, ...] = ()
    """Other sources that have the same text, or part of it, and add nothing to it."""


@dataclass(frozen=True)
class Checked:
    """One document. Each word that lies in any passage is counted once, under one heading."""

    path: str
    text: str
    words: int
    reused_words: int
    """In passages, and outside all discounted stretches. Boilerplate is among them."""
    marked_words: Mapping[Kind, int]
    passages: tuple[Match, ...]
    """By start."""
    disguises: tuple[tuple[int, int], ...] = ()
    """Words with look-alike letters or invisible characters."""

    @property
    def reused_share(self) -> float:
        return self.reused_words / self.words


@dataclass(frozen=True)
class NotChecked:
    path: str
    cause: str
    """Without the path."""
    role: Literal["document", "source"] = "document"


@dataclass(frozen=True)
class Link:
    """A document and a source, or two documents, that share passages. `first` is always a document."""

    first: str
    second: str
    words: int
    """Of the first, in passages that it shares with the second."""
    direction: Direction
    """Which of the two holds the original of the shared passages."""


@dataclass(frozen=True)
class Findings:
    documents: tuple[Checked, ...]
    not_checked: tuple[NotChecked, ...]
    links: tuple[Link, ...]
    """One for each pair."""
    groups: tuple[tuple[str, ...], ...]
    """When documents are compared with each other: those that reuse links, directly or not. Largest first."""
    sources: int | None
    """How many sources were searched, or None if the documents were compared with each other."""
