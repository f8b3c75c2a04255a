"""F26: the partial tree kernel (Moschitti 2006) on dependency trees, and an SVM that uses it.

For two nodes, Δ is 0 if their labels differ, μλ² if either is a leaf, and otherwise μ(λ² + S). S sums,
over all pairs of child subsequences of equal length, the product of the children's Δ, times λ for each
child skipped inside either subsequence. The kernel of two trees is the sum of Δ over all node pairs.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray
from sklearn.svm import SVC

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_LABEL_COLUMNS = {"relation": "relation", "tag": "xpos", "word": "word"}


class Forest(NamedTuple):
    """Trees in flat arrays. Each `…_starts` gives the range that an item owns in the array below it."""

    segment_starts: Integers
    """Trees of each segment."""
    tree_starts: Integers
    """Nodes of each tree."""
    labels: Integers
    child_starts: Integers
    children: Integers
    inner_starts: Integers
    inner: Integers
    """Each tree's nodes that have children, deepest first."""
    slots: Integers
    """Each node's place among its tree's `inner`, and -1 for leaves."""


def forest(table: pd.DataFrame, label: str) -> Forest:
    """The trees of an annotation table, with a node for each token, labelled by relation, tag or word."""
    segment, sentence = table["segment"].to_numpy(), table["sentence"].to_numpy()
    opens_segment = np.diff(segment, prepend=-1) != 0
    opens_tree = opens_segment | (np.diff(sentence, prepend=-1) != 0)
    tree, tree_starts = opens_tree.cumsum() - 1, np.append(np.flatnonzero(opens_tree), len(table))
    head = table["head"].to_numpy()
    parent = np.where(head < 0, -1, head + tree_starts[tree])

    depth, climbing = np.zeros(len(table), dtype=int), np.flatnonzero(parent >= 0)
    ancestor = parent[climbing]
    while len(climbing):
        depth[climbing] += 1
        more = parent[ancestor] >= 0
        climbing, ancestor = climbing[more], parent[ancestor[more]]

    children = np.argsort(parent, kind="stable")[(parent < 0).sum() :]
    child_starts = np.searchsorted(parent[children], np.arange(len(table) + 1))
    inner = np.flatnonzero(np.diff(child_starts))
    inner = inner[np.lexsort((-depth[inner], tree[inner]))]
    inner_starts = np.searchsorted(tree[inner], np.arange(len(tree_starts)))
    slots = np.full(len(table), -1)
    slots[inner] = np.arange(len(inner)) - inner_starts[tree[inner]]
    labels = pd.factorize(table[_LABEL_COLUMNS[label]].str.lower())[0]
    segment_starts = np.append(tree[opens_segment], len(tree_starts) - 1)
    return Forest(segment_starts, tree_starts, labels, child_starts, children, inner_starts, inner, slots)


def gram(trees: Forest, decay: float, mu: float, pairing: str, threads: int = 1) -> Floats:
    """The exact kernel between all segments: the sum of their trees' normalised kernels.

    `pairing` is `position` (sentence i with sentence i, as SVM-light-TK does by default) or `all`.
    """
    count = len(trees.segment_starts) - 1
    sizes = (trees.labels.max() + 1, np.diff(trees.inner_starts).max(), np.diff(trees.child_starts).max())
    weights = 1 / np.sqrt(own_kernels(trees, decay, mu, sizes))
    matrix = np.zeros((count, count))

    def fill(row: int) -> None:
        _fill_row(trees, row, pairing == "all", weights, decay, mu, sizes, matrix[row])
        matrix[row:, row] = matrix[row, row:]

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, range(count)))
    return matrix


@njit(cache=True, nogil=True)
def own_kernels(trees: Forest, decay: float, mu: float, sizes: tuple[int, int, int]) -> Floats:
    """Each tree's kernel with itself."""
    space = _workspace(sizes)
    result, one = np.zeros(len(trees.tree_starts) - 1), np.zeros(1)
    for tree in range(len(result)):
        _compare(trees, tree, np.full(1, tree), decay, mu, space, one)
        result[tree] = one[0]
    return result


