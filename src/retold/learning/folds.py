"""Groups of related items, and cross-validation folds that keep each group together."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from retold.errors import RetoldError


def connected_groups(
    count: int, keys: Iterable[Sequence[Hashable]] = (), links: Iterable[Sequence[int]] = ()
) -> NDArray[np.intp]:
    """The group, numbered from 0, of each of `count` items.

    Two items are related if they are a pair in `links`, or have the same non-empty value in a column of
    `keys`. This is union-find, by size and with path halving. Seeded folds depend on how groups are numbered.
    """
    parents, sizes = list(range(count)), [1] * count

    def root(item: int) -> int:
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    for link in chain(_same_keys(keys), links):
        larger, smaller = sorted(map(root, link), key=lambda item: (-sizes[item], item))
        if larger != smaller:
            parents[smaller] = larger
            sizes[larger] += sizes[smaller]
    return np.unique([root(item) for item in range(count)], return_inverse=True)[1]


def _same_keys(keys: Iterable[Sequence[Hashable]]) -> Iterator[tuple[int, int]]:
    """A link from each item to the first one that has its key."""
    for column in keys:
        first: dict[Hashable, int] = {}
        yield from ((item, first.setdefault(key, item)) for item, key in enumerate(column) if key)


def assign_folds(groups: ArrayLike, folds: int, seed: int | np.random.Generator | None) -> NDArray[np.intp]:
    """Each item's fold, given its group as a number or a name.

    Groups go whole to the fold that is smallest so far: in shuffled order, or with no `seed` in sorted order.
    Those large enough to unbalance the folds go first.
    """
    _, inverse, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) < folds:
        raise RetoldError(f"{folds} folds need {folds} unrelated groups, and there are {len(sizes)}")
    order = np.arange(len(sizes)) if seed is None else np.random.default_rng(seed).permutation(len(sizes))
    bulk = sizes * 20 * folds // len(inverse)  # in twentieths of a fold
    fold_of, filled = np.empty(len(sizes), dtype=np.intp), np.zeros(folds, dtype=np.intp)
    for group in order[np.argsort(-bulk[order], kind="stable")]:
        fold_of[group] = filled.argmin()
        filled[fold_of[group]] += sizes[group]
    return fold_of[inverse]
