"""A finished study, as its report and its metrics read it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, stdev
from typing import Any

import pandas as pd

from retold.learning.bootstrap import Estimate, difference
from retold.studies.evaluation.record import Record
from retold.studies.report.content import NOT_RUN, Number
from retold.studies.workflow.config import TASKS
from retold.studies.workflow.plans import Variant, variants

_SEED = re.compile(r"@seed=\d+")
_BOUNDS = ("", "_low", "_high")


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

    def experiments(self, dataset: str) -> dict[str, Variant]:
        """The dataset's experiments by name, one for each swept value, with the first seed."""
        return self._variants(dataset, "experiments")

    def controls(self, dataset: str) -> dict[str, Variant]:
        return self._variants(dataset, "controls") if dataset in self.datasets else {}

    def _variants(self, dataset: str, key: str) -> dict[str, Variant]:
        found = variants(self.config, dataset).items()
        return {
            name: each for name, each in found if each.entry in self.config[key] and not _SEED.search(name)
        }

    def control_like(self, dataset: str, experiment: str, **changes: Any) -> str | None:
        """The name of the control that differs from the experiment in exactly these keys of its plan."""
        for name, control in self.controls(dataset).items():
            given = self.config["controls"][control.entry]
            own = {key: value for key, value in given.items() if key not in ("like", "about", "datasets")}
            if given["like"] == experiment and own == changes:
                return name
        return None

    def number(self, record: str, metric: str, style: str = ".1%", over_seeds: bool = True) -> Number:
        """A record's figure. If it was measured with several seeds, this is their mean, with their spread."""
        records = self._seeds[record] if over_seeds else [self.records[record]]
        runs = [each.metrics for each in records if metric in each.metrics] or [self.records[record].metrics]
        value = fmean(run[metric] for run in runs)
        low, high = (
            fmean(run[metric + end] for run in runs) if metric + end in runs[0] else None
            for end in _BOUNDS[1:]
        )
        return Number(
            value, low, high, style, spread=stdev(run[metric] for run in runs) if runs[1:] else None
        )

    def cell(self, record: str, metric: str, style: str = ".1%") -> Number | str:
        return self.number(record, metric, style) if record in self.records else NOT_RUN

    def gain(self, dataset: str, one: str, other: str) -> Estimate:
        """By how much one experiment is more accurate than another, on the items that both judged."""
        ours, theirs = self.outcomes[f"{dataset}.{one}"].align(
            self.outcomes[f"{dataset}.{other}"], "inner", 0
        )
        return difference(ours["right"], theirs["right"], ours["group"])

    @cached_property
    def _seeds(self) -> dict[str, list[Record]]:
        """Under the name of each record of the first seed, the records of all seeds."""
        found = defaultdict(list)
        for name, record in self.records.items():
            found[_SEED.sub("", name)].append(record)
        return found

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
            if kinds := self.records.get(f"{dataset}.kinds"):
                add(f"kinds.{dataset}", kinds.metrics)
            for name, variant in variants(self.config, dataset).items():
                metrics = self.records[f"{dataset}.{name}"].metrics
                if control := self.config["controls"].get(variant.entry):
                    metrics = {f"accuracy{end}": metrics[f"accuracy{end}"] for end in _BOUNDS}
                    metrics |= self.gain(dataset, name, control["like"]).metrics("change")
                    metrics["items"] = len(self.outcomes[f"{dataset}.{name}"])
                metrics = metrics | self._over_seeds(f"{dataset}.{name}", "accuracy")
                add(f"{'controls' if control else variant.task}.{dataset}.{name}", metrics)
        for name, record in self.records.items():
            if name.partition(".")[0] in TASKS:
                add(name, record.metrics)
            if name.partition(".")[0] == "best":
                for task in ("classification", "ranking"):
                    add(name, self._over_seeds(name, f"{task}.accuracy"))
        for name in list(found):  # the headline figures of `best` stand beside the other models'
            if match := re.fullmatch(r"best\.([^.@]+)(@[^.]+|)\.(classification|ranking)\.(.+)", name):
                found[match.expand(r"\3.\1.best\2.\4")] = found.pop(name)
        add("not_run", dict.fromkeys(self.missing, 1))
        return found

    def _over_seeds(self, record: str, metric: str) -> dict[str, float]:
        number = self.number(record, metric)
        return (
            {} if number.spread is None else {f"{metric}_mean": number.value, f"{metric}_sd": number.spread}
        )
