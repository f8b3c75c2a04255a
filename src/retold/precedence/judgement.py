"""What a direction model of any format offers."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from retold.precedence.language import Language
from retold.precedence.version import Bag, Version


class Judgement(NamedTuple):
    probability: float
    """That the first text is the original."""
    evidence: tuple[str, ...]
    common_source: float = 0
    unfamiliar: float = 0


class Model(ABC):
    language: Language

    @abstractmethod
    def read(self, text: str) -> Version:
        """A text as this model compares it."""

    @abstractmethod
    def judge(
        self, versions: tuple[Version, Version], around: tuple[Bag, Bag] | None, names: tuple[str, str]
    ) -> Judgement | str:
        """The judgement of two texts, or why they cannot be compared.

        `around` holds the words of their documents, and `names` is what the evidence calls them.
        """
