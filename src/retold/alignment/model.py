"""The aligner's trained model, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from retold.alignment import boundaries, evidence, summaries
from retold.alignment.lexicon import Lexicon
from retold.learning.network import Network, network_arrays, read_networks
from retold.learning.weights import read_weights, resolve_model, write_weights

KIND, FORMAT = "alignment", 1
SHIPPED = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    screen: Network
    """A quick classifier that drops unlikely candidates before their ends are refined."""
    boundary_networks: tuple[Network, ...]
    """These choose where a candidate starts and ends, one network for each round of refinement."""
    judge: Network
    """The classifier that gives a refined candidate its score."""
    summary_judge: Network
    """The same for a candidate summary."""
    provenance: Mapping[str, Any]
    """What the model was trained on."""


def save_model(model: Model, path: Path) -> None:
    """Write a model's file. The same model always gives the same bytes."""
    header = {"rounds": len(model.boundary_networks), "provenance": model.provenance}
    networks = network_arrays((model.screen, model.judge, model.summary_judge, *model.boundary_networks))
    write_weights(path, KIND, FORMAT, header, model.lexicon.arrays() | networks)


def load_model(path: Path) -> Model:
    """Read a model's file. A damaged one, or one for another task, is a `RetoldError`."""
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        widths = [evidence.FEATURES] * 2 + [summaries.FEATURES] + [boundaries.FEATURES] * header["rounds"]
        screen, judge, summary_judge, *boundary_networks = read_networks(arrays, widths)
        lexicon = Lexicon.from_arrays(arrays)
        return Model(lexicon, screen, tuple(boundary_networks), judge, summary_judge, header["provenance"])


def resolve(model: Model | str | PathLike[str] | None = None) -> Model:
    """The aligner's model: the one given, the one in a file, or by default the package's."""
    return resolve_model(model, Model, load_model, SHIPPED)
