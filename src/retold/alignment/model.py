"""What the aligner has learnt, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from retold.alignment import boundaries, evidence, summaries
from retold.alignment.lexicon import SLOT_BITS, Lexicon
from retold.learning.network import Network
from retold.learning.weights import read_weights, write_weights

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
    arrays: dict[str, Any] = {"slots": model.lexicon.slots, "rates": model.lexicon.rates}
    for number, network in enumerate((model.screen, model.judge, model.summary_judge, *model.movers)):
        arrays |= {f"hidden{number}": network.hidden, f"output{number}": network.output}
    write_weights(path, KIND, FORMAT, header, arrays)


def load_model(path: Path) -> Model:
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        widths = [evidence.FEATURES] * 2 + [summaries.FEATURES] + [boundaries.FEATURES] * header["rounds"]
        screen, judge, summary_judge, *movers = (_network(arrays, *each) for each in enumerate(widths))
        lexicon = Lexicon(arrays["slots"], arrays["rates"])
        if lexicon.slots.shape != lexicon.rates.shape or (lexicon.slots >> SLOT_BITS).any():
            raise ValueError("its lexicon is damaged")
        return Model(lexicon, screen, tuple(movers), judge, summary_judge, header["provenance"])


@cache
def shipped_model() -> Model:
    return load_model(SHIPPED)


def _network(arrays: Mapping[str, Any], number: int, features: int) -> Network:
    """Kernels do not check bounds, so the shapes are checked here."""
    hidden, output = (arrays[f"{layer}{number}"].astype(np.float32) for layer in Network._fields)
    if hidden.shape[1:] != (features + 1,) or output.shape != (len(hidden) + 1,):
        raise ValueError("its networks have other shapes")
    return Network(hidden, output)
