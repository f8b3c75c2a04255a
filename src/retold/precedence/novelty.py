"""Whether a pair is like those that a kind of rewriting was learnt from.

A classifier chooses among the kinds that it knows, and a kind that it has not seen can look like a known one run
backwards: a tool that simplifies is the mirror image of a model that embellishes. So a kind may decide a pair only
if the pair passes two tests.

- Its changes of style lie near those of some kind of the same family. The distance is Mahalanobis's, along the
  axes on which kinds differ most (Fisher's discriminants), and grows if the pair's words are foreign to the family.
- The supposed original is not much plainer, beside the other text, than that family's originals are. Simplifying is
  the commonest way to rewrite (Chong and Specia 2012), so a far plainer text may well be the later one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.learning.linear import Numbers, sigmoid
from retold.precedence.comparison import STYLE, USED, Scored

_AXES = 6
# Covariances are drawn this far towards a sphere: that of all kinds together, and that of each one.
_POOLED_SHRINKAGE, _OWN_SHRINKAGE = 0.05, 0.3
# Beyond this many changed word pairs, more text hardly steadies the measures.
_STEADY_PAIRS = 300
_VOCABULARY_WEIGHT = 0.5
# Where a test is half passed: in mean deviations from a kind's usual distance, and standard deviations of plainness.
_FARTHEST, _PLAINEST = 2.3, 2.7
_DISTANCE_SLOPE, _PLAINNESS_SLOPE = 4, 8
# A plain text has common word pairs and no rare words.
_PLAINNESS = np.array([name.startswith("attested pairs,") - name.startswith("rarity,") for name in USED])[
    STYLE
]


class Novelty(NamedTuple):
    """From `centres` on, every array's first axis is the kind."""

    axes: Numbers
    """By measure of style and axis."""
    plainness: Numbers
    """Weights for the measures of style."""
    centres: Numbers
    whitenings: Numbers
    familiarities: Numbers
    """The mean and standard deviation of the familiarity of its own pairs' words."""
    plainnesses: Numbers
    """The mean and standard deviation of how much plainer its family's originals are than their rewrites."""
    ranges: Numbers
    """The range of the log number of changes in its own pairs."""
    usual: Numbers
    """Its own pairs' distance and their mean deviation from it, each as a line over the log number of changes."""

    def membership(self, scored: Scored, families: NDArray[np.intp]) -> Numbers:
        """By pair, direction and kind: from 0 for a pair that fails a test, to 1. `families` has each kind's."""
        sizes = np.log(scored.changes)[:, None].clip(*self.ranges.T)
        mean, deviation = (slope * sizes + intercept for slope, intercept in self.usual.transpose(1, 2, 0))
        excess = (self._distances(scored, families) - mean[:, None]) / deviation.clip(min=0.05)[:, None]
        nearest = np.where(families[:, None] == families, excess[:, :, None], np.inf).min(axis=-1)
        mean, deviation = self.plainnesses.T
        plainer = np.outer(scored.style() @ self.plainness, [1, -1])[..., None]
        plainer = (plainer - mean) / deviation / _noise(scored)[:, None, None]
        return sigmoid(
            np.minimum(_DISTANCE_SLOPE * (_FARTHEST - nearest), _PLAINNESS_SLOPE * (_PLAINEST - plainer))
        )

    def _distances(self, scored: Scored, families: NDArray[np.intp]) -> Numbers:
        places = scored.style() @ self.axes
        offsets = np.stack([places, -places])[:, None] - self.centres[:, None]
        distances = np.sqrt(np.square(offsets @ self.whitenings).mean(axis=-1)) / _noise(scored)
        mean, deviation = self.familiarities.T
        familiar = ((scored.familiarity[:, families] - mean) / deviation).clip(max=0.5)
        return np.subtract(distances.transpose(2, 0, 1), _VOCABULARY_WEIGHT * familiar[:, None])


def fit_novelty(scored: Scored, kinds: NDArray[np.intp], families: NDArray[np.intp]) -> Novelty:
    """From pairs with the original first, each of a kind that is numbered from 0."""
    rows, noise = scored.style(), _noise(scored)
    members = [kinds == kind for kind in range(len(families))]
    centres = np.array([np.average(rows[each], axis=0, weights=noise[each] ** -2) for each in members])
    residuals = (rows - centres[kinds]) / noise[:, None]
    scale = residuals.std(axis=0) + 1e-2
    pooled = _whitening(residuals / scale, _POOLED_SHRINKAGE) / scale[:, None]
    axes = pooled @ np.linalg.svd(centres @ pooled)[2][:_AXES].T

    plainness, plainnesses = _PLAINNESS / (rows.std(axis=0) + 1e-3), []
    for family in families:
        own = families[kinds] == family
        mean = np.average(plainer := rows[own] @ plainness, weights=noise[own] ** -2)
        plainnesses.append((mean, ((plainer - mean) / noise[own]).std() + 1e-2))

    familiar, sizes = scored.familiarity[np.arange(len(kinds)), families[kinds]], np.log(scored.changes)
    found = Novelty(
        axes,
        plainness,
        centres @ axes,
        np.array([_whitening(residuals[each] @ axes, _OWN_SHRINKAGE) for each in members]),
        np.array([(familiar[each].mean(), familiar[each].std() + 1e-2) for each in members]),
        np.array(plainnesses),
        np.array([np.quantile(sizes[each], [0.05, 0.95]) for each in members]),
        np.zeros((len(members), 2, 2)),
    )
    distances = found._distances(scored, families)[np.arange(len(kinds)), 0, kinds]
    for usual, each in zip(found.usual, members, strict=True):
        line = np.column_stack([sizes[each], np.ones(each.sum())])
        usual[0] = np.linalg.lstsq(line, distances[each], rcond=None)[0]
        usual[1] = np.linalg.lstsq(line, np.abs(distances[each] - line @ usual[0]), rcond=None)[0]
    return found


def _noise(scored: Scored) -> Numbers:
    """In proportion to the standard error of each pair's measures."""
    return np.sqrt(1 / scored.changes + 1 / _STEADY_PAIRS)


def _whitening(residuals: Numbers, shrinkage: float) -> Numbers:
    """The covariance is shrunk further if the rows are few for their columns, or new rows would all seem far off."""
    count, size = residuals.shape
    share = max(shrinkage, min(1, 2 * size / count))
    covariance = (1 - share) * residuals.T @ residuals / count + share * (
        np.mean(residuals**2) + 1e-6
    ) * np.eye(size)
    return np.linalg.cholesky(np.linalg.inv(covariance))
