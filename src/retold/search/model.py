"""What the search has learnt, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from retold.alignment.lexicon import Lexicon
from retold.learning.network import Network, network_arrays, read_networks
from retold.learning.weights import read_weights, resolve_model, write_weights
from retold.search import evidence, windows

KIND, FORMAT = "search", 1
SHIPPED = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    tagger: Network
    """Whether a word has a counterpart in the excerpt of a source."""
    judge: Network
    """Whether a proposed passage is reuse."""
    provenance: Mapping[str, Any]

    def save(self, path: Path) -> None:
        arrays = self.lexicon.arrays() | network_arrays((self.tagger, self.judge))
        write_weights(path, KIND, FORMAT, {"provenance": self.provenance}, arrays)


ModelOrFile: TypeAlias = Model | str | PathLike[str] | None


def load_model(path: Path) -> Model:
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        tagger, judge = read_networks(arrays, (windows.FEATURES, evidence.FEATURES))
        return Model(Lexicon.from_arrays(arrays), tagger, judge, header["provenance"])


def resolve(model: ModelOrFile) -> Model:
    """None stands for the package's own."""
    return resolve_model(model, Model, load_model, SHIPPED)