@njit(cache=True, nogil=True)
def _fill_row(
    trees: Forest,
    row: int,
    all_pairs: bool,
    weights: Floats,
    decay: float,
    mu: float,
    sizes: tuple[int, int, int],
    out: Floats,
) -> None:
    starts, space = trees.segment_starts, _workspace(sizes)
    most = starts[-1] - starts[row] if all_pairs else len(out)
    others, owners, kernels = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most)
    for position in range(starts[row + 1] - starts[row]):
        count = 0
        for segment in range(row, len(out)):
            first, last = starts[segment], starts[segment + 1]
            if not all_pairs:
                first, last = first + position, min(last, first + position + 1)
            for other in range(first, last):
                others[count], owners[count] = other, segment
                count += 1
        tree = starts[row] + position
        _compare(trees, tree, others[:count], decay, mu, space, kernels)
        for index in range(count):
            out[owners[index]] += kernels[index] * weights[tree] * weights[others[index]]


@njit(cache=True, nogil=True)
def _workspace(sizes: tuple[int, int, int]) -> tuple[Any, ...]:
    labels, inner, children = sizes
    counts, latest, earlier = np.zeros(labels, np.int64), np.full(labels, -1), np.empty(inner, np.int64)
    return counts, latest, earlier, np.empty((inner, inner)), np.empty(children)


@njit(cache=True, nogil=True)
def _compare(
    trees: Forest, tree: int, others: Integers, decay: float, mu: float, space: tuple[Any, ...], out: Floats
) -> None:
    """One tree against many. Its nodes are indexed by label once, so only equal labels ever meet."""
    _, tree_starts, labels, child_starts, children, inner_starts, inner, slots = trees
    counts, latest, earlier, deltas, reach = space
    own_inner = inner[inner_starts[tree] : inner_starts[tree + 1]]
    for node in range(tree_starts[tree], tree_starts[tree + 1]):
        counts[labels[node]] += 1
    for slot, node in enumerate(own_inner):  # a linked list of inner nodes for each label
        earlier[slot], latest[labels[node]] = latest[labels[node]], slot

    floor = mu * decay * decay  # what every pair of equal labels is worth at least
    for index, other in enumerate(others):
        matches, extra = 0, 0.0
        for node in range(tree_starts[other], tree_starts[other + 1]):
            matches += counts[labels[node]]
        for place in range(inner_starts[other], inner_starts[other + 1]):
            node = inner[place]
            slot = latest[labels[node]]
            while slot >= 0:
                first, last = child_starts[own_inner[slot]], child_starts[own_inner[slot] + 1]
                # reach[j]: subsequence pairs that end in earlier rows, up to column j, decayed to here.
                for column in range(last - first):
                    reach[column] = 0.0
                total = 0.0
                for row in range(child_starts[node], child_starts[node + 1]):
                    theirs, diagonal, along = children[row], 0.0, 0.0
                    for column in range(last - first):
                        ours, ending = children[first + column], 0.0
                        if labels[ours] == labels[theirs]:
                            leaf = slots[ours] < 0 or slots[theirs] < 0
                            ending = (floor if leaf else deltas[slots[theirs], slots[ours]]) * (1 + diagonal)
                            total += ending
                        diagonal, along = reach[column], ending + decay * along
                        reach[column] = along + decay * diagonal
                deltas[slots[node], slot] = floor + mu * total
                extra += mu * total
                slot = earlier[slot]
        out[index] = floor * matches + extra

    for node in range(tree_starts[tree], tree_starts[tree + 1]):
        counts[labels[node]], latest[labels[node]] = 0, -1


class KernelSvm(SVC):
    """An SVM on a Gram matrix. As in SVM-light, the cost `c` defaults to 1 over the mean of K(x, x)."""

    def __init__(self, c: float | None = None) -> None:
        super().__init__(kernel="precomputed")
        self.c = c

    def fit(self, X: Floats, y: NDArray[Any]) -> Self:
        self.C = self.c or 1 / X.diagonal().mean()
        return super().fit(X, y)
