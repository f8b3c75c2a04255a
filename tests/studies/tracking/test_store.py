"""MLflow's store keeps its history. These start from one that release 0.1.0 made in another folder."""

import shutil
from pathlib import Path

import pytest
from mlflow import MlflowClient
from project import ROOT

from retold.studies.evaluation.record import Record
from retold.studies.tracking.location import Location
from retold.studies.tracking.runs import display_name, runs_of
from retold.studies.workflow.steps import track

STORED = ROOT / "tests" / "stored"


@pytest.fixture
def client(tmp_path, monkeypatch):
    shutil.unpack_archive(STORED / "mlflow-1.tar.gz", tmp_path, filter="data")
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.chdir(tmp_path / "results" / "demo")
    return MlflowClient(f"sqlite:///{tmp_path / 'mlflow.db'}")


def runs(client, experiment):
    found = client.search_runs([client.get_experiment_by_name(experiment).experiment_id])
    return {run.info.run_name: run for run in found}


def test_a_store_of_the_first_release_keeps_its_runs_and_their_files(client):
    before = runs(client, "retold")
    track.run()
    after = runs(client, "retold")
    assert after.keys() == {"demo", "artificial", "artificial.svm_rank"}
    assert all(after[name].data.to_dictionary() == before[name].data.to_dictionary() for name in after)
    record = Record.read(Path(after["artificial.svm_rank"].info.artifact_uri, "artificial.svm_rank.json"))
    assert (
        record.metrics["accuracy"] == runs(client, "demo")["1 art svm_rank"].data.metrics["accuracy"] == 0.995
    )


def test_a_deleted_experiment_is_logged_afresh_but_a_deleted_run_is_not(client, tmp_path):
    track.run()
    client.delete_run(runs(client, "demo")["2 report"].info.run_id)
    track.run()
    assert runs(client, "demo").keys() == {"1 art svm_rank"} and not Location.of(tmp_path).lacks("demo")

    deleted = client.get_experiment_by_name("demo").experiment_id
    client.delete_experiment(deleted)
    assert Location.of(tmp_path).lacks("demo")
    track.run()
    assert runs(client, "demo").keys() == {"1 art svm_rank", "2 report"}
    client.restore_experiment(deleted)
    assert "1 art svm_rank" in runs(client, f"demo (deleted, {deleted})")


def test_scores_that_are_not_the_records_own_are_not_logged(client):
    shutil.copy(STORED / "record-2.json", "records/artificial.shorter.json")
    Path("data/outcomes").mkdir(parents=True)
    Path("data/outcomes/artificial.shorter.parquet").write_text("from another commit")
    track.run()
    run = runs(client, "demo")["1 art shorter (uncommitted)"]
    assert run.data.params["learner"] == "my.detectors:Shorter" and "outcomes" not in run.data.tags


def test_best_gives_a_run_for_each_task_with_the_metrics_of_any_other_model():
    figures = {"accuracy": 0.8, "accuracy_low": 0.7, "accuracy_high": 0.9, "by_kind.low.accuracy": 0.6}
    best = {
        f"{task}.{name}": value for task in ("classification", "ranking") for name, value in figures.items()
    }
    plan = {"experiment": {"learner": "ripper", "seed": 7}}
    records = {
        "best.essays@seed=7": Record(best | {"ranking.accuracy": 0.85}, parameters={"seed": 7}),
        "essays.ripper_simplification": Record(figures, parameters=plan),
        "essays_2.ripper_simplification": Record(figures, parameters=plan),
    }
    *others, segment, pair = sorted(runs_of(records), key=lambda run: "best" in run.title)
    assert segment.metrics == others[0].metrics == pair.metrics | {"accuracy": 0.8} != pair.metrics
    common = {"dataset": "essays", "task": "ranking", "learner": "best", "seed": 7}
    assert common.items() <= pair.parameters.items()
    assert pair.outcomes == "data/outcomes/essays.best_pair@seed=7.parquet"
    names = [display_name(run, 1, ["essays", "essays_2"])[:20] for run in others]
    assert names == ["1 essays ripper_simp", "1 essays_ ripper_sim"]
