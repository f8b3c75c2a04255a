"""Finds the file of a model's scores: in a study's folder, or among the artifacts of an MLflow run."""

import difflib
import os
import re
from pathlib import Path

from retold.errors import RetoldError

ARTIFACT = "outcomes.parquet"
"""What every model's run calls that file."""


def find_scores(name: str, study: str, root: Path, downloads: Path) -> Path:
    """`name` is a file, an MLflow run's id, or `[STUDY/]DATASET.EXPERIMENT` in the project at `root`."""
    if Path(name).is_file():
        return Path(name)
    if re.fullmatch("[0-9a-f]{32}", name):
        return _from_run(name, root, downloads)
    given, _, model = name.rpartition("/")
    folder = root / "results" / (given or study) / "data" / "outcomes"
    if (path := folder / f"{model}.parquet").is_file():
        return path
    if not (known := sorted(each.stem for each in folder.glob("*.parquet"))):
        raise RetoldError(
            f"{name}: no such file, and {folder} holds no scores; run the study or pull its data"
        )
    close = difflib.get_close_matches(model, known, n=1, cutoff=0.85)
    hint = f"did you mean {close[0]}?" if close else f"choose among {', '.join(known)}"
    raise RetoldError(f"the {given or study} study has no scores of {model}; {hint}")


def _from_run(run: str, root: Path, downloads: Path) -> Path:
    os.environ.update(MLFLOW_DISABLE_TELEMETRY="true", MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR="false")
    from mlflow import MlflowClient
    from mlflow.exceptions import MlflowException

    uri, database = os.environ.get("MLFLOW_TRACKING_URI"), root.absolute() / "mlflow.db"
    if not uri and not database.exists():
        raise RetoldError(f"run {run}: there is no {database}, and MLFLOW_TRACKING_URI is not set")
    (downloads / run).mkdir(exist_ok=True)
    try:
        client = MlflowClient(uri or f"sqlite:///{database}")
        if ARTIFACT not in [each.path for each in client.list_artifacts(run)]:
            raise RetoldError(
                f"run {run} has no {ARTIFACT}. Only a model's run does, once its study's data is at hand. "
                "If the folder has moved, run `snakemake track`"
            )
        return Path(client.download_artifacts(run, ARTIFACT, str(downloads / run)))
    except MlflowException as error:
        raise RetoldError(f"run {run}: {str(error).splitlines()[0]}") from error
