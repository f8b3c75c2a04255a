import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from retold.errors import RetoldError
from retold.files.pairs import Pair
from retold.learning.bootstrap import difference
from retold.learning.folds import assign_folds
from retold.studies.evaluation.intervals import mean, paired_effect, ratio
from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import (
    cross_validate,
    judge_classes,
    judge_order,
    measure,
    with_folds,
)
from retold.studies.rewriting.examples import EXAMPLES
from retold.studies.rewriting.splitting import split


@given(
    st.lists(st.integers(0, 30), min_size=4).filter(lambda groups: len(set(groups)) >= 4), st.integers(0, 99)
)
def test_groups_stay_whole_and_every_fold_is_used(groups, seed):
    folds = assign_folds(np.array(groups), 4, seed)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert set(folds) == {0, 1, 2, 3}


def test_folds_are_seeded_and_balanced():
    groups = np.concatenate([np.arange(300), np.full(100, 300)])
    folds = assign_folds(groups, 4, 1)
    assert np.bincount(folds).tolist() == [100] * 4
    assert (folds == assign_folds(groups, 4, 1)).all() and (folds != assign_folds(groups, 4, 2)).any()
    with pytest.raises(RetoldError, match="4 folds need 4 unrelated groups, and there are 2"):
        assign_folds(np.array([0, 0, 1, 1]), 4, 0)


def test_pairs_that_share_anything_share_a_group():
    run = "one two three four five six seven eight nine ten eleven twelve"
    pairs = [
        Pair("0", "alpha", "x", writer="w"),
        Pair("1", "beta", "x", writer="w", source="book"),
        Pair("2", f"First {run}", "x", source="book"),
        Pair("3", f"{run.upper()}, last", "x"),
        Pair("4", "The same original", "x"),
        Pair("5", "the same\noriginal.", "y"),
        Pair("6", "gamma", "x"),
        Pair("7", f"Before it. {EXAMPLES[0].original}", "x"),
    ]
    table = split(pairs, folds=4, seed=0, run=12)
    groups = {frozenset(names) for _, names in table[~table["example"]].groupby("group")["pair"]}
    assert groups == {frozenset("0123"), frozenset("45"), frozenset("6"), frozenset("7")}
    assert (table.groupby("group")["fold"].nunique() == 1).all()
    assert table.loc[table["pair"].isin(["7", "Example 1"]), "group"].nunique() == 1


def segments(pairs):
    number = np.arange(2 * pairs) // 2
    columns = {"pair": number, "group": number, "fold": number % 2, "kind": "", "example": False}
    return pd.DataFrame(columns).assign(rewritten=[False, True] * pairs)


def test_no_model_sees_its_test_fold_or_an_example():
    table = segments(6)
    table.loc[10:, "example"] = True
    identities = pd.DataFrame({"x": np.arange(12.0)})
    _, models = cross_validate(KNeighborsClassifier(1), identities, table, "predict")
    assert [model._fit_X[:, 0].tolist() for model in models] == [[2, 3, 6, 7], [0, 1, 4, 5, 8, 9]]


def test_measures_worked_out_by_hand():
    record = measure(judge_classes(segments(4), np.array([0, 1, 0, 1, 1, 1, 1, 0])))
    assert record.metrics["accuracy"] == 5 / 8
    assert record.metrics["rewritten.precision"] == 3 / 5
    assert record.metrics["rewritten.recall"] == 3 / 4
    assert record.metrics["original.precision"] == 2 / 3
    assert record.metrics["original.f_score"] == 4 / 7
    assert record.folds["accuracy"] == [3 / 4, 2 / 4]


def test_a_tie_is_a_wrong_ranking():
    assert judge_order(segments(3), np.array([0, 1, 2, 2, 1, 0]))["right"].tolist() == [True, False, False]


def test_intervals_match_the_normal_one_and_widen_with_groups():
    values = np.repeat([0, 1], 200)
    alone, grouped = mean(values, np.arange(400)), mean(values, np.arange(400) // 25)
    assert alone.high - alone.low == pytest.approx(2 * 1.96 * 0.5 / 20, rel=0.1)
    assert grouped.high - grouped.low == pytest.approx(2 * 1.96 * 0.5 / 4, rel=0.15)


def test_a_share_of_none_or_all_has_the_exact_interval_for_its_groups():
    right = np.ones(100, dtype=bool)
    assert mean(right, np.arange(100)) == pytest.approx((1, 0.9638, 1), abs=1e-4)  # Clopper and Pearson's
    assert mean(right, np.arange(100) // 10) == pytest.approx((1, 0.6915, 1), abs=1e-4)
    assert mean(~right, np.arange(100) // 10) == pytest.approx((0, 0, 0.3085), abs=1e-4)
    assert mean(right, np.arange(100).clip(max=9)).low < 0.1  # ten groups, of which one is nearly all
    assert ratio([0, 0], [0, 0], [0, 1]) == (0, 0, 1)
    assert difference(right, right, np.arange(100)) == pytest.approx((0, -0.0362, 0.0362), abs=1e-4)


def test_the_seed_of_a_dataset_gives_its_own_folds_and_another_seed_others():
    table = split([Pair(str(n), f"text {n}", "x", writer=str(n // 2)) for n in range(40)], 4, 1, 12)
    assert with_folds(table, 1).equals(table)
    other = with_folds(table, 2)
    assert not other.equals(table) and (other.groupby("group")["fold"].nunique() == 1).all()


def test_paired_effect_size():
    assert paired_effect(np.array([1.0, 2, 3]), [0, 1, 2]).value == pytest.approx(2)
    assert paired_effect(np.zeros(3), [0, 1, 2]) == (0, 0, 0)


def test_records_carry_a_format(tmp_path):
    record, path = Record({"accuracy": 0.5}, {"accuracy": [0.25, 0.75]}), tmp_path / "r.json"
    record.write(path)
    assert Record.read(path) == record
    path.write_text(path.read_text().replace('"format": 2', '"format": 3'))
    with pytest.raises(RetoldError, match="a record of format 3"):
        Record.read(path)
