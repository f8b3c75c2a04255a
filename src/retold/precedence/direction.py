"""Which of two versions of a text is closer to the original, how surely, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

from retold.errors import RetoldError
from retold.learning.weights import resolve_model
from retold.precedence.context import surroundings
from retold.precedence.judgement import Model
from retold.precedence.model import THRESHOLD, load_model

SHIPPED = Path(__file__).with_name("model.npz")
MOST_CHARACTERS = 3_000_000

ModelOrFile: TypeAlias = Model | str | PathLike[str] | None

# No text is evidence enough for more than this, whatever a model's arithmetic says.
_MOST_PROBABLE = 0.999
COMMON_SOURCE = "both texts may draw on another text, or on the same topic, with neither made from the other"
UNFAMILIAR = "the changes are unlike any kind of rewriting that the model knows, so they could run either way"
_ORDINALS = ("the first text", "the second text")


@dataclass(frozen=True)
class Direction:
    """The judgement of two texts."""

    probability: float
    """That the first text is the original. `common_source` and `unfamiliar` count half for each text."""
    evidence: tuple[str, ...] = ()
    """What most favours the likelier original, in plain words."""
    obstacle: str = ""
    """Why the pair was not judged at all. The probability is then one half."""
    threshold: float = THRESHOLD
    """The probability that a verdict needs."""
    common_source: float = 0
    """The probability that neither came from the other: both draw on another text, or share only a topic."""
    unfamiliar: float = 0
    """The probability that the changes are of a kind that the model has not seen, which could run either way."""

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
        if self.obstacle:
            return self.obstacle
        # The commonest cause of doubt is the reason, if it is itself likely enough to stand in a verdict's way.
        cause, reason = max((self.common_source, COMMON_SOURCE), (self.unfamiliar, UNFAMILIAR))
        doubt = min(self.probability, 1 - self.probability)
        if cause >= max(doubt, 1 - THRESHOLD):
            return reason
        return f"the evidence is too weak: a verdict needs a probability of {self.threshold:g}"

    def at(self, threshold: float) -> "Direction":
        """The same judgement under another threshold."""
        return replace(self, threshold=threshold)


class Candidate:
    """A text that may be the original, read once with its document."""

    def __init__(self, name: str, text: str, document: str | None, model: Model) -> None:
        check_text(name, text)
        self.name, self.version = name, model.read(text)
        self.around = None if document is None else surroundings(self.version, document)

    @property
    def key(self) -> tuple[bytes, str, bytes]:
        """An order that depends on the texts alone, not on how they were given or laid out."""
        around = b"" if self.around is None else self.around.tokens.tobytes()
        return self.version.words.tokens.tobytes(), self.version.text, around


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
    is a lead, not proof: it says whose wording looks closer to the original, and not who wrote first.
    """
    loaded = resolve(model)
    one, other = candidates(_ORDINALS, (first, second), context, loaded)
    return judge(one, other, loaded).at(threshold)


def candidates(
    names: Sequence[str], texts: Sequence[str], context: Sequence[str] | None, model: Model
) -> list[Candidate]:
    """Check and read the texts. `context` is a document for each."""
    if context is not None and (isinstance(context, str) or len(context) != len(texts)):
        raise RetoldError(f"the context must be one document for each of the {len(texts)} texts")
    for name, document in zip(names, context or (), strict=False):
        check_text(f"the context of {name}", document)
    documents = [None] * len(texts) if context is None else context
    return [Candidate(*each, model) for each in zip(names, texts, documents, strict=True)]


def judge(first: Candidate, second: Candidate, model: Model) -> Direction:
    """The model always sees two texts in the same order, so that swapping them mirrors the answer exactly."""
    swapped = second.key < first.key
    one, other = (second, first) if swapped else (first, second)
    around = (one.around, other.around) if one.around and other.around else None
    found = model.judge((one.version, other.version), around, (one.name, other.name))
    if isinstance(found, str):
        return Direction(0.5, obstacle=found)
    # Both probabilities come from the larger one, as 1 - p is exact from one half up.
    larger = min(max(found.probability, 1 - found.probability), _MOST_PROBABLE)
    probability = larger if (found.probability < 0.5) == swapped else 1 - larger
    return Direction(
        probability, found.evidence, common_source=found.common_source, unfamiliar=found.unfamiliar
    )


def check_text(name: str, text: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a string, not {type(text).__name__}")
    if len(text) > MOST_CHARACTERS:
        raise RetoldError(f"{name}: longer than the limit of {MOST_CHARACTERS:,} characters")


def resolve(model: ModelOrFile) -> Model:
    """A loaded model as it is, the one in a file, or for None the package's own."""
    return resolve_model(model, Model, load_model, SHIPPED)  # type: ignore[type-abstract]
