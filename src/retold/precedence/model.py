"""The direction model: how the specialists and the general rule are weighed, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from retold.learning.linear import log_sigmoid
from retold.learning.weights import read_weights, write_weights
from retold.precedence.comparison import Comparison, Numbers
from retold.precedence.context import FITS
from retold.precedence.language import Language
from retold.precedence.measures import GENERAL
from retold.precedence.specialists import GATES, Specialists

KIND, FORMAT = "direction", 1
# A verdict needs this probability.
THRESHOLD = 0.9


class Weighing(NamedTuple):
    gates: Numbers
    """By specialist and gate: from its view of a pair, the log odds that it is of its kind and runs that way."""
    general: Numbers
    """For the differences in the `GENERAL` measures."""
    caution: Numbers
    """The log weight of the kinds that no specialist knows."""
    sharpness: Numbers
    context: Numbers

    def support(self, measures: Numbers, views: Numbers) -> Numbers:
        """Log weights by kind, with the unknown ones last, by pair and by supposed original."""
        general = (measures[:, 0] - measures[:, 1])[:, GENERAL] @ self.general
        unknown = self.caution + log_sigmoid(np.column_stack([general, -general]))
        known = np.logaddexp.reduce(np.einsum("kpov,kgv->gkpo", views, self.gates))
        return np.concatenate([known, unknown[None]])

    def logits(self, support: Numbers) -> Numbers:
        """For each pair, the log odds that its first version is the original, without context."""
        totals = np.logaddexp.reduce(support, axis=0)
        return self.sharpness * (totals[:, 0] - totals[:, 1])


class Opinion(NamedTuple):
    logits: Numbers
    """For each pair, the log odds from the texts alone that the first is the original."""
    context: Numbers
    """What their documents add to these."""
    support: Numbers


@dataclass(frozen=True)
class Model:
    language: Language
    kinds: Sequence[str]
    """What each specialist has seen, in words that follow “the changes resemble”."""
    specialists: Specialists
    weighing: Weighing
    provenance: Mapping[str, Any]

    def opinion(self, pairs: Sequence[Comparison]) -> Opinion:
        measures = np.array([pair.measures for pair in pairs])
        views = self.specialists.views(measures, self.specialists.lexical(pairs))
        support, fits = self.weighing.support(measures, views), np.array([pair.fits for pair in pairs])
        return Opinion(self.weighing.logits(support), fits @ self.weighing.context, support)

    def save(self, path: str | PathLike[str]) -> None:
        """The same model always gives the same bytes."""
        arrays = self.specialists._asdict() | self.weighing._asdict()
        arrays = {
            name: each.astype(np.float32) if each.dtype == float else each for name, each in arrays.items()
        }
        header = {"kinds": list(self.kinds), "provenance": self.provenance}
        write_weights(Path(path), KIND, FORMAT, header, arrays | self.language.arrays())


def load_model(path: Path) -> Model:
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        kinds = [str(kind) for kind in header["kinds"]]
        found = [arrays[name] for name in Specialists._fields + Weighing._fields]
        shapes = [
            *Specialists.shapes(len(kinds)),
            (len(kinds), *GATES.shape),
            (len(GENERAL),),
            (),
            (),
            (FITS,),
        ]
        if [each.shape for each in found] != shapes or not all(np.isfinite(each).all() for each in found):
            raise ValueError("its weights are damaged")
        found = [each.astype(float) if each.dtype == np.float32 else each for each in found]
        split = len(Specialists._fields)
        parts = Specialists(*found[:split]), Weighing(*found[split:])
        return Model(Language.from_arrays(arrays), kinds, *parts, header["provenance"])
