import shutil

import pytest
import yaml
from project import ROOT, TINY

from retold.errors import RetoldError
from retold.studies.workflow.config import experiments, load_config, merge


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
