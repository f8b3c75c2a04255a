"""A finished study, as its report and its metrics read it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from retold.studies.evaluation.intervals import mean
from retold.studies.evaluation.record import Record
from retold.studies.report.content import NOT_RUN, Number
from retold.studies.workflow.config import TASKS


@dataclass(frozen=True)
class Study:
    config: dict[str, Any]
    records: dict[str, Record]
    outcomes: dict[str, pd.DataFrame]
    """For each `dataset.experiment`, which items it got right."""
    missing: list[str]
    """Optional corpora that were not to be had."""

    @property
    def datasets(self) -> list[str]:
        """Those that ran."""
        return [name for name in self.config["datasets"] if name in self.records]

    def controls(self, dataset: str) -> list[str]:
        return [name for name in self.config["controls"] if f"{dataset}.{name}" in self.records]

    def number(self, record: str, metric: str, style: str = ".1%") -> Number:
        metrics = self.records[record].metrics
        return Number(metrics[metric], metrics.get(f"{metric}_low"), metrics.get(f"{metric}_high"), style)

    def cell(self, record: str, metric: str, style: str = ".1%") -> Number | str:
        return self.number(record, metric, style) if record in self.records else NOT_RUN

    @cached_property
    def metrics(self) -> dict[str, float]:
        """Every figure of the study under its dotted name."""
        found: dict[str, float] = {}

        def add(prefix: str, metrics: dict[str, float]) -> None:
            found.update({f"{prefix}.{name}": round(value, 6) for name, value in metrics.items()})

        for dataset in self.datasets:
            add(f"datasets.{dataset}", self.records[dataset].metrics)
            add(f"datasets.{dataset}", self.records[f"{dataset}.statistics"].metrics)
            add("language_model", self.records["language_model"].metrics)
            for name, experiment in self.config["experiments"].items():
                task = "ranking" if experiment["learner"] == "svm_rank" else "classification"
                add(f"{task}.{dataset}.{name}", self.records[f"{dataset}.{name}"].metrics)
            for name in self.controls(dataset):
                accuracy = {"accuracy": self.records[f"{dataset}.{name}"].metrics["accuracy"]}
                add(f"controls.{dataset}.{name}", accuracy | self._change(dataset, name))
        for name, record in self.records.items():
            if name.partition(".")[0] in TASKS:
                add(name, record.metrics)
        for name in list(found):  # the headline figures of `best` stand beside the other models'
            if match := re.fullmatch(r"best\.([^.]+)\.(classification|ranking)\.(.+)", name):
                found[match.expand(r"\2.\1.best.\3")] = found.pop(name)
        add("not_run", dict.fromkeys(self.missing, 1))
        return found

    def _change(self, dataset: str, control: str) -> dict[str, float]:
        """What a control gains over the experiment that it is like, on the items that both judged."""
        ours = self.outcomes[f"{dataset}.{control}"]
        theirs = self.outcomes[f"{dataset}.{self.config['controls'][control]['like']}"].loc[ours.index]
        return mean(ours["right"].astype(int) - theirs["right"], ours["group"]).metrics("change")
