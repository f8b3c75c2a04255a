"""The scanner's trained model, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from retold.learning.network import Network, network_arrays, read_networks
from retold.learning.weights import read_weights, write_weights
from retold.scanning import boundaries
from retold.scanning.language import Language
from retold.scanning.marking import Scores, is_threshold
from retold.scanning.profile import Matrix, profile
from retold.scanning.segments import FIRST_FEATURES, LATER_FEATURES, Segments, split_document
from retold.scanning.tokens import Tokens

KIND, FORMAT = "scan", 1


@dataclass(frozen=True)
class Model:
    language: Language
    boundary_network: Network
    """Whether the style or subject changes between two sentences."""
    judges: tuple[Network, ...]
    """Classifiers of whether a segment does not belong. Each but the first also reads the scores of the one before."""
    threshold: float
    """The least score that is marked by default."""
    provenance: Mapping[str, Any]

    def segments(self, tokens: Tokens) -> Segments:
        return split_document(profile(tokens, self.language), self.boundary_network)

    def scores(self, tokens: Tokens) -> Scores:
        segments = self.segments(tokens)
        return Scores.of(segments, final_logits(segments, self.judges))


def final_logits(segments: Segments, judges: Sequence[Network]) -> Matrix:
    """Each segment's log odds of not belonging, once all the judges have run in turn."""
    logits = segments.judged(judges[0], segments.first_features)
    for judge in judges[1:]:
        logits = segments.judged(judge, segments.later_features(logits))
    return logits


def save_model(model: Model, path: Path) -> None:
    """Write a model's file. The same model always gives the same bytes."""
    header = {"judges": len(model.judges), "threshold": model.threshold, "provenance": model.provenance}
    networks = network_arrays((model.boundary_network, *model.judges))
    write_weights(path, KIND, FORMAT, header, networks | model.language.arrays())


def load_model(path: Path) -> Model:
    """Read a model's file. A damaged one, or one for another task, is a `RetoldError`."""
    with read_weights(path, KIND, FORMAT) as (header, arrays):
        later = repeat(LATER_FEATURES, header["judges"] - 1)
        networks = read_networks(arrays, chain([boundaries.FEATURES, FIRST_FEATURES], later))
        if not is_threshold(header["threshold"]):
            raise ValueError("its threshold is out of range")
        language = Language.from_arrays(arrays)
        return Model(language, networks[0], tuple(networks[1:]), header["threshold"], header["provenance"])
