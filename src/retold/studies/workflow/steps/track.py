"""Logs to MLflow every study's records that the store lacks. No other step writes to MLflow."""

import os
from pathlib import Path

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "2")  # or a server that is down costs minutes

from filelock import FileLock
from mlflow.exceptions import MlflowException

from retold.errors import RetoldError
from retold.studies.tracking.location import Location
from retold.studies.tracking.store import open_store
from retold.studies.tracking.study_log import StudyLog


def run(*, logged: Path | None = None) -> None:
    results = Path.cwd().parent
    location = Location.of(results.parent)
    try:
        with FileLock(location.lock):  # jobs that open a new SQLite store at once crash
            client = open_store(location)
            for folder in sorted({path.parents[1] for path in results.glob("*/records/*.json")}):
                StudyLog(client, folder, location.artifacts).update()
    except MlflowException as error:
        where = "mlflow.db" if location.is_default else "MLFLOW_TRACKING_URI"
        raise RetoldError(
            f"MLflow's store at {where} cannot be used. The results are saved, and the next run logs them. "
            f"({str(error).splitlines()[0]})"
        ) from error
    if logged:
        logged.touch()
