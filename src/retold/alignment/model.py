"""What the aligner has learnt, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from retold.alignment import boundaries, evidence, summaries
from retold.alignment.lexicon import SLOT_BITS, Lexicon
from retold.learning.network import Network, network_arrays, read_networks
from retold.learning.weights import read_weights, resolve_model, write_weights

KIND, FORMAT = "alignment", 1
SHIPPED = Path(__file__).with_name("model.npz")


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    screen: Network
    """Whether a grown span is worth refining."""
    movers: tuple[Network, ...]
    """Where each end belongs, one network for each round."""
    judge: Network
    """Whether a refined span is reuse."""
    summary_judge: Network
    provenance: Mapping[str, Any]


def save_model(model: Model, path: Path) -> None:
    """The same model always gives the same bytes."""
    header = {"rounds": len(model.movers), "provenance": model.provenance}
    arrays = {"slots": model.lexicon.slots, "rates": model.lexicon.rates}
    networks = network_arrays((model.screen, model.judge, model.summary_judge, *model.movers))
    write_weights(path, KIND, FORMAT, header, arrays | networks)


def load_model(path: Path) -> Model:
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        widths = [evidence.FEATURES] * 2 + [summaries.FEATURES] + [boundaries.FEATURES] * header["rounds"]
        screen, judge, summary_judge, *movers = read_networks(arrays, widths)
        lexicon = Lexicon(arrays["slots"], arrays["rates"])
        if lexicon.slots.shape != lexicon.rates.shape or (lexicon.slots >> SLOT_BITS).any():
            raise ValueError("its lexicon is damaged")
        return Model(lexicon, screen, tuple(movers), judge, summary_judge, header["provenance"])


def resolve(model: Model | str | PathLike[str] | None = None) -> Model:
    """The aligner's model: the one given, the one in a file, or by default the package's."""
    return resolve_model(model, Model, load_model, SHIPPED)


def shipped_model() -> Model:
    return resolve()
