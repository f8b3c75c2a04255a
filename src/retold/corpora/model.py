"""What every corpus is read into."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    """Characters `start` to `end` (exclusive) of the document with this file name."""

    document: str
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start


@dataclass(frozen=True)
class Case:
    """A reused passage, true or detected. Cases of intrinsic corpora have no source."""

    passage: Span
    source: Span | None = None
    kind: str = ""
    """How it was obfuscated, in the corpus's own word: none, low, high, simulated, translated…"""
    writer: str = ""


@dataclass(frozen=True)
class Document:
    name: str
    role: str
    """`source` or `suspicious`."""
    text: str
    language: str = "en"
