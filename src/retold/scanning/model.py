"""What the scanner has learnt, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from retold.learning.network import Network
from retold.learning.weights import read_weights, write_weights
from retold.scanning import seams
from retold.scanning.language import Language
from retold.scanning.marking import Scores, is_threshold
from retold.scanning.pieces import FIRST_FEATURES, LATER_FEATURES, Pieces, cut_up
from retold.scanning.profile import Matrix, profile
from retold.scanning.tokens import Tokens

KIND, FORMAT = "scan", 1


@dataclass(frozen=True)
class Model:
    language: Language
    cutter: Network
    """Whether the text changes at an edge between two units."""
    judges: tuple[Network, ...]
    """Whether a piece does not belong. Each but the first also reads the opinions of the one before it."""
    threshold: float
    provenance: Mapping[str, Any]

    def pieces(self, tokens: Tokens) -> Pieces:
        return cut_up(profile(tokens, self.language), self.cutter)

    def scores(self, tokens: Tokens) -> Scores:
        pieces = self.pieces(tokens)
        return Scores.of(pieces, opinions(pieces, self.judges))


def opinions(pieces: Pieces, judges: Sequence[Network]) -> Matrix:
    """The last judge's logits."""
    logits = pieces.judged(judges[0], pieces.first_features)
    for judge in judges[1:]:
        logits = pieces.judged(judge, pieces.later_features(logits))
    return logits


def save_model(model: Model, path: Path) -> None:
    """The same model always gives the same bytes."""
    header = {"judges": len(model.judges), "threshold": model.threshold, "provenance": model.provenance}
    layers = {
        f"{layer}{number}": weights
        for number, network in enumerate((model.cutter, *model.judges))
        for layer, weights in network._asdict().items()
    }
    write_weights(path, KIND, FORMAT, header, layers | model.language.arrays())


def load_model(path: Path) -> Model:
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        networks = []
        for number in range(1 + max(1, header["judges"])):
            hidden, output = (arrays[f"{layer}{number}"].astype(np.float32) for layer in Network._fields)
            width = (seams.FEATURES, FIRST_FEATURES, LATER_FEATURES)[min(number, 2)]
            # Kernels do not check bounds.
            if (hidden.shape, output.shape) != ((len(hidden), width + 1), (len(hidden) + 1,)):
                raise ValueError("its networks have other shapes")
            networks.append(Network(hidden, output))
        if not is_threshold(header["threshold"]):
            raise ValueError("its threshold is out of range")
        language = Language.from_arrays(arrays)
        return Model(language, networks[0], tuple(networks[1:]), header["threshold"], header["provenance"])
