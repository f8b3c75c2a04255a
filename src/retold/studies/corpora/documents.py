"""A document of a corpus."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    name: str
    role: str
    """`source` or `suspicious`."""
    text: str
    language: str = "en"
