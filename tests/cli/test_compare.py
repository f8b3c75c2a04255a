import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from retold.cli import main


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "results/demo/data/outcomes"
    folder.mkdir(parents=True)

    def save(name, right, group_size=1, segments=False, **columns):
        """A ranker's outcomes, or a classifier's, with two for each pair."""
        rows = np.arange(len(right)) * (1 if segments else 2)
        table = {"pair": rows // 2, "rewritten": rows % 2 == 1, "words": 9, "group": rows // 2 // group_size}
        pd.DataFrame(table | {"right": np.array(right, bool)} | columns, rows).to_parquet(
            folder / f"{name}.parquet"
        )

    return save


@pytest.fixture
def compare(capsys):
    def compare(*names):
        assert main(["compare", *names, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return compare


@pytest.mark.parametrize(("wins", "losses", "tolerance"), [(9, 2, 1e-9), (30, 18, 0.01)])
def test_on_independent_items_it_is_mcnemars_exact_test(save, compare, wins, losses, tolerance):
    save("d.one", [1] * wins + [0] * losses + [1] * 50)
    save("d.other", [0] * wins + [1] * losses + [1] * 50)
    found = compare("d.one", "demo/d.other")
    assert found["p_value"] == pytest.approx(binomtest(wins, wins + losses).pvalue, abs=tolerance)
    assert found["difference"]["value"] == pytest.approx((wins - losses) / (wins + losses + 50))


def test_wins_within_one_group_count_once(save, capsys):
    for size, verdict in [(1, "d.one is better"), (20, "no difference is shown")]:
        save("d.one", [1] * 100, size)
        save("d.other", [0] * 20 + [1] * 80, size)
        main(["compare", "d.other", "d.one"])
        assert verdict in capsys.readouterr().out


def test_only_shared_pairs_count_and_other_tasks_are_pointed_out(save, compare):
    save("d.classifier", [1, 1, 1, 0, 0, 0], segments=True)
    save("d.ranker", [1, 1])
    found = compare("d.classifier", "results/demo/data/outcomes/d.ranker.parquet")
    assert (found["first"]["value"], found["second"]["value"], found["pairs"]) == (0.75, 1, 2)
    assert found["notes"][0].endswith(": 1.") and "The tasks differ" in found["notes"][1]


def test_aligners_are_compared_by_plagdet(save, compare):
    tally = {"cases": 1, "correct": 1, "detections": 1, "hits": 1, "cases_hit": 1}
    for name, covered in {"a.whole": 1.0, "a.half": 0.5}.items():
        table = pd.DataFrame(tally | {"covered": covered, "pair": range(6), "group": range(6)})
        table.to_parquet(f"results/demo/data/outcomes/{name}.parquet")
    found = compare("a.whole", "a.half")
    assert (found["difference"]["value"], found["p_value"]) == pytest.approx((1 / 3, 2 / 2**6))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("data.onne", "did you mean data.one?"),
        ("gone/data.one", "holds no scores"),
        ("other.one", "judged no pair in common"),
        ("old.parquet", "run its study again"),
        ("notes.txt", "not a study's Parquet file"),
        ("0" * 32, "MLFLOW_TRACKING_URI is not set"),
    ],
)
def test_what_cannot_be_compared_is_named(save, tmp_path, monkeypatch, capsys, name, message):
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    save("data.one", [1, 0])
    save("other.one", [1, 0], words=30)
    pd.DataFrame({"group": [0], "right": [True]}).to_parquet("old.parquet")
    (tmp_path / "notes.txt").write_text("Not scores.")
    assert main(["compare", "data.one", name]) == 1
    assert message in capsys.readouterr().err
