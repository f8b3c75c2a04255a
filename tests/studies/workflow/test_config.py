import shutil

import pytest
import yaml
from project import ROOT, TINY

from retold.errors import RetoldError
from retold.studies.workflow.config import experiments, load_config, merge, own_files
from retold.studies.workflow.plans import variants


@pytest.fixture
def load(tmp_path):
    shutil.copytree(ROOT / "config", tmp_path / "config")

    def load(changes):
        (tmp_path / "config" / "mine.yaml").write_text(yaml.safe_dump(merge(TINY, changes)))
        return load_config(tmp_path, {"study": "mine"})

    return load


@pytest.mark.parametrize(
    ("study", "annotator"), [("demo", "spacy"), ("standard", "spacy"), ("paper", "stanza")]
)
def test_each_study_passes_the_schema(study, annotator):
    assert load_config(ROOT, {"study": study})["annotation"]["annotator"] == annotator


def test_an_overlay_merges_by_key_and_null_removes(load):
    config = load({"ripper": {"quantiles": 3}})
    assert (config["ripper"]["quantiles"], config["ripper"]["description_length_surplus"]) == (3, 64)
    assert list(config["experiments"]) == ["ripper_preselected", "svm_rank", "tree_kernel"]


def test_a_control_is_its_experiment_but_for_what_it_changes(load):
    config = load(
        {"controls": {"raw": {"like": "svm_rank", "about": "", "settings": {"standardise": False}}}}
    )
    plans = experiments(config, "artificial")
    assert plans["raw"] == merge(plans["svm_rank"], {"settings": {"standardise": False}}) != plans["svm_rank"]


def test_lists_sweep_and_the_first_values_keep_the_plain_name(load):
    control = {"like": "svm_rank", "about": "", "settings": {"paired": False}}
    config = load({"seed": [1, 2], "svm_rank": {"c": [1.0, 0.25]}, "controls": {"odd": control}})
    found = {
        name: (each.swept, each.seed)
        for name, each in variants(config, "artificial").items()
        if each.task == "ranking"
    }
    assert found == {
        "svm_rank": ({"c": 1.0}, 1),
        "svm_rank@seed=2": ({"c": 1.0}, 2),
        "svm_rank@c=0_25": ({"c": 0.25}, 1),
        "svm_rank@c=0_25@seed=2": ({"c": 0.25}, 2),
        "odd": ({}, 1),
    }
    assert (
        experiments(config, "artificial")["svm_rank"]
        == experiments(load({"seed": 1}), "artificial")["svm_rank"]
    )


def test_a_detectors_files_are_the_studys_own(load, tmp_path):
    for name in ("mine.py", "weights.bin", "artificial.csv"):
        (tmp_path / name).touch()
    mine = {
        "detector": "mine:Mine",
        "task": "ranking",
        "files": ["weights.bin"],
        "settings": {"sizes": [[1, 2]]},
    }
    theirs = {"predictions": "{dataset}.csv", "task": "classification"}
    config = load({"seed": [1, 2], "experiments": {"mine": mine, "theirs": theirs}})
    assert sorted(own_files(config).values()) == ["artificial.csv", "mine.py", "weights.bin"]
    plans = experiments(config, "artificial")
    assert plans["mine@seed=2"]["settings"] == {"sizes": [1, 2]} and "theirs@seed=2" not in plans


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"language_model": {"segmnets": 5}},
            "unknown key `language_model.segmnets`; did you mean `segments`?",
        ),
        ({"folds": 1}, "`folds`: 1 is less than the minimum of 2"),
        ({"datasets": {"artificial": {"corpus": "pan"}}}, "there is no corpus `pan`"),
        ({"datasets": {"own": {"pairs": "gone.csv"}}}, "`datasets.own.pairs`: gone.csv does not exist"),
        ({"tools": {"kenlm": "config"}}, "`tools.kenlm`: config holds no lmplz"),
        ({"experiments": {"svm_rank": {"settings": {"k": 1}}}}, "unknown key `svm_rank.settings.k`"),
        ({"experiments": {"svm_rank": {"settings": {"c": -1}}}}, "`svm_rank.settings.c`: -1 is less than"),
        ({"svm_rank": {"c": [1, -1]}}, "settings.c`: -1 is less than"),
        ({"seed": [1, 1]}, "`seed`: [1, 1] has non-unique elements"),
        (
            {"experiments": {"mine": {"task": "ranking"}}},
            "needs one of `learner`, `detector` and `predictions`",
        ),
        ({"experiments": {"mine": {"detector": "a:B"}}}, "'task' is a dependency of 'detector'"),
        (
            {"experiments": {"mine": {"detector": "my/a.py:B", "task": "ranking"}}},
            "such as my.detectors:Mine",
        ),
        ({"experiments": {"mine": {"detector": "my.a:B", "task": "ranking"}}}, "there is no file my/a.py"),
        ({"experiments": {"mine": {"predictions": "a.csv", "task": "ranking"}}}, "a.csv does not exist"),
        (
            {"experiments": {"svm_rank": {"datasets": ["gone"]}}},
            "there is no `gone`; choose among artificial",
        ),
        ({"experiments": {"best": {"learner": "tree_kernel"}}}, "`best` cannot be the name"),
        ({"controls": {"odd": {"like": "gone", "about": ""}}}, "there is no experiment `gone`"),
    ],
)
def test_a_mistake_is_named(load, changes, message):
    with pytest.raises(RetoldError, match=r"config/mine\.yaml") as caught:
        load(changes)
    assert message in str(caught.value)


def test_an_unknown_study_lists_the_known_ones():
    with pytest.raises(RetoldError, match="choose one of demo, paper, standard"):
        load_config(ROOT, {"study": "standart"})
