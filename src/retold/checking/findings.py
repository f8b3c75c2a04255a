"""What a check found. Offsets index a document's `text`, and ends are exclusive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from retold.precedence.direction import Direction
from retold.search.wording import Wording

Kind = Literal["ignored", "common", "unmatched", "references", "quotation", "boilerplate"]
"""Why words are marked. The first that applies to a word wins.

`unmatched` words lie inside a passage but are the writer's own: the source has no counterpart to them.
"""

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


@dataclass(frozen=True)
class Checked:
    """One document. A word counts once, however many passages hold it."""

    path: str
    text: str
    words: int
    """Without ignored and common text."""
    reused_words: int
    """Matched, and neither in a quotation nor in the reference list. Boilerplate is among them."""
    marked_words: Mapping[Kind, int]
    """All the ignored and common words; and the matched words in quotations, references and boilerplate."""
    passages: tuple[Match, ...]
    """By start."""
    disguises: tuple[tuple[int, int], ...] = ()
    """Words with look-alike letters or invisible characters."""
    left_out: tuple[Stretch, ...] = ()
    """The ignored and the common text, inside passages or not."""
    alternatives: tuple[Match, ...] = ()
    """The passages of the sources in `also_in`, strongest first. They stand in when a reader leaves a source out."""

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
class Findings:
    """All that a check found. Every output is written from this alone."""

    documents: tuple[Checked, ...]
    not_checked: tuple[NotChecked, ...]
    links: tuple[Link, ...]
    """One for each pair."""
    groups: tuple[tuple[str, ...], ...]
    """When documents are compared with each other: those joined by much shared text, directly or not. Largest first."""
    sources: int | None
    """How many sources were searched, or None if the documents were compared with each other."""
    common: tuple[CommonText, ...] = ()
    source_texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By path, the whole text of each source that has a passage and is not one of the documents."""
