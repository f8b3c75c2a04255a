"""The trained model that aligns two texts by meaning, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from retold.alignment.lexicon import Lexicon
from retold.learning.network import Network, network_arrays, read_networks
from retold.learning.weights import read_weights, resolve_model, write_weights
from retold.meaning.pair import candidates, links

KIND, FORMAT = "alignment by meaning", 1
SHIPPED = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    linker: Network
    """Says how likely two sentences are to be counterparts."""
    context_linker: Network
    """Says it again, knowing what `linker` said of the sentences around them."""
    judge: Network
    """Gives a candidate passage its score."""
    provenance: Mapping[str, Any]
    """What the model was trained on."""


def save_model(model: Model, path: Path) -> None:
    """Write a model's file. The same model always gives the same bytes."""
    arrays = model.lexicon.arrays() | network_arrays((model.linker, model.context_linker, model.judge))
    write_weights(path, KIND, FORMAT, {"provenance": model.provenance}, arrays)


def load_model(path: Path) -> Model:
    """Read a model's file. A damaged one, or one for another task, is a `RetoldError`."""
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        widths = links.FEATURES, links.CONTEXT_FEATURES, candidates.FEATURES
        linker, context_linker, judge = read_networks(arrays, widths)
        return Model(Lexicon.from_arrays(arrays), linker, context_linker, judge, header["provenance"])


def resolve(model: Model | str | PathLike[str] | None = None) -> Model:
    """The model given, the one in a file, or by default the package's."""
    return resolve_model(model, Model, load_model, SHIPPED)
