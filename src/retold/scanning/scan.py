"""Scanning one text for passages that do not fit it: the entry point and its result."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from retold.errors import RetoldError
from retold.learning.weights import resolve_model
from retold.scanning.marking import Mark, Scores, characters, is_threshold
from retold.scanning.model import Model, load_model
from retold.scanning.prose import why_not_judged
from retold.scanning.tokens import tokenise
from retold.text.citations import Credits, citations
from retold.text.quotations import quotations, within_limits
from retold.text.references import reference_list
from retold.text.spans import Span

SHIPPED = Path(__file__).with_name("model.npz")
MOST_CHARACTERS = 5_000_000
TOO_LONG = f"too long: the limit is {MOST_CHARACTERS:,} characters; scan it in parts"


@dataclass(frozen=True, eq=False, repr=False)
class Scan:
    """The result of scanning a text. A mark is a lead, not proof; and the lack of one clears nobody."""

    length: int
    threshold: float
    not_judged: str | None = None
    """Why the text could not be judged, if it could not. It then has no passages, which says nothing of it."""
    _scores: Scores | None = None

    def __post_init__(self) -> None:
        if not is_threshold(self.threshold):
            raise RetoldError(f"the threshold must lie between 0 and 1, not {self.threshold}")

    def __repr__(self) -> str:
        return (
            f"Scan(not_judged={self.not_judged!r})" if self.not_judged else f"Scan(passages={self.passages})"
        )

    @cached_property
    def passages(self) -> list[Mark]:
        """In order and without overlap."""
        return self._scores.marks(self.threshold) if self._scores else []

    @property
    def flagged_share(self) -> float:
        """The share of the text's characters that lie in the passages."""
        return characters(self.passages) / max(1, self.length)

    def at(self, threshold: float) -> "Scan":
        """The same scan at another threshold, with nothing computed again."""
        return Scan(self.length, threshold, self.not_judged, self._scores)


def scan(
    text: str, *, threshold: float | None = None, model: Model | str | os.PathLike[str] | None = None
) -> Scan:
    """Mark the passages that look rewritten, or foreign to the rest of `text`. Offsets index it as given.

    The default `threshold` is the model's, which keeps false marks rare. A lower one marks more.
    `model` is a trained model or its file. Look-alike letters and invisible characters make no difference.
    A quotation that cites its source is not marked.
    """
    if len(text) > MOST_CHARACTERS:
        raise RetoldError(TOO_LONG)
    model, tokens = resolve(model), tokenise(text)
    reason = why_not_judged(tokens)
    scores = None if reason else model.scores(tokens).without(_cited_quotations(text))
    return Scan(len(text), model.threshold if threshold is None else threshold, reason, scores)


def _cited_quotations(text: str) -> list[Span]:
    """Those that a check would not count either."""
    references = reference_list(text)
    credits = Credits(text, citations(text, references))
    cited = [span for span in quotations(text, references) if credits.cites_quotation(span)]
    return within_limits(text, cited, references)


def resolve(model: Model | str | os.PathLike[str] | None = None) -> Model:
    """The scanner's model: the one given, the one in a file, or by default the package's."""
    return resolve_model(model, Model, load_model, SHIPPED)
