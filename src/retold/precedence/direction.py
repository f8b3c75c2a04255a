"""Two versions of a text in; which is the original, how surely, and why, out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

from retold.errors import RetoldError
from retold.learning.linear import sigmoid
from retold.learning.weights import resolve_model
from retold.precedence.comparison import compare, prepare
from retold.precedence.context import surroundings
from retold.precedence.evidence import explain
from retold.precedence.model import THRESHOLD, Model, load_model
from retold.precedence.version import Version

SHIPPED = Path(__file__).with_name("model.npz")
MOST_CHARACTERS = 3_000_000

ModelOrFile: TypeAlias = Model | str | PathLike[str] | None

# No text is evidence enough for more than this, whatever a model's arithmetic says.
_SUREST = 0.999
_ORDINALS = ("the first text", "the second text")


@dataclass(frozen=True)
class Direction:
    probability: float
    """That the first text is the original, given that one was rewritten from the other."""
    evidence: tuple[str, ...] = ()
    """What most favours the likelier original, in plain words."""
    obstacle: str = ""
    """Why the pair was not judged at all. The probability is then one half."""
    threshold: float = THRESHOLD

    def __post_init__(self) -> None:
        if not 0.5 < self.threshold <= 1:
            raise RetoldError(f"the threshold must be above 0.5 and at most 1, not {self.threshold}")

    @property
    def verdict(self) -> Literal["first", "second", "undecided"]:
        """Which is the original."""
        if self.probability >= self.threshold:
            return "first"
        return "second" if 1 - self.probability >= self.threshold else "undecided"

    @property
    def reason(self) -> str:
        """Why it is undecided, if it is."""
        if self.verdict != "undecided":
            return ""
        return (
            self.obstacle or f"the evidence is too weak: a verdict needs a probability of {self.threshold:g}"
        )

    def at(self, threshold: float) -> "Direction":
        """The same judgement under another threshold."""
        return replace(self, threshold=threshold)


class Candidate:
    """A text that may be the original, read once with its document."""

    def __init__(self, name: str, text: str, document: str | None, model: Model) -> None:
        check_text(name, text)
        self.name, self.version = name, Version(text, model.language)
        self.around = None if document is None else surroundings(self.version, document)

    @property
    def key(self) -> tuple[str, bytes]:
        """An order that depends on the texts alone, not on how they were given."""
        return self.version.text, b"" if self.around is None else self.around.tokens.tobytes()


def direction(
    first: str,
    second: str,
    *,
    context: Sequence[str] | None = None,
    threshold: float = THRESHOLD,
    model: ModelOrFile = None,
) -> Direction:
    """Which of two versions of an English text is the original. Swapping them mirrors the answer exactly.

    `context` is the two documents that the texts come from, with or without the texts themselves. A verdict
    is a lead, not proof: it presumes that one text was made from the other.
    """
    loaded = resolve(model)
    one, other = candidates(_ORDINALS, (first, second), context, loaded)
    return judge(one, other, loaded).at(threshold)


def candidates(
    names: Sequence[str], texts: Sequence[str], context: Sequence[str] | None, model: Model
) -> list[Candidate]:
    if context is not None and (isinstance(context, str) or len(context) != len(texts)):
        raise RetoldError(f"the context must be one document for each of the {len(texts)} texts")
    for name, document in zip(names, context or (), strict=False):
        check_text(f"the context of {name}", document)
    documents = [None] * len(texts) if context is None else context
    return [Candidate(*each, model) for each in zip(names, texts, documents, strict=True)]


def judge(first: Candidate, second: Candidate, model: Model) -> Direction:
    swapped = second.key < first.key
    one, other = (second, first) if swapped else (first, second)
    sides = prepare(one.version, other.version, model.language)
    if isinstance(sides, str):
        return Direction(0.5, obstacle=sides)
    pair = compare(sides, (one.around, other.around) if one.around and other.around else None)
    opinion = model.opinion([pair])
    logit = float(opinion.logits[0] + opinion.context[0])
    # Only the larger probability is computed, as 1 - p is exact from one half up.
    surety, original = min(float(sigmoid(abs(logit))), _SUREST), int(logit < 0)
    evidence = explain(model, sides, pair, opinion, original, (one.name, other.name))
    return Direction(surety if original == swapped else 1 - surety, evidence)


def check_text(name: str, text: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a string, not {type(text).__name__}")
    if len(text) > MOST_CHARACTERS:
        raise RetoldError(f"{name}: longer than the limit of {MOST_CHARACTERS:,} characters")


def resolve(model: ModelOrFile) -> Model:
    return resolve_model(model, Model, load_model, SHIPPED)
