"""Logs a study's records to MLflow, each once. Scores and models join their runs whenever the data is at hand."""

import logging
import os
import shutil
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mlflow import MlflowClient
from mlflow.entities import LoggedModelOutput, Metric, Param

from retold.errors import RetoldError
from retold.outputs.saved_scores import ARTIFACT
from retold.studies.detectors.sources import contents_hash
from retold.studies.evaluation.record import Record, file_hash
from retold.studies.tracking.datasets import datasets_of
from retold.studies.tracking.model import save_model
from retold.studies.tracking.runs import Run, display_name, runs_of
from retold.studies.tracking.store import Experiment
from retold.studies.workflow.config import load_config, locate
from retold.text.word_lists import word_list

log = logging.getLogger(__name__)


class StudyLog:
    def __init__(self, client: MlflowClient, folder: Path, artifacts: str | None) -> None:
        self._client, self._folder = client, folder
        self._results = Experiment(client, folder.name, artifacts)
        self._preparation = Experiment(client, f"preparation: {folder.name}", artifacts)
        self._records: dict[str, Record] = {}
        self._hashes: dict[str, str] = {}
        for path in sorted(folder.glob("records/*.json")):
            try:
                self._records[path.stem] = Record.read(path)
            except RetoldError as error:
                log.warning("not logged: %s", error)
        self._config = self._records.get("study", Record()).parameters.get("config", {})

    def update(self) -> None:
        runs = runs_of(self._records)
        datasets = {run.parameters["dataset"] for run in runs if run.outcomes}
        for run in runs:
            experiment = self._preparation if run.is_preparation else self._results
            identity = f"{self._hash(f'records/{run.record}.json')} {run.title}"
            if identity not in experiment.runs:
                self._log(run, experiment, identity, display_name(run, experiment.count + 1, datasets))
            logged = experiment.runs[identity]
            if logged.info.lifecycle_stage == "active":
                self._add_data(run, logged)

    def _log(self, run: Run, experiment: Experiment, identity: str, name: str) -> None:
        record, client = self._records[run.record], self._client
        seconds = record.seconds.get("total", 0.0)
        start, end = int(record.started * 1000), int((record.started + seconds) * 1000)
        name += " (uncommitted)" * bool(record.uncommitted)
        run_id = experiment.start(identity, name, start, self._tags(run, record))

        metrics = [Metric(key, value, end, 0) for key, value in (run.metrics | {"seconds": seconds}).items()]
        by_fold = enumerate(run.folds.get("accuracy", []), start=1)
        metrics += [Metric("fold_accuracy", value, end, fold) for fold, value in by_fold]
        client.log_batch(run_id, metrics, [Param(key, str(value)) for key, value in run.parameters.items()])
        if datasets := datasets_of(run.record, self._records, self._config):
            client.log_inputs(run_id, datasets)
        client.log_table(run_id, run.table(), "figures.json")
        for artifact in (f"records/{run.record}.json", *record.artifacts):
            if (self._folder / artifact).exists():
                client.log_artifact(run_id, str(self._folder / artifact))
        if record.diff and (self._folder / record.diff).exists():
            self._log_as(run_id, record.diff, "uncommitted.diff")
        experiment.finish(identity, run_id, end)
        print(f"{self._folder.name}: logged {name}")

    def _tags(self, run: Run, record: Record) -> dict[str, str]:
        tags = {"study": self._folder.name, "name": run.record, "code": record.code}
        tags |= {"mlflow.source.git.commit": record.commit, "mlflow.source.name": "retold"}
        if record.uncommitted:
            tags |= {"mlflow.source.git.dirty": "true", "uncommitted": " ".join(record.uncommitted)[:5000]}
        if run.outcomes:
            control = self._config.get("controls", {}).get(run.parameters["experiment"])
            tags |= (
                {"role": "control", "mlflow.note.content": control["about"]} if control else {"role": "model"}
            )
        if name := os.environ.get("DVC_EXP_NAME"):
            tags["dvc_experiment"] = name
        return tags

    def _add_data(self, run: Run, logged: Any) -> None:
        """Only files that the record vouches for: after a checkout, `data/` may be another commit's."""
        record, run_id = self._records[run.record], logged.info.run_id
        if "outcomes" not in logged.data.tags and self._holds(run.outcomes, record.outputs):
            self._log_as(run_id, run.outcomes, ARTIFACT)
            self._client.set_tag(run_id, "outcomes", ARTIFACT)
        if "model" not in logged.data.tags and self._holds(run.final_fit, record.outputs):
            try:
                self._log_model(run, run_id, self._preparation_of(run))
            except RetoldError as error:
                log.warning("%s: the model of %s is not logged yet: %s", self._folder.name, run.record, error)

    def _log_model(self, run: Run, run_id: str, preparation: dict[str, Any]) -> None:
        client, record = self._client, self._records[run.record]
        parameters = {key: str(run.parameters[key]) for key in ("dataset", "task", "learner", "seed")}
        name = f"{parameters['dataset']} {run.title}"
        model_id = client.create_logged_model(self._results.id, name, run_id, params=parameters).model_id
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, "model")
            save_model(folder, self._folder / run.final_fit, parameters | preparation, model_id, run_id)
            client.log_model_artifacts(model_id, str(folder))
        client.finalize_logged_model(model_id, "READY")
        client.log_outputs(run_id, [LoggedModelOutput(model_id, 0)])
        client.set_logged_model_tags(model_id, {"mlflow.source.git.commit": record.commit})
        client.set_tag(run_id, "model", f"models:/{model_id}")

    def _preparation_of(self, run: Run) -> dict[str, Any]:
        """All that turns raw text into the features that this run's model was fitted on."""
        dataset, read = run.parameters["dataset"], self._records[run.record].data
        made, table = self._records.get(f"{dataset}.features.clean"), f"data/features/{dataset}.clean.parquet"
        if not made or made.outputs.get(table, read[table]) != read[table]:
            raise RetoldError("its features have changed since it was fitted")
        shared = {}
        for order in made.parameters["orders"]:
            path = f"data/language_models/clean.{order}gram.bin"
            trained = self._records.get(f"language_model.clean.{order}gram", Record())
            if not (self._folder / path).exists() or trained.outputs.get(path) not in (
                None,
                self._hash(path),
            ):
                raise RetoldError(f"{path} is missing, or is not the one in its record")
            shared[order] = self._preparation.share(self._folder / path, self._hash(path))
        root, annotator = self._folder.parents[1], made.parameters["annotator"]
        if own := self._tools[annotator]:
            shared["annotator"] = self._preparation.share(
                locate(root, own), contents_hash([locate(root, own)])
            )
        lists = {name: made.parameters[name] for name in ("function_words", "stopwords")}
        words = {name: word_list(name, locate(root, path) if path else None) for name, path in lists.items()}
        return {"annotator": annotator, "shared": shared} | words

    @cached_property
    def _tools(self) -> dict[str, str | None]:
        """Records leave these out, as they are particular to a machine."""
        return load_config(self._folder.parents[1], {"study": self._folder.name})["tools"]

    def _holds(self, name: str, hashes: dict[str, str]) -> bool:
        return name in hashes and (self._folder / name).is_file() and self._hash(name) == hashes[name]

    def _hash(self, name: str) -> str:
        if name not in self._hashes:
            self._hashes[name] = file_hash(self._folder / name)
        return self._hashes[name]

    def _log_as(self, run_id: str, file: str, name: str) -> None:
        with TemporaryDirectory() as scratch:
            self._client.log_artifact(run_id, str(shutil.copy(self._folder / file, Path(scratch, name))))
