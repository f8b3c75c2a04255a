"""Two parts of the workflow beside the plain way of doing each: `python benchmarks/plain.py results/standard`.

It needs the data of a finished study. Everything runs on one core.
"""

import argparse
import time
from collections.abc import Callable
from functools import cache
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import wittgenstein
from sklearn.base import BaseEstimator
from threadpoolctl import threadpool_limits

from retold.studies.evaluation.validation import cross_validate, judge_classes
from retold.studies.rewriting.learners.ripper import Ripper
from retold.studies.rewriting.learners.tree_kernel import forest, gram

DECAY = MU = 0.4
SEGMENTS = 60
Node = tuple[str, tuple["Node", ...]]


def compare(name: str, ours: Callable[[], Any], plain: Callable[[], Any], judge: Callable[..., str]) -> None:
    results, seconds = [], []
    for work in (ours, plain):
        started = time.process_time()
        results.append(work())
        seconds.append(time.process_time() - started)
    cells = [f"{each:.3g}" for each in seconds] + [f"{seconds[1] / seconds[0]:,.1f}×", judge(*results)]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def difference(ours: Any, plain: Any) -> str:
    return f"differ by at most {np.abs(np.subtract(ours, plain)).max():.0e}"


class BareRipper(BaseEstimator):
    def fit(self, X: pd.DataFrame, y: Any) -> "BareRipper":
        self.model_ = wittgenstein.RIPPER(random_state=0)
        self.model_.fit(X, y.astype(int), pos_class=1)
        return self

    def predict(self, X: pd.DataFrame) -> Any:
        return self.model_.predict(X)


def ripper(data: Path, dataset: str) -> None:
    rows = pd.read_parquet(data / f"datasets/{dataset}.parquet")
    table = pd.read_parquet(data / f"features/{dataset}.clean.parquet")

    def accuracy(learner: BaseEstimator) -> float:
        predicted, _ = cross_validate(learner, table, rows, "predict")
        return judge_classes(rows, predicted).query("not example")["right"].mean()

    compare(
        f"RIPPER on all features, {len(rows):,} segments, cross-validated; bare wittgenstein",
        lambda: accuracy(Ripper()),
        lambda: accuracy(BareRipper()),
        "accuracy {:.1%} and {:.1%}".format,
    )


def recursive_kernel(one: list[Node], other: list[Node]) -> float:
    """Moschitti's recursion, memoised."""

    @cache
    def delta(a: Node, b: Node) -> float:
        if a[0] != b[0]:
            return 0.0

        @cache
        def before(i: int, j: int) -> float:
            """Over the subsequences that end at or before these children, decayed to them."""
            if i < 0 or j < 0:
                return 0.0
            return ending(i, j) + DECAY * (before(i - 1, j) + before(i, j - 1) - DECAY * before(i - 1, j - 1))

        def ending(i: int, j: int) -> float:
            return delta(a[1][i], b[1][j]) * (1 + before(i - 1, j - 1))

        return MU * (DECAY**2 + sum(ending(i, j) for i in range(len(a[1])) for j in range(len(b[1]))))

    return sum(delta(a, b) for a in one for b in other if a[0] == b[0])


def nodes(sentence: pd.DataFrame) -> list[Node]:
    labels, heads = list(sentence["relation"]), list(sentence["head"])

    def node(place: int) -> Node:
        return labels[place], tuple(node(child) for child, head in enumerate(heads) if head == place)

    return [node(place) for place in range(len(labels))]


def tree_kernel(data: Path, dataset: str) -> None:
    table = pd.read_parquet(data / f"annotation/{dataset}.0.parquet").query(f"segment < {SEGMENTS}")
    gram(forest(table.query("segment == 0"), "relation"), DECAY, MU, "position")  # loads the compiled kernel

    def recursion() -> Any:
        trees = [
            [nodes(tree) for _, tree in part.groupby("sentence")] for _, part in table.groupby("segment")
        ]
        scaled = [[(tree, sqrt(recursive_kernel(tree, tree))) for tree in each] for each in trees]
        matrix = np.zeros((len(trees), len(trees)))
        for i, j in zip(*np.triu_indices(len(trees)), strict=True):
            pairs = zip(scaled[i], scaled[j], strict=False)
            matrix[i, j] = matrix[j, i] = sum(recursive_kernel(a, b) / (m * n) for (a, m), (b, n) in pairs)
        return matrix

    compare(
        f"Tree kernel of {SEGMENTS} segments; its recursion in Python",
        lambda: gram(forest(table, "relation"), DECAY, MU, "position"),
        recursion,
        difference,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path)
    parser.add_argument("--dataset", default="artificial")
    options = parser.parse_args()
    print("| Work; the plain way | Retold, CPU seconds | Plain | Ratio | Results |\n|---|---|---|---|---|")
    with threadpool_limits(1):
        tree_kernel(options.study / "data", options.dataset)
        ripper(options.study / "data", options.dataset)


if __name__ == "__main__":
    main()
