"""However a study is stopped, the same command finishes it with the results of a clean run."""

import os
import random
import signal
import time

import pytest
from project import TINY, Project, rules_in
from support import free_port

_STARTS = ("Running stage", "[")
_STEPS = 25  # the jobs of the tiny study, and DVC's six stages


def assert_same(project, finished):
    ours, clean = (each.root / "results" / "demo" for each in (project, finished))
    for pattern in ("metrics.json", "report.html", "tables/*", "rules/*", "data/models/*"):
        files = [{path.name: path.read_bytes() for path in top.glob(pattern)} for top in (ours, clean)]
        assert files[0] == files[1] != {}, pattern
    logged = [sorted(run.data.tags["name"] for run in each.runs()) for each in (project, finished)]
    assert logged[0] == logged[1]


@pytest.mark.parametrize("seed", range(20))
def test_a_kill_at_any_point(project, finished, seed):
    process, chance = project.start("dvc", "repro", PYTHONUNBUFFERED=1), random.Random(seed)
    starts = (line for line in process.stdout if line.startswith(_STARTS))
    for _ in range(1 + seed * _STEPS // 20):
        next(starts)
    time.sleep(chance.uniform(0, 4))
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    project.run("dvc", "repro")
    assert_same(project, finished)


@pytest.mark.parametrize("size", ["300k", "1500k"])
def test_a_full_disk(finished, small_disk, size):
    study = Project(small_disk.folder)
    (study.root / "config").mkdir()
    study.write_study("demo", TINY)
    small_disk.resize(size)
    assert "No space left on device" in study.run("retold", "reproduce", "--dir", ".", fails=True)
    small_disk.resize("200m")
    study.run("retold", "reproduce", "--dir", ".")
    assert_same(study, finished)


def test_mlflow_down(project, finished):
    refusal = project.run("dvc", "repro", fails=True, MLFLOW_TRACKING_URI=f"http://127.0.0.1:{free_port()}")
    assert "The results are saved, and the next run logs them" in refusal
    assert project.metrics() == finished.metrics()
    assert rules_in(project.run("dvc", "repro")) == {"track"}
    assert_same(project, finished)


def test_two_runs_in_one_folder(project, finished):
    runs = [project.start("snakemake") for _ in range(2)]
    refused = ["another run is working" in run.communicate()[0] for run in runs]
    assert refused == [run.returncode != 0 for run in runs] and sum(refused) == 1
    assert_same(project, finished)
