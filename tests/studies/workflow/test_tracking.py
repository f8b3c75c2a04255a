"""What reaches MLflow."""

import os
import signal
import time

import requests
from project import Project
from support import free_port


def test_a_study_is_a_parent_run_with_a_child_for_each_experiment(finished):
    runs = {run.info.run_name: run for run in finished.runs()}
    parent = runs.pop("demo")
    assert {"language_model.clean.5gram", "artificial.features.clean", "artificial.svm_rank"} <= runs.keys()
    assert {run.data.tags["mlflow.parentRunId"] for run in runs.values()} == {parent.info.run_id}
    assert finished.metrics().items() <= parent.data.metrics.items()

    ripper = runs["artificial.ripper_preselected"]
    assert (
        ripper.data.metrics["accuracy"]
        == finished.metrics()["classification.artificial.ripper_preselected.accuracy"]
    )
    assert {"fold_accuracy", "seconds.total"} <= ripper.data.metrics.keys()
    assert ripper.data.params["experiment.settings.optimisations"] == "1"
    assert ripper.data.tags["mlflow.source.git.commit"] == finished.run("git", "rev-parse", "HEAD~").strip()
    assert len(ripper.data.tags["sha256.artificial.parquet"]) == 64
    assert list((finished.root / "mlartifacts").rglob("artificial.ripper_preselected.txt"))


def test_a_new_clone_logs_the_committed_studies_to_a_server_once_it_is_up(finished, tmp_path):
    finished.run("git", "clone", ".", tmp_path / "clone")
    clone, port = Project(tmp_path / "clone"), free_port()
    uri = f"http://127.0.0.1:{port}"
    refusal = clone.run(
        "snakemake", "track", fails=True, MLFLOW_TRACKING_URI=uri, MLFLOW_HTTP_REQUEST_MAX_RETRIES=0
    )
    assert "The results are saved, and the next run logs them" in refusal

    store = [
        f"--backend-store-uri=sqlite:///{tmp_path}/server.db",
        f"--artifacts-destination={tmp_path}/files",
    ]
    command = ["mlflow", "server", "--host=127.0.0.1", f"--port={port}", "--workers=1", *store]
    server = clone.start(*command, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false")
    try:
        while not _answers(uri):
            assert server.poll() is None, server.communicate()[0]
            time.sleep(0.3)
        for _ in range(2):
            clone.run("snakemake", "track", MLFLOW_TRACKING_URI=uri)
        assert [run.info.run_name for run in clone.runs(uri)] == [
            run.info.run_name for run in finished.runs()
        ]
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.communicate()
    assert list((tmp_path / "files").rglob("report.html"))
    assert not (clone.root / "mlflow.db").exists() and not (clone.root / "results/demo/data").exists()


def _answers(uri):
    try:
        return requests.get(f"{uri}/health", timeout=5).ok
    except requests.RequestException:
        return False
