import numpy as np
import pandas as pd

from retold.studies.rewriting.features import PAPER_FEATURES
from retold.studies.rewriting.kinds import measure_kinds
from retold.studies.rewriting.statistics import lengths


def dataset(shifts, pairs=80):
    """Each kind's rewrites differ from their originals in F2, by its shift."""
    pair = np.arange(2 * pairs * len(shifts)) // 2
    rows = pd.DataFrame({"kind": np.repeat(list(shifts), 2 * pairs), "group": pair, "fold": pair % 2})
    rows = rows.assign(rewritten=rows.index % 2 == 1, example=False)
    features = pd.DataFrame(np.random.default_rng(0).normal(size=(len(rows), 25)), columns=PAPER_FEATURES)
    features["F2"] += rows["kind"].map(shifts) * rows["rewritten"]
    return rows, features


def test_a_kind_that_moves_the_other_way_is_learnt_alone_and_reversed_in_transfer():
    found = measure_kinds(dataset({"shorter": -6, "longer": 6}), dataset({"crowd": -6}), 0)
    for task in ("classification", "ranking"):
        assert min(found[f"{kind}.{task}.own_kind"] for kind in ("shorter", "longer")) > 0.9
        assert 0.35 < found[f"longer.{task}.length_only"] < 0.65
    assert found["shorter.ranking.transferred"] > 0.9 and found["longer.ranking.transferred"] < 0.1
    assert found["shorter.effect_sizes.F2"] < -2 < 2 < found["longer.effect_sizes.F2"]
    assert "longer.ranking.transferred" not in measure_kinds(dataset({"longer": 6}), None, 0)


def test_the_largest_text_in_bytes_need_not_have_the_most_words():
    texts = ["a b c d", "x", "extraordinarily long-winded", "y z"]
    rows = pd.DataFrame(
        {"text": texts, "words": [4, 1, 3, 2], "rewritten": [False, True] * 2, "group": [0, 0, 1, 1]}
    )
    found = lengths(rows)
    assert (found["original.max_words"], found["original.words_in_largest"]) == (4, 2)
