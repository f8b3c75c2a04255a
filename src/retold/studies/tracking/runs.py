"""What each record becomes in MLflow. Every model of a task has the same few metrics, and the rest is a table."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.workflow.config import TASKS
from retold.studies.workflow.plans import task_of

_MEASURES = ("accuracy", "plagdet")
_COMMON = {f"{name}{end}" for name in _MEASURES for end in ("", "_low", "_high")} | {"precision", "recall"}
# How the names of a task's records end if they only prepare for its results.
_PREPARING = {"word_space", "language", "examples", "pairs", "training", "clean"}


@dataclass(frozen=True)
class Run:
    record: str
    """The name of its record. `best`'s gives two runs, one for each task."""
    title: str
    figures: dict[str, float]
    parameters: dict[str, Any]
    folds: dict[str, list[float]] = field(default_factory=dict)
    is_preparation: bool = False
    outcomes: str = ""
    """The file of each item's score, from the study's folder."""
    final_fit: str = ""

    @property
    def metrics(self) -> dict[str, float]:
        if self.is_preparation:
            return {name: value for name, value in self.figures.items() if "." not in name}
        return {name: value for name, value in self.figures.items() if name in _COMMON}

    def table(self) -> dict[str, list[Any]]:
        """Every figure, with its interval if it has one."""
        bounds = {f"{name}{end}" for name in self.figures for end in ("_low", "_high")}
        names = [name for name in self.figures if name not in bounds]
        ends = {"value": "", "low": "_low", "high": "_high"}
        return {"figure": names} | {
            key: [self.figures.get(n + end) for n in names] for key, end in ends.items()
        }


def runs_of(records: dict[str, Record]) -> list[Run]:
    """A study's runs. Those of one dataset's models stay together, and its report comes last."""
    names = sorted(records, key=lambda name: (name == "study", name.removeprefix("best.")))
    return [run for name in names for run in _runs(name, records)]


def display_name(run: Run, number: int, datasets: Collection[str]) -> str:
    """Charts cut names to 20 characters, so a name opens with its number and the start of its dataset's name."""
    if not run.outcomes:
        return f"{number} {run.title}"
    dataset = run.parameters["dataset"]
    if run.parameters["task"] != "alignment":
        others = [other for other in datasets if other != dataset]
        starts = (dataset[:length] for length in range(3, len(dataset)))
        dataset = next(
            (each for each in starts if not any(other.startswith(each) for other in others)), dataset
        )
    return f"{number} {dataset} {run.title}"


def _runs(name: str, records: dict[str, Record]) -> Iterator[Run]:
    record, parts = records[name], name.split(".")
    if "experiment" in record.parameters:
        plan, dataset, title = record.parameters["experiment"], parts[-2], parts[-1]
        yield _model(name, title, dataset, task_of(plan), plan, record, "", f"data/outcomes/{name}.parquet")
    elif parts[0] == "best" and "ranking.accuracy" in record.metrics:
        dataset, mark, seed = parts[1].partition("@")
        for task, title in {"classification": "best", "ranking": "best_pair"}.items():
            plan, outcomes = (
                record.parameters | {"learner": "best"},
                f"data/outcomes/{dataset}.{title}{mark}{seed}",
            )
            yield _model(
                name, title + mark + seed, dataset, task, plan, record, f"{task}.", f"{outcomes}.parquet"
            )
    elif parts[0] == "alignment" and "retold.cases" in record.metrics:
        training = records.get("alignment.training", record)
        plan = {"learner": "retold", "seed": training.parameters.get("seed")} | record.parameters
        yield _model(
            name, "retold", parts[1], "alignment", plan, record, "retold.", f"data/outcomes/{name}.parquet"
        )
    elif name == "study":
        yield Run(name, "report", record.metrics, {"task": "report"})
    else:
        is_result = (parts[0] in TASKS and parts[-1] not in _PREPARING) or parts[1:] == ["kinds"]
        parameters = flatten(record.parameters) | ({"task": parts[0]} if parts[0] in TASKS else {})
        title = name.replace("language_model.", "lm.").replace(".", " ")
        yield Run(name, title, record.metrics, parameters, record.folds, is_preparation=not is_result)


def _model(
    name: str,
    title: str,
    dataset: str,
    task: str,
    plan: dict[str, Any],
    record: Record,
    prefix: str,
    outcomes: str,
) -> Run:
    """`prefix` starts the names of this model's own figures, where a record holds more."""
    figures = {key.removeprefix(prefix): value for key, value in record.metrics.items()}
    folds = {key.removeprefix(prefix.replace(".", "_")): values for key, values in record.folds.items()}
    parameters = {"dataset": dataset, "task": task, "experiment": title.partition("@")[0]} | flatten(plan)
    parameters["learner"] = plan.get("detector", plan["learner"])
    final = next((path for path in record.outputs if path.endswith(".joblib")), "")
    return Run(name, title.replace("@", " "), figures, parameters, folds, outcomes=outcomes, final_fit=final)
