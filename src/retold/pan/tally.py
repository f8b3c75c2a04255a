"""PAN's macro measures as sums over pairs of documents, so that they can be resampled and compared."""

from math import fsum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.pan.cases import Case
from retold.pan.pairs import Outcome
from retold.pan.plagdet import coverage, overlaps


class Tally(NamedTuple):
    """Recall is the first sum over the second, precision the third over the fourth, and granularity likewise."""

    covered: float
    cases: int
    correct: float
    detections: int
    hits: int
    cases_hit: int


def tally(outcome: Outcome) -> Tally:
    cases, detections = (
        list(dict.fromkeys(Case(each.passage, each.source) for each in side if len(each.passage)))
        for side in (outcome.cases, outcome.detections)
    )
    found, claimed = overlaps(cases, detections)
    covered, correct = (fsum(coverage(*each) for each in side.items()) for side in (found, claimed))
    hits = [len(each) for each in found.values() if each]
    return Tally(covered, len(found), correct, len(claimed), sum(hits), len(hits))


def plagdet_of_sums(*sums: NDArray[Any]) -> NDArray[Any]:
    """From the sums of a `Tally`'s fields."""
    recall, precision, granularity = (sums[index] / sums[index + 1] for index in (0, 2, 4))
    return 2 * recall * precision / (recall + precision) / np.log2(1 + granularity)
