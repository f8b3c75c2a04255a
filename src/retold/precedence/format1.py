"""Direction models of format 1, which users may have trained. They judge as they did, and none is made any more.

Such a model has a linear model for each kind of rewriting, weighed by how far the pair resembles that kind, and a
general rule for other kinds. It presumes that one text was made from the other.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from retold.learning.linear import Numbers, log_mahalanobis, log_sigmoid, sigmoid
from retold.precedence.context import FITS, difference_in_fit
from retold.precedence.evidence import Signs, explain
from retold.precedence.judgement import Judgement, Model
from retold.precedence.language import Language
from retold.precedence.measures import MEASURES, Side, measure
from retold.precedence.obstacles import corresponding_stretch, obstacle
from retold.precedence.version import Bag, Version
from retold.precedence.wording import SLOTS, Lexicons, Packed, Vocabulary, patterns

_MEASURES = list(MEASURES)[: list(MEASURES).index("disorder") + 1]
_GENERAL = [
    _MEASURES.index(name)
    for name in (
        *("length", "surplus terms", "surplus stems", "repeats among unmatched terms"),
        *("repeats among new pairs", "new names", "new numbers", "disorder"),
    )
]
_LEAST_OVERLAP = 0.65
_INPUTS = 11


class Weights(NamedTuple):
    """Named as in the file. The first axis of the first five is the kind."""

    weights: Numbers
    """For the difference in each measure, and last in wording."""
    usual_texts: Numbers
    """The whitening of the measures' sums."""
    usual_changes: Numbers
    """The whitening of their differences."""
    usual_pairs: Numbers
    """The whitening of both together."""
    gates: Numbers
    """Two logistic regressions for the log odds that a pair is of the kind, and runs in a given direction."""
    general: Numbers
    """For the differences in the measures of the general rule."""
    caution: Numbers
    """The log weight of the general rule."""
    sharpness: Numbers
    """The inverse temperature of the final log odds."""
    context: Numbers


@dataclass(frozen=True)
class OldModel(Model):
    language: Language
    kinds: list[str]
    lexicons: Lexicons
    weights: Weights
    provenance: Mapping[str, Any]

    def read(self, text: str) -> Version:
        return Version(text, self.language, typography=True)

    def judge(
        self, versions: tuple[Version, Version], around: tuple[Bag, Bag] | None, names: tuple[str, str]
    ) -> Judgement | str:
        sides = self._prepare(*versions)
        if isinstance(sides, str):
            return sides
        measures, context = (
            measure(sides, _MEASURES),
            float(difference_in_fit(sides, around) @ self.weights.context),
        )
        support = self._support(sides, measures)
        first, second = np.logaddexp.reduce(support, axis=0)
        logit = float(self.weights.sharpness * (first - second)) + context
        original = int(logit < 0)
        leader, weights = int(support[:, original].argmax()), np.zeros(len(_MEASURES))
        if leader < len(self.kinds):
            kind, wording, weights = (
                self.kinds[leader],
                self.lexicons.wording[leader],
                self.weights.weights[leader, :-1],
            )
        else:
            kind, wording, weights[_GENERAL] = "", None, self.weights.general
        traits = list(zip(_MEASURES, measures[original] - measures[1 - original], weights, strict=True))
        return Judgement(
            float(sigmoid(logit)), explain(Signs(kind, wording, traits, context), sides, original, names)
        )

    def _prepare(self, first: Version, second: Version) -> tuple[Side, Side] | str:
        if reason := obstacle(first, second, _LEAST_OVERLAP):
            return reason
        if stretch := corresponding_stretch(first, second):
            first = self.read(stretch)
        elif stretch := corresponding_stretch(second, first):
            second = self.read(stretch)
        reason = obstacle(first, second, _LEAST_OVERLAP) if stretch else ""
        return reason or (Side(first, second, facts=True), Side(second, first, facts=True))

    def _support(self, sides: tuple[Side, Side], measures: Numbers) -> Numbers:
        """Log weights by kind, with the general rule last, and by supposed original."""
        fitted, count = self.weights, len(self.kinds)
        scores = self.lexicons.scores(Packed.of([patterns(side) for side in sides]))
        sums = np.tile(measures.sum(axis=0), (count, 1))
        changes = np.column_stack([np.tile(measures[0] - measures[1], (count, 1)), scores[0] - scores[1]])
        lean, general = (
            (changes * fitted.weights).sum(axis=1),
            (measures[0] - measures[1])[_GENERAL] @ fitted.general,
        )
        words = Vocabulary.of(sides[0].own, sides[1].own)
        familiarity = self.lexicons.familiarity(Packed.of([words.slots]), words.frequencies)[0]
        support = np.empty((count + 1, 2))
        for first, sign in enumerate((1, -1)):
            inputs = [
                log_mahalanobis(sums[:, None], fitted.usual_texts)[:, 0],
                familiarity,
                np.full(count, measures[:, 0].min()),
                scores[first],
                scores[1 - first],
                log_mahalanobis(sign * changes[:, None], fitted.usual_changes)[:, 0],
                log_mahalanobis(np.hstack([sign * changes, sums])[:, None], fitted.usual_pairs)[:, 0],
                log_sigmoid(sign * lean),
                np.tanh(sign * lean / 5),
                np.tanh(sign * changes[:, -1] / 4),
                np.ones(count),
            ]
            support[:-1, first] = np.logaddexp.reduce(np.einsum("ik,kgi->gk", np.array(inputs), fitted.gates))
            support[-1, first] = fitted.caution + log_sigmoid(sign * general)
        return support


def from_arrays(header: Mapping[str, Any], arrays: Mapping[str, Any]) -> OldModel:
    """Raises a `ValueError` or a `KeyError` if they are damaged."""
    kinds, size = [str(kind) for kind in header["kinds"]], len(_MEASURES)
    lexicons = Lexicons._make(arrays[name] for name in Lexicons._fields)
    weights = Weights._make(arrays[name] for name in Weights._fields)
    whitenings = [(columns + 1, columns) for columns in (size, size + 1, 2 * size + 1)]
    of_kinds = [(SLOTS,), (SLOTS,), (), (size + 1,), *whitenings, (2, _INPUTS)]
    shapes = [*((len(kinds), *shape) for shape in of_kinds), (len(_GENERAL),), (), (), (FITS,)]
    if [each.shape for each in (*lexicons, *weights)] != shapes:
        raise ValueError("its weights are damaged")
    return OldModel(Language.from_arrays(arrays), kinds, lexicons, weights, header["provenance"])
