"""The few things that Retold asks of an MLflow store."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mlflow import MlflowClient
from mlflow.entities import ViewType

from retold.studies.tracking.location import Location

# Some versions of MLflow choose an experiment's first page by this. For the others, see `ui`.
_OPENS_ON_RUNS = ("mlflow.experimentKind", "custom_model_development")
_BEFORE_STUDIES_HAD_THEIR_OWN = "retold"


class Experiment:
    """Its finished runs are known by their tag `record`, even those that the user has deleted."""

    def __init__(self, client: MlflowClient, name: str, artifacts: str | None) -> None:
        self._client = client
        found = client.get_experiment_by_name(name)
        if found and found.lifecycle_stage != "active":
            _free_name(client, found)
            found = None
        self.id = (
            found.experiment_id
            if found
            else client.create_experiment(name, artifacts, dict([_OPENS_ON_RUNS]))
        )
        self.runs: dict[str, Any] = {}
        self.count = 0
        for each in _all_runs(client, self.id):
            if (identity := each.data.tags.get("record")) is None:
                continue
            self.count += 1
            if each.info.status == "FINISHED":
                self.runs[identity] = each
            elif each.info.lifecycle_stage == "active":  # logging it was cut short
                client.delete_run(each.info.run_id)

    def start(self, identity: str, name: str, time: int | None, tags: dict[str, str]) -> str:
        self.count += 1
        return self._client.create_run(self.id, time, tags | {"record": identity}, name).info.run_id

    def finish(self, identity: str, run_id: str, time: int | None) -> None:
        self._client.set_terminated(run_id, "FINISHED", time)
        self.runs[identity] = self._client.get_run(run_id)

    def share(self, path: Path, digest: str) -> dict[str, str]:
        """Keep a large file or folder once, in a run of its own, and say where it is."""
        identity = f"file {digest}"
        if identity not in self.runs or self.runs[identity].info.lifecycle_stage != "active":
            note = "Logged models load this. They stop working if it is deleted for good."
            run_id = self.start(
                identity, f"{self.count + 1} {path.name}", None, {"mlflow.note.content": note}
            )
            self._client.log_artifact(run_id, str(path))
            self._client.set_tag(run_id, "file", path.name)
            self.finish(identity, run_id, None)
        run = self.runs[identity]
        return {"run": run.info.run_id, "name": run.data.tags["file"], "digest": digest}


def open_store(location: Location) -> MlflowClient:
    location.follow_move()
    client = MlflowClient(location.uri)
    earlier = client.get_experiment_by_name(_BEFORE_STUDIES_HAD_THEIR_OWN)
    if earlier and earlier.lifecycle_stage == "active" and _OPENS_ON_RUNS not in earlier.tags.items():
        client.set_experiment_tag(earlier.experiment_id, *_OPENS_ON_RUNS)
    return client


def _free_name(client: MlflowClient, deleted: Any) -> None:
    """A deleted experiment keeps its name and takes no runs. Under another name, it can still be restored."""
    client.restore_experiment(deleted.experiment_id)
    client.rename_experiment(deleted.experiment_id, f"{deleted.name} (deleted, {deleted.experiment_id})")
    client.delete_experiment(deleted.experiment_id)


def _all_runs(client: MlflowClient, experiment: str) -> Iterator[Any]:
    token = None
    while True:
        page = client.search_runs([experiment], run_view_type=ViewType.ALL, page_token=token)
        yield from page
        if not (token := page.token):
            return
