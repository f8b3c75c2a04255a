"""What a study makes, and what it makes again."""

import json
import os
import re
import signal
import time
import zipfile
from pathlib import Path

import pytest
from project import ROOT, rules_in

from retold.studies.workflow.stages import write_pipeline

LEARNERS = {"ripper", "svm_rank", "tree_kernel"}


def test_a_study_writes_its_metrics_tables_and_report(finished):
    metrics, results = finished.metrics(), finished.root / "results" / "demo"
    assert metrics["datasets.artificial.pairs"] == 32
    assert metrics["language_model.segments"] == 500
    assert metrics["ranking.artificial.svm_rank.accuracy"] > 0.7
    for model in ("ripper_preselected", "tree_kernel"):
        low, value, high = (
            metrics[f"classification.artificial.{model}.accuracy{end}"] for end in ("_low", "", "_high")
        )
        assert 0 <= low <= value <= high <= 1
    assert "classification.artificial.ripper_preselected.rewritten.f_score" in metrics
    assert not [name for name in metrics if "second" in name]
    assert {"table1.csv", "table2.csv", "table3.csv"} <= {
        path.name for path in (results / "tables").iterdir()
    }
    page = (results / "report.html").read_text()
    assert "The cases in this study are generated" in page
    assert set(re.findall(r'(?:src|href)="(.{1,5})', page)) == {"data:", "#sect"}


def test_git_gets_the_results_and_neither_data_nor_local_paths(finished):
    tracked = finished.run("git", "ls-files", "results", "dvc.lock").splitlines()
    assert {"results/demo/metrics.json", "results/demo/report.html", "dvc.lock"} <= set(tracked)
    assert not [name for name in tracked if "/data/" in name or "/logs/" in name]
    assert not [name for name in tracked if str(finished.root.parent) in (finished.root / name).read_text()]


def test_dvc_runs_the_real_stages_briefly_and_ends_on_the_headlines(finished):
    printed = (finished.root.parent / "printed.txt").read_text()
    stages = ["corpora", "language_models", "features", "experiments", "report", "track"]
    assert re.findall(r"Running stage '(\w+)'", printed) == stages
    assert "[1/3] annotate artificial 0" in printed and "WARNING" not in printed
    assert len(printed.splitlines()) < 100
    ending = printed.partition("Running stage 'track'")[2]
    assert (
        f"SVM-rank on artificial: {finished.metrics()['ranking.artificial.svm_rank.accuracy']:.1%}" in ending
    )
    assert "Report: results/demo/report.html" in ending


def test_snakemakes_own_report_holds_the_results(rerun, tmp_path):
    rerun.run("snakemake", "results", "--report", tmp_path / "report.zip")
    held = {Path(name).name for name in zipfile.ZipFile(tmp_path / "report.zip").namelist()}
    assert {"metrics.json", "table2.csv", "accuracy.artificial.svg"} <= held


def test_a_second_run_does_nothing_and_logs_nothing(rerun):
    before = len(rerun.runs())
    assert re.findall(r"Running stage '(\w+)'", rerun.run("dvc", "repro")) == ["experiments", "track"]
    assert rules_in(rerun.run("snakemake")) <= {"track_study"}
    assert "Nothing to be done" in rerun.run("snakemake")
    assert len(rerun.runs()) == before
    assert not rerun.changed_files()


def test_one_learners_parameter_reruns_that_learner_and_the_report(rerun):
    before = len(rerun.runs())
    output = rerun.run("dvc", "exp", "run", "-S", "config/defaults.yaml:tree_kernel.label=word")
    assert rules_in(output) == {"tree_kernel", "report", "track"}
    changed = json.loads(rerun.run("dvc", "metrics", "diff", "--json").splitlines()[-1])[
        "results/demo/metrics.json"
    ]
    assert changed and all(".tree_kernel." in name for name in changed)
    new = rerun.runs()[before:]
    assert [run.data.tags["name"] for run in new] == ["artificial.tree_kernel", "study"]
    assert new[0].data.params["settings.label"] == "word"

    rerun.run("git", "reset", "--hard")
    rerun.run("dvc", "checkout")
    assert rerun.planned() == set()


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ("studies/rewriting/learners/ranker.py", {"svm_rank", "report"}),
        ("text/lists/stopwords.txt", {"features", "statistics", "ripper", "svm_rank", "report"}),
        ("studies/report/study.html", {"report"}),
        ("cli/check.py", set()),
    ],
)
def test_changed_code_reruns_what_depends_on_it(rerun, file, rules):
    with (rerun.root / "src" / "retold" / file).open("a") as code:
        code.write("\n")
    assert rerun.planned() == rules


def test_a_clone_that_pulls_recomputes_nothing(rerun, tmp_path):
    rerun.run("dvc", "remote", "add", "--default", "store", tmp_path / "remote")
    rerun.run("dvc", "push", "dvc.yaml")
    rerun.commit()
    clone = rerun.clone(tmp_path / "clone")
    clone.run("dvc", "pull", "dvc.yaml")
    assert clone.planned() == set()
    assert rules_in(clone.run("dvc", "repro")) <= {"track"}
    assert not clone.changed_files()


def test_a_new_clone_leaves_git_clean_even_if_its_run_is_killed_and_resumed(finished, tmp_path):
    project = finished.clone(tmp_path / "clone")
    process = project.start("dvc", "repro")
    results = project.root / "results" / "demo"
    while not (results / "logs" / "language_models" / "text.log").exists():
        assert process.poll() is None, process.communicate()[0]
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGSTOP)
    assert "another run is working" in project.run("snakemake", fails=True)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    for name in ("clean.txt", "leaky.txt"):
        (results / "data" / "language_models" / name).write_text("half a sen")
    (results / "records" / "language_model.json").write_text('{"format": 1, "met')

    resumed = rules_in(project.run("dvc", "repro"))
    assert {"training_text", *LEARNERS} <= resumed and "generate_corpus" not in resumed
    assert not project.changed_files()
    assert len(project.runs()) == len(finished.runs())


def test_a_wrong_key_stops_the_run_with_one_message(project):
    project.change_study({"riper": {}})
    output = project.run("snakemake", fails=True)
    assert "unknown key `riper`; did you mean `ripper`?" in output and "Traceback" not in output


def test_the_standard_studys_pipeline_is_the_top_ones_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy = write_pipeline(ROOT, "standard", [])
    assert copy.read_text() == (ROOT / copy).read_text()
