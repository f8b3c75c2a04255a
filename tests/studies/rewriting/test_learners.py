from itertools import combinations
from math import log2, prod, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import cross_val_score

from retold.studies.annotation.table import Token, annotation_table
from retold.studies.rewriting.learners.information_gain import InformationGain, discretise
from retold.studies.rewriting.learners.ranker import SvmRank
from retold.studies.rewriting.learners.ripper import Ripper
from retold.studies.rewriting.learners.tree_kernel import KernelSvm, forest, gram


def test_mdl_discretisation_by_hand():
    cuts, gain = discretise(np.arange(60), [0] * 20 + [1] * 20 + [0] * 20)
    assert cuts == [19.5, 39.5]
    assert gain == pytest.approx(log2(3) - 2 / 3)
    assert discretise(np.arange(60), [0, 1] * 30) == ([], 0)
    assert discretise(np.zeros(4), [0, 1, 0, 1]) == ([], 0)


def test_selection_keeps_the_most_informative():
    random = np.random.default_rng(0)
    y = random.integers(2, size=400)
    X = random.normal(size=(400, 4)) + y[:, None] * [0, 3, 0, 1]
    assert InformationGain(2).fit(X, y).get_support().tolist() == [False, True, False, True]


def test_ripper_learns_thresholds_not_bins():
    X = np.random.default_rng(0).uniform(-1, 1, size=(800, 3))
    y = np.where((X[:, 0] > 0.13) & (X[:, 2] <= 0.5), "yes", "no")
    (rule,) = Ripper().fit(X, y).rules_
    assert sorted(rule) == [
        (0, pytest.approx(0.13, abs=0.02), True),
        (2, pytest.approx(0.5, abs=0.02), False),
    ]
    assert cross_val_score(Ripper(), X, y, cv=3).mean() > 0.98


@pytest.mark.parametrize("target", [0, 1])
def test_ripper_scores_a_row_by_how_reliable_its_rule_is(target):
    random = np.random.default_rng(0)
    X = random.uniform(size=(1500, 1))
    y = random.random(1500) < np.where(X[:, 0] > 0.5, 0.95, 0.3)
    low, high = Ripper(target=target).fit(X, y).decision_function([[0.2], [0.8]])
    assert low == pytest.approx(np.log(0.3 / 0.7), abs=0.3)
    assert high == pytest.approx(np.log(0.95 / 0.05), abs=0.5)


def test_ripper_with_nothing_to_learn_gives_the_first_class():
    assert Ripper().fit(np.zeros((8, 2)), [0, 1] * 4).predict(np.ones((2, 2))).tolist() == [0, 0]


def test_the_ranker_learns_from_differences_within_pairs():
    random = np.random.default_rng(0)
    X = random.normal(scale=100, size=(200, 2)).repeat(2, axis=0) + random.normal(scale=0.1, size=(400, 2))
    y = random.permuted(np.tile([0, 1], (200, 1)), axis=1).ravel()
    X[:, 1] -= y
    scores = SvmRank().fit(X[:200], y[:200]).decision_function(X[200:])
    assert (scores.reshape(-1, 2).argmax(axis=1) == y[201::2]).all()
    with pytest.raises(ValueError, match="two versions of one text"):
        SvmRank().fit(X[:4], [0, 0, 1, 1])


@st.composite
def trees(draw):
    """A sentence whose heads lie on either side of their dependents."""
    order = draw(st.permutations(range(draw(st.integers(1, 7)))))
    heads = {node: draw(st.sampled_from(order[:rank])) if rank else -1 for rank, node in enumerate(order)}
    return [Token("", "", "", "", "", heads[node], draw(st.sampled_from("ab"))) for node in sorted(heads)]


def enumerated(one, other, decay, mu):
    """The kernel straight from its definition, with every pair of child subsequences listed."""

    def delta(a, b):
        if one[a].relation != other[b].relation:
            return 0
        ours, theirs = ([i for i, t in enumerate(tree) if t.head == n] for tree, n in ((one, a), (other, b)))
        total = 0
        for size in range(1, min(len(ours), len(theirs)) + 1):
            for left in combinations(range(len(ours)), size):
                for right in combinations(range(len(theirs)), size):
                    skipped = left[-1] - left[0] + right[-1] - right[0] + 2 - 2 * size
                    below = (delta(ours[i], theirs[j]) for i, j in zip(left, right, strict=True))
                    total += decay**skipped * prod(below)
        return mu * (decay**2 + total)

    return sum(delta(a, b) for a in range(len(one)) for b in range(len(other)))


@given(
    st.lists(st.lists(trees(), min_size=1, max_size=3), min_size=2, max_size=3),
    st.sampled_from([(0.4, 0.4), (0.9, 0.7)]),
    st.sampled_from(["position", "all"]),
)
def test_the_tree_kernel_equals_brute_force_enumeration(segments, decays, pairing):
    def normalised(a, b):
        return enumerated(a, b, *decays) / sqrt(enumerated(a, a, *decays) * enumerated(b, b, *decays))

    def expected(one, other):
        pairs = ((i == j, a, b) for i, a in enumerate(one) for j, b in enumerate(other))
        return sum(normalised(a, b) for aligned, a, b in pairs if aligned or pairing == "all")

    table = annotation_table((number, tree) for number, segment in enumerate(segments) for tree in segment)
    found = gram(forest(table, "relation"), *decays, pairing, threads=2)
    np.testing.assert_allclose(found, [[expected(one, other) for other in segments] for one in segments])


def test_the_svm_tells_trees_apart_by_shape_alone():
    chain, star = (
        [Token("", "", "", "", "", head, "a") for head in heads] for heads in ([-1, 0, 1, 2], [-1, 0, 0, 0])
    )
    table = annotation_table(enumerate([chain, star] * 6))
    matrix = gram(forest(table, "relation"), 0.4, 0.4, "position")
    assert cross_val_score(KernelSvm(c=1000), matrix, [0, 1] * 6, cv=3).mean() == 1
