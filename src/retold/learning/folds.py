"""Cross-validation folds that keep related items together."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from retold.errors import RetoldError


def connected_groups(
    count: int, keys: Iterable[Sequence[Hashable]], links: Iterable[Sequence[int]] = ()
) -> NDArray[np.intp]:
    """Number the groups of items joined by a link, or by the same non-empty value in any column of keys."""
    groups = DisjointSet(range(count))
    for column in keys:
        first: dict[Hashable, int] = {}
        for item, key in enumerate(column):
            if key:
                groups.merge(item, first.setdefault(key, item))
    for one, other in links:
        groups.merge(one, other)
    return np.unique([groups[item] for item in range(count)], return_inverse=True)[1]


def assign_folds(groups: NDArray[np.intp], folds: int, seed: int) -> NDArray[np.intp]:
    """Each item's fold. Groups go whole, in seeded order, to the fold that is smallest so far.

    Groups large enough to unbalance the folds go first.
    """
    _, inverse, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) < folds:
        raise RetoldError(f"{folds} folds need {folds} unrelated groups, and there are {len(sizes)}")
    order = np.random.default_rng(seed).permutation(len(sizes))
    bulk = sizes * 20 * folds // len(groups)  # in twentieths of a fold
    fold_of, filled = np.empty(len(sizes), dtype=np.intp), np.zeros(folds, dtype=np.intp)
    for group in order[np.argsort(-bulk[order], kind="stable")]:
        fold_of[group] = filled.argmin()
        filled[fold_of[group]] += sizes[group]
    return fold_of[inverse]
