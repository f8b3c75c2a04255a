"""What the matcher by meaning has learnt, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from retold.learning.network import Network, network_arrays, read_networks
from retold.learning.weights import read_weights, resolve_model, write_weights
from retold.meaning import evidence, extent, leads

KIND, FORMAT = "meaning", 1
SHIPPED = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class Model:
    filter: Network
    """Whether a window's place in a source is worth a look at its sentences."""
    screen: Network
    """Whether the chain that their static vectors make is worth encoding."""
    judge: Network
    """Whether a chain of sentences is reuse."""
    translation_judge: Network
    """The same, for a chain between two languages."""
    tagger: Network
    """Whether a sentence belongs to a chain's passage."""
    provenance: Mapping[str, Any]

    def save(self, path: Path) -> None:
        arrays = network_arrays((self.filter, self.screen, self.judge, self.translation_judge, self.tagger))
        write_weights(path, KIND, FORMAT, {"provenance": self.provenance}, arrays)


ModelOrFile: TypeAlias = Model | str | PathLike[str] | None


def load_model(path: Path) -> Model:
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        features = (
            leads.FEATURES,
            evidence.FEATURES,
            evidence.FEATURES,
            evidence.ANY_LANGUAGE,
            extent.FEATURES,
        )
        filter_, screen, judge, translation_judge, tagger = read_networks(arrays, features)
        return Model(filter_, screen, judge, translation_judge, tagger, header["provenance"])


def resolve(model: ModelOrFile) -> Model:
    """None stands for the package's own."""
    return resolve_model(model, Model, load_model, SHIPPED)
