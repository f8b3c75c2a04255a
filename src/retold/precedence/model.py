"""The direction model: from a comparison of two texts to the probability of each hypothesis; and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from retold.learning.linear import Numbers
from retold.learning.weights import read_weights, write_weights
from retold.precedence import format1
from retold.precedence.classifier import Classifier, softmax
from retold.precedence.comparison import STYLE, USED, Comparison, Scored, compare, prepare
from retold.precedence.context import FITS
from retold.precedence.evidence import Signs, explain
from retold.precedence.judgement import Judgement
from retold.precedence.judgement import Model as Model
from retold.precedence.language import Language
from retold.precedence.novelty import Novelty
from retold.precedence.obstacles import ONE_SIDED, only_adds
from retold.precedence.version import Bag, Version
from retold.precedence.wording import SLOTS, Lexicons, Vocabulary

KIND, FORMAT = "direction", 2
# A verdict needs this probability.
THRESHOLD = 0.9


class Kind(NamedTuple):
    """A kind of rewriting that a model knows."""

    phrase: str
    """Words that follow “the changes resemble”."""
    family: int
    """Which of the model's lexicons is its own."""


class Opinion(NamedTuple):
    """Probabilities for many pairs. For each pair, the first three arrays sum to 1."""

    rewrites: Numbers
    """By pair, supposed original and kind: that the other text is a rewrite of that kind."""
    common_source: Numbers
    """That neither came from the other."""
    unfamiliar: Numbers
    """That the pair is unlike any that the model has seen."""
    context: Numbers
    """What the texts' documents added to the log odds of the first direction."""

    @property
    def probabilities(self) -> Numbers:
        """That the first text is the original. What favours neither text counts half for each."""
        first, second = self.rewrites.sum(axis=2).T
        return np.add(0.5, (first - second) / 2)


@dataclass(frozen=True)
class CurrentModel(Model):
    """A model of the present format, as training makes it."""

    language: Language
    kinds: Sequence[Kind]
    others: Sequence[str]
    """The classifier's classes after those of the kinds: ways in which neither text comes from the other."""
    lexicons: Lexicons
    classifier: Classifier
    novelty: Novelty
    traits: Numbers
    """By kind and measure of style: how much the original usually has more of it. Only the evidence uses these."""
    context: Numbers
    """Weights for a comparison's `fits`."""
    provenance: Mapping[str, Any]

    def read(self, text: str) -> Version:
        return Version(text, self.language)

    def judge(
        self, versions: tuple[Version, Version], around: tuple[Bag, Bag] | None, names: tuple[str, str]
    ) -> Judgement | str:
        sides = prepare(*versions, self.language)
        if isinstance(sides, str):
            return sides
        # Setting aside what does not correspond can cut shared words too, and so make a mere addition look two-sided.
        if only_adds(*versions):
            return ONE_SIDED
        pair = compare(sides, around)
        opinion = self.opinion([pair])
        probability, common, unfamiliar = (
            float(each[0]) for each in (opinion.probabilities, opinion.common_source, opinion.unfamiliar)
        )
        original = int(probability < 0.5)
        support = opinion.rewrites[0, original]
        if support.sum() < max(common, unfamiliar):
            return Judgement(probability, (), common, unfamiliar)
        kind = int(support.argmax())
        phrase, family = self.kinds[kind]
        changes = pair.measures[original, STYLE] - pair.measures[1 - original, STYLE]
        traits = list(zip(np.array(USED)[STYLE], changes, self.traits[kind], strict=True))
        signs = Signs(phrase, self.lexicons.wording[family], traits, float(opinion.context[0]))
        return Judgement(probability, explain(signs, sides, original, names), common, unfamiliar)

    def opinion(self, pairs: Sequence[Comparison], with_context: bool = True) -> Opinion:
        scored, count = Scored.of(pairs, self.lexicons), len(self.kinds)
        context = np.array([pair.fits for pair in pairs]) @ self.context * with_context
        logits = self.classifier.logits(scored.evidence())
        logits[..., :count] += np.outer(context, [0.5, -0.5])[..., None]
        rewrites, others = np.split(softmax(logits), [count], axis=2)
        known = rewrites * self.novelty.membership(scored, np.array([kind.family for kind in self.kinds]))
        return Opinion(known, others.sum(axis=(1, 2)), (rewrites - known).sum(axis=(1, 2)), context)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model's file. The same model always gives the same bytes."""
        arrays = self.lexicons._asdict() | self.classifier._asdict() | self.novelty._asdict()
        arrays |= {"traits": self.traits, "context": self.context}
        arrays = {
            name: each.astype(np.float32) if each.dtype == float else each for name, each in arrays.items()
        }
        header = {"kinds": self.kinds, "others": self.others, "measures": USED, "provenance": self.provenance}
        write_weights(Path(path), KIND, FORMAT, header, arrays | self.language.arrays())


def load_model(path: Path) -> Model:
    """The model in a file of this format or of format 1."""
    with read_weights(path, KIND, FORMAT, older=(1,)) as (header, stored):
        arrays = {
            name: each.astype(float) if each.dtype == np.float32 else each for name, each in stored.items()
        }
        if not all(np.isfinite(each).all() for each in arrays.values() if each.dtype == float):
            raise ValueError("its weights are damaged")
        if header["format"] == 1:
            return format1.from_arrays(header, arrays)
        model = CurrentModel(
            Language.from_arrays(arrays),
            [Kind(str(phrase), int(family)) for phrase, family in header["kinds"]],
            header["others"],
            Lexicons._make(arrays[name] for name in Lexicons._fields),
            Classifier._make(arrays[name] for name in Classifier._fields),
            Novelty._make(arrays[name] for name in Novelty._fields),
            arrays["traits"],
            arrays["context"],
            header["provenance"],
        )
        _check_shapes(model, header["measures"])
        return model


def _check_shapes(model: CurrentModel, measures: Sequence[str]) -> None:
    """Raise a `ValueError` unless the model's arrays fit together, as judging an empty pair shows."""
    if {model.lexicons.wording.shape, model.lexicons.vocabulary.shape} != {
        (len(model.lexicons.sizes), SLOTS)
    }:
        raise ValueError("its lexicons are damaged")
    last = np.array([SLOTS - 1], np.int32)
    pair = Comparison(
        np.zeros((2, len(USED))),
        (last, last, last),
        Vocabulary(last, np.ones(1, np.float32)),
        1,
        np.zeros(FITS),
    )
    if tuple(measures) != USED or model.traits.shape != (len(model.kinds), STYLE.sum()):
        raise ValueError("its measures are damaged")
    try:
        model.opinion([pair])
    except IndexError as error:
        raise ValueError("its weights are damaged") from error
