"""What reaches MLflow from the real workflow."""

import json
import os
import shutil
import signal
import sys
import time
from pathlib import Path

import joblib
import pandas as pd
import pytest
import requests
from mlflow import MlflowClient
from support import free_port

METRICS = {"accuracy", "accuracy_low", "accuracy_high", "fold_accuracy", "seconds"}
APPLY = """
import json, sys, mlflow
mlflow.set_tracking_uri(sys.argv[1])
ripper, ranker = map(mlflow.pyfunc.load_model, sys.argv[2:4])
texts = json.loads(sys.argv[4])
results = ripper.predict(texts), ranker.predict({"first": texts[0::2], "second": texts[1::2]})
print(json.dumps([each["score"].tolist() for each in results]))
"""


def store(project):
    return f"sqlite:///{project.root / 'mlflow.db'}"


def by_name(project, uri=None):
    """The latest run of each record."""
    return {run.data.tags["name"]: run for run in project.runs(uri)}


def artifact(run, name):
    return Path(run.info.artifact_uri, name)


def test_every_model_has_the_same_metrics_and_preparation_stands_apart(finished):
    client, runs = MlflowClient(store(finished)), by_name(finished)
    experiments = {name: client.get_experiment(run.info.experiment_id).name for name, run in runs.items()}
    assert experiments["language_model.clean.5gram"] == experiments["artificial"] == "preparation: demo"
    for name, task, learner in [
        ("ripper_preselected", "classification", "ripper"),
        ("svm_rank", "ranking", "svm_rank"),
        ("tree_kernel", "classification", "tree_kernel"),
    ]:
        run = runs[f"artificial.{name}"]
        assert experiments[f"artificial.{name}"] == "demo" and run.data.metrics.keys() == METRICS
        common = {"dataset": "artificial", "task": task, "learner": learner, "seed": "2012"}
        assert common.items() <= run.data.params.items()
        reported = finished.metrics()[f"{task}.artificial.{name}.accuracy"]
        assert run.data.metrics["accuracy"] == pytest.approx(reported, abs=1e-6)
        assert (
            pd.read_parquet(artifact(run, "outcomes.parquet"))["right"].mean() == run.data.metrics["accuracy"]
        )
        assert "by_kind.low.accuracy" in set(
            pd.read_json(artifact(run, "figures.json"), orient="split")["figure"]
        )
        inputs = client.get_run(run.info.run_id).inputs.dataset_inputs
        assert {each.dataset.name for each in inputs} == {"artificial", "generated"}
        assert "uncommitted" not in run.data.tags
    ripper = runs["artificial.ripper_preselected"]
    assert ripper.data.params["settings.optimisations"] == "1"
    assert ripper.data.tags["mlflow.source.git.commit"] == finished.run("git", "rev-parse", "HEAD~").strip()
    assert artifact(ripper, "artificial.ripper_preselected.txt").exists()
    assert len(list(finished.root.glob("mlartifacts/**/*5gram.bin"))) == 1


def test_a_new_process_applies_the_models_to_raw_text_after_the_folder_has_moved(rerun):
    assert "track_study" in rerun.run("snakemake")
    runs, data = by_name(rerun), rerun.root / "results/demo/data"
    assert all(Path(run.info.artifact_uri).is_relative_to(rerun.root) for run in runs.values())
    names = ["artificial.ripper_preselected", "artificial.svm_rank"]
    texts = pd.read_parquet(data / "datasets/artificial.parquet")["text"][:6].tolist()
    features = pd.read_parquet(data / "features/artificial.clean.parquet")[:6]
    fits = [joblib.load(data / f"models/{name}.joblib")["model"] for name in names]
    ripper, ranker = (fit.decision_function(features[fit.feature_names_in_]) for fit in fits)
    data.rename(data.with_name("gone"))

    models = [runs[name].data.tags["model"] for name in names]
    printed = rerun.run(sys.executable, "-c", APPLY, store(rerun), *models, json.dumps(texts))
    assert json.loads(printed.splitlines()[-1]) == [
        pytest.approx(ripper),
        pytest.approx(ranker[1::2] - ranker[0::2]),
    ]


def test_an_experiment_in_dvcs_temporary_copy_is_logged_to_the_project_with_its_diff(rerun):
    before = by_name(rerun)["artificial.tree_kernel"].info.run_id
    step = "src/retold/studies/rewriting/steps/tree_kernel.py"
    with (rerun.root / step).open("a") as file:
        file.write("# An idea\n")
    rerun.run(
        "dvc", "exp", "run", "--temp", "--name=idea", "-S", "config/defaults.yaml:tree_kernel.label=word"
    )
    run = by_name(rerun)["artificial.tree_kernel"]
    assert run.data.params["settings.label"] == "word" and run.info.run_name.endswith("(uncommitted)")
    assert (run.data.tags["uncommitted"], run.data.tags["dvc_experiment"]) == (step, "idea")
    assert "+# An idea" in artifact(run, "uncommitted.diff").read_text()
    assert "Paired permutation test" in rerun.run("retold", "compare", before, run.info.run_id)


def test_a_new_clone_logs_the_committed_studies_to_a_server_once_it_is_up(finished, tmp_path):
    clone, port = finished.clone(tmp_path / "clone"), free_port()
    uri = f"http://127.0.0.1:{port}"
    refusal = clone.run(
        "snakemake", "track", fails=True, MLFLOW_TRACKING_URI=uri, MLFLOW_HTTP_REQUEST_MAX_RETRIES=0
    )
    assert "The results are saved, and the next run logs them" in refusal

    places = [
        f"--backend-store-uri=sqlite:///{tmp_path}/server.db",
        f"--artifacts-destination={tmp_path}/files",
    ]
    command = ["mlflow", "server", "--app-name=retold", "--host=127.0.0.1", f"--port={port}", "--workers=1"]
    server = clone.start(*command, *places, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false")
    try:
        while not _answers(uri):
            assert server.poll() is None, server.communicate()[0]
            time.sleep(0.3)
        assert "machine_learning" in requests.get(uri, timeout=30).text
        clone.run("snakemake", "track", MLFLOW_TRACKING_URI=uri)
        assert by_name(clone, uri).keys() == by_name(finished).keys()
        assert not any("model" in run.data.tags for run in clone.runs(uri))
        assert not (clone.root / "mlflow.db").exists() and not list(clone.root.glob("results/**/*.parquet"))

        # When the data arrives, the scores and models join the same runs.
        shutil.copytree(
            finished.root / "results/demo/data", clone.root / "results/demo/data", dirs_exist_ok=True
        )
        clone.run("snakemake", "track", MLFLOW_TRACKING_URI=uri)
        assert len(clone.runs(uri)) == len(finished.runs())
        assert {"model", "outcomes"} <= by_name(clone, uri)["artificial.svm_rank"].data.tags.keys()
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.communicate()
    assert list((tmp_path / "files").rglob("report.html"))


def _answers(uri):
    try:
        return requests.get(f"{uri}/health", timeout=5).ok
    except requests.RequestException:
        return False
