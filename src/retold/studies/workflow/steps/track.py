"""Logs to MLflow every study's records that the store lacks. No other code writes to MLflow."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "2")  # or a server that is down costs minutes

from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import Metric, Param, ViewType
from mlflow.exceptions import MlflowException

from retold.errors import RetoldError
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record, file_hash

EXPERIMENT = "retold"


def run(*, logged: Path | None = None) -> None:
    results = Path.cwd().parent
    root = results.parent
    uri = os.environ.get("MLFLOW_TRACKING_URI")
    try:
        with FileLock(results / ".mlflow.lock"):  # jobs that open a new SQLite store at once crash
            store = Store(uri or f"sqlite:///{root / 'mlflow.db'}", root / "mlartifacts")
            for path in sorted(results.glob("*/records/study.json")):
                store.log_study(path.parents[1])
    except MlflowException as error:
        where = "MLFLOW_TRACKING_URI" if uri else "mlflow.db"
        raise RetoldError(
            f"MLflow's store at {where} cannot be used. The results are saved, and the next run logs them. "
            f"({str(error).splitlines()[0]})"
        ) from error
    if logged:
        logged.touch()


class Store:
    """A run stands for one record, known by the hash of its file."""

    def __init__(self, uri: str, artifacts: Path) -> None:
        self._client = MlflowClient(uri)
        found = self._client.get_experiment_by_name(EXPERIMENT)
        location = str(artifacts) if uri.startswith("sqlite:") else None
        self._experiment = (
            found.experiment_id if found else self._client.create_experiment(EXPERIMENT, location)
        )
        self._runs: dict[str, str] = {}
        for each in self._all_runs():
            if (identity := each.data.tags.get("record")) is None:
                continue
            if each.info.status == "FINISHED":
                self._runs[identity] = each.info.run_id
            elif each.info.lifecycle_stage == "active":  # logging it was cut short
                self._client.delete_run(each.info.run_id)

    def _all_runs(self) -> Iterator[Any]:
        token = None
        while True:
            page = self._client.search_runs([self._experiment], run_view_type=ViewType.ALL, page_token=token)
            yield from page
            if not (token := page.token):
                return

    def log_study(self, folder: Path) -> None:
        path = folder / "records" / "study.json"
        children = {
            folder / name: digest for name, digest in Record.read(path).data.items() if "records/" in name
        }
        if not all(child.exists() and file_hash(child) == digest for child, digest in children.items()):
            print(f"{folder.name}: left for later, as its last run has not finished")
            return
        parent = self._log(path, folder.name, {})
        for child in children:
            self._log(child, child.stem, {"mlflow.parentRunId": parent})

    def _log(self, path: Path, name: str, tags: dict[str, str]) -> str:
        identity, folder = file_hash(path), path.parents[1]
        if identity in self._runs:
            return self._runs[identity]
        record = Record.read(path)
        start = int(record.started * 1000)
        end = start + int(record.seconds["total"] * 1000)
        tags |= {"record": identity, "study": folder.name, "code": record.code}
        tags |= {"mlflow.source.git.commit": record.commit, "mlflow.source.name": "retold"}
        tags |= {f"sha256.{Path(file).name}": digest for file, digest in record.data.items()}
        run_id = self._client.create_run(self._experiment, start, tags, name).info.run_id

        overall = record.metrics | {f"seconds.{part}": seconds for part, seconds in record.seconds.items()}
        metrics = [Metric(key, value, end, 0) for key, value in overall.items()]
        for key, values in record.folds.items():
            metrics += [Metric(f"fold_{key}", value, end, fold) for fold, value in enumerate(values, start=1)]
        parameters = [Param(key, str(value)) for key, value in flatten(record.parameters).items()]
        self._client.log_batch(run_id, metrics, parameters)
        for artifact in (path, *(folder / each for each in record.artifacts)):
            if artifact.exists():
                self._client.log_artifact(run_id, str(artifact))
        self._client.set_terminated(run_id, "FINISHED", end)
        self._runs[identity] = run_id
        print(f"{folder.name}: logged {name}")
        return run_id
