"""The corpora and datasets behind a run, as MLflow's datasets: name, source and checksum, and never their text."""

import json
from pathlib import PurePosixPath
from typing import Any

from mlflow.entities import Dataset, DatasetInput, InputTag

from retold.studies.evaluation.record import Record
from retold.studies.workflow.config import TASKS, used_corpora

_DIGEST = 16  # characters of the SHA-256


def datasets_of(name: str, records: dict[str, Record], config: dict[str, Any]) -> list[DatasetInput]:
    """Those that a record's job read, with the corpus that each dataset was cut from."""
    found, read, task = [], records[name].data, name.partition(".")[0]
    if task in TASKS and not any(file.startswith(("data/corpora/", "data/datasets/")) for file in read):
        # The job read what earlier ones made of its task's corpora.
        files = [f"data/corpora/{corpus}.parquet" for corpus in used_corpora({task: config.get(task)})]
        read = {file: each.data[file] for each in records.values() for file in files if file in each.data}
    for file, digest in read.items():
        path = PurePosixPath(file)
        if path.parent.name == "corpora":
            url = config.get("corpora", {}).get(path.stem, {}).get("url")
            kind, source = ("http", {"url": url}) if url else ("local", {"uri": file})
            found.append(_input(path.stem, digest, kind, source, "corpus", {}))
        elif path.parent.name == "datasets" and (made := records.get(path.stem)):
            is_current = made.outputs.get(file, digest) == digest
            counts = made.metrics if is_current else {}
            found.append(_input(path.stem, digest, "local", {"uri": file}, "dataset", counts))
            found += datasets_of(path.stem, records, config) if is_current else []
    return list({(each.dataset.name, each.dataset.digest): each for each in found}.values())


def _input(
    name: str, digest: str, kind: str, source: dict[str, str], context: str, counts: dict[str, float]
) -> DatasetInput:
    dataset = Dataset(name, digest[:_DIGEST], kind, json.dumps(source), profile=json.dumps(counts))
    return DatasetInput(dataset, [InputTag("mlflow.data.context", context)])
