"""A case of reuse: a span of one document, and the span of its source."""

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
