"""The parts of the direction model, each against what it must compute."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from retold.precedence.classifier import fit_classifier, softmax
from retold.precedence.comparison import Features
from retold.precedence.examples import Given, drafts, siblings
from retold.precedence.order_of_words import in_order, single_matches
from retold.precedence.variants import Aligned, nearest

ORIGINAL = " ".join(f"In year {n} the old mill ground corn for farm {n + 100}." for n in range(40))
REWRITE = ORIGINAL.replace("old mill ground", "ancient mill crushed")


def test_a_classifier_of_one_class_is_logistic_regression_on_the_differences():
    differences = np.random.default_rng(0).normal([1, -0.5, 0], [1, 2, 3], (3000, 3))
    features = Features(differences, np.zeros((3000, 1)))
    fitted = fit_classifier(features, np.zeros(3000, np.intp), np.ones(3000))
    both = np.vstack([differences, -differences]), np.repeat([1, 0], 3000)
    expected = LogisticRegression(fit_intercept=False).fit(*both).predict_proba(differences)[:, 1]
    assert softmax(fitted.logits(features))[:, 0, 0] == pytest.approx(expected, abs=0.02)


def test_the_longest_common_order_skips_moved_and_repeated_words():
    one, other = np.array([1, 2, 3, 4, 5, 9, 9], np.uint64), np.array([5, 1, 2, 9, 3, 4], np.uint64)
    assert in_order(single_matches(one, other)).tolist() == [[0, 1], [1, 2], [2, 4], [3, 5]]
    assert in_order(single_matches(one, other[:0])).shape == (0, 2)


def test_passages_correspond():
    aligned, random = Aligned(ORIGINAL, REWRITE), np.random.default_rng(0)
    for _ in range(20):
        one, other = aligned.passage(random)
        assert (
            one.replace("old mill ground", "ancient mill crushed") == other and 20 <= len(one.split()) <= 180
        )


def test_crossed_texts_share_the_changes_out():
    one, other = Aligned(ORIGINAL, REWRITE).crossed(np.random.default_rng(0))
    assert one.count("ancient") == other.count("ancient") == 20


def test_the_nearest_item_is_of_another_group():
    items = [{1, 2, 3}, {1, 2, 3}, {1, 2}, {3}, {7}]
    assert list(nearest(items, "aabcd", most_holders=5)) == [(0, 2), (1, 2), (2, 0), (3, 0)]


def test_siblings_are_different_rewrites_of_one_original():
    pairs = [Given("One text.", rewrite, kind, 0) for rewrite, kind in ("xb", "ya", "ya")]
    found = siblings(
        [*pairs, Given("Another.", "z", "a", 0), Given("One text.", "w", "a", 0, independent=True)]
    )
    assert [(each.texts, each.kinds) for each in found] == [(("y", "x"), ("a", "b"))]


def test_a_kind_gives_the_same_drafts_whichever_others_are_given():
    own, other = Given(ORIGINAL, REWRITE, "b", 0), Given(REWRITE, ORIGINAL, "a", 1)
    assert list(drafts([own], 0)) == [each for each in drafts([other, own], 0) if each.kinds == ("b", "b")]
