"""From the segments' scores to marked passages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import sigmoid
from retold.scanning.profile import Matrix
from retold.scanning.segments import Segments
from retold.text.spans import Span, shares_covered

# A mark spreads over neighbours whose logit is no more than this below the threshold's.
_SPREAD = 1.0


@dataclass(frozen=True)
class Mark:
    """`text[start:end]` looks rewritten, or foreign to the rest of the text."""

    start: int
    end: int
    score: float
    """How much it stands out, from 0 to 1. It is not a probability of misconduct."""


@dataclass(frozen=True)
class Scores:
    """Each segment's characters, and the logit that it does not belong."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    logits: Matrix

    @classmethod
    def of(cls, segments: Segments, logits: Matrix) -> "Scores":
        return cls(*segments.characters, logits)

    def without(self, spans: Sequence[Span]) -> "Scores":
        """No threshold marks a segment that lies mostly in these characters."""
        is_inside = shares_covered(np.column_stack([self.starts, self.ends]), spans) > 0.5
        return replace(self, logits=np.where(is_inside, -np.inf, self.logits))

    def marks(self, threshold: float) -> list[Mark]:
        """The passages that reach the threshold, in order and without overlap. A higher threshold never marks more."""
        least = np.log(threshold / (1 - threshold))
        runs = np.flatnonzero(np.diff(self.logits >= least - _SPREAD, prepend=False, append=False))
        peaks = ((first, last, self.logits[first:last].max()) for first, last in runs.reshape(-1, 2))
        return [
            Mark(int(self.starts[first]), int(self.ends[last - 1]), float(sigmoid(float(peak))))
            for first, last, peak in peaks
            if peak >= least
        ]


def characters(marks: list[Mark]) -> int:
    """How many characters the marks cover."""
    return sum(mark.end - mark.start for mark in marks)


def is_threshold(value: float) -> bool:
    return 0 < value < 1
