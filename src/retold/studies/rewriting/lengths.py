"""A subset of a dataset in which a text's length says nothing about whether it is a rewrite.

Webis-CPC-11's originals were cut to set lengths and its rewrites were not, so a learner can score well above
chance by length alone. The controls that use this subset measure what is left without that shortcut.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial import KDTree

from retold.errors import RetoldError
from retold.text.normalise import normalise

TOLERANCE = 0.03
"""By what share two lengths may differ and still count as the same."""
_CANDIDATES = 20


def length_matched(segments: pd.DataFrame) -> pd.DataFrame:
    """The rows of a table of segments that `has_mirror_image` marks."""
    matched = segments[has_mirror_image(segments)]
    if matched.loc[~matched["example"], "fold"].nunique() < segments["fold"].nunique():
        raise RetoldError(
            "`length_matched`: the dataset is too small, as in some fold no pairs match in length"
        )
    return matched


def has_mirror_image(segments: pd.DataFrame) -> NDArray[np.bool_]:
    """Marks both segments of the pairs that have a mirror image in their fold, and of the paper's examples.

    A pair whose original has a characters and whose rewrite has b is kept together with one whose original has b
    and whose rewrite has a. Originals and rewrites then have the same lengths, and the shorter text of a pair is
    the rewrite exactly half the time. A pair of equal lengths is its own mirror image.
    """
    characters = [len("".join(normalise(text).text.split())) for text in segments["text"]]
    lengths, pairs = np.log1p(characters).reshape(-1, 2), segments.iloc[0::2]
    growth, example = lengths[:, 1] - lengths[:, 0], pairs["example"].to_numpy()
    kept = example | (growth == 0)
    for fold in pairs["fold"].unique():
        inside = (pairs["fold"].to_numpy() == fold) & ~example
        longer, shorter = np.flatnonzero(inside & (growth > 0)), np.flatnonzero(inside & (growth < 0))
        for one, other in _closest_first(lengths[longer], lengths[shorter, ::-1]).items():
            kept[[longer[one], shorter[other]]] = True
    return kept.repeat(2)


def _closest_first(points: NDArray[np.float64], others: NDArray[np.float64]) -> dict[int, int]:
    """Match points one to one with others that lie within the tolerance in both coordinates."""
    distances, nearest = KDTree(others).query(points, _CANDIDATES, p=np.inf, distance_upper_bound=TOLERANCE)
    matches, taken = dict[int, int](), set[int]()
    for place in distances.argsort(axis=None, kind="stable")[: np.isfinite(distances).sum()].tolist():
        point, other = place // _CANDIDATES, int(nearest.flat[place])
        if point not in matches and other not in taken:
            matches[point] = other
            taken.add(other)
    return matches
