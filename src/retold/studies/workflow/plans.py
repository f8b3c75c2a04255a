"""From the config's experiments and controls to the jobs that they stand for. A list of values is a sweep."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

LEARNERS = ("ripper", "svm_rank", "tree_kernel")
_SWEEPABLE = ("top", "sample", "max_words", "seed")
_NOT_OF_THE_PLAN = ("like", "about", "datasets")


@dataclass(frozen=True)
class Variant:
    """An experiment or control with one value from each of its lists."""

    entry: str
    """Its key in the config."""
    swept: dict[str, Any]
    """The values that it took from lists, but for the seed."""
    plan: dict[str, Any]
    """All that decides its result."""

    @property
    def task(self) -> str:
        return task_of(self.plan)

    @property
    def seed(self) -> int:
        return self.plan["seed"]


def task_of(plan: Mapping[str, Any]) -> str:
    """`classification` judges one segment, `ranking` a pair, and `alignment` two documents."""
    return plan.get("task", "ranking" if plan["learner"] == "svm_rank" else "classification")


def variants(config: Mapping[str, Any], dataset: str) -> dict[str, Variant]:
    """What to run on a dataset, by name. A control starts from the first variant of the experiment it is like."""
    found: dict[str, Variant] = {}
    for name, entry in config["experiments"].items():
        if dataset in entry.get("datasets", [dataset]):
            defaults = {"settings": config.get(entry["learner"], {}), "seed": config["seeds"]}
            found.update(sweep(name, defaults, entry))
    for name, control in config["controls"].items():
        if dataset in control.get("datasets", [dataset]) and control["like"] in found:
            like = dict(found[control["like"]].plan)
            # In lists of one, so that a value that is itself a list is not swept.
            like["settings"] = {key: [value] for key, value in like["settings"].items()}
            found.update(sweep(name, like, control))
    return found


def aligners(config: Mapping[str, Any]) -> dict[str, Variant]:
    """The researcher's own aligners, by name."""
    found: dict[str, Variant] = {}
    for name, entry in config.get("alignment", {}).get("detectors", {}).items():
        found.update(sweep(name, {"settings": {}, "seed": config["seeds"]}, entry, task="alignment"))
    return found


def sweep(
    name: str, defaults: Mapping[str, Any], entry: Mapping[str, Any], **fixed: Any
) -> Iterator[tuple[str, Variant]]:
    """Every combination. A name gives the values that are not the first of their list, as `svm_rank@c=0_1`."""
    plan = {
        **defaults,
        **{key: value for key, value in entry.items() if key not in _NOT_OF_THE_PLAN},
        **fixed,
    }
    if "predictions" in plan:  # they are the same whatever the seed
        plan["seed"] = _choices(plan["seed"])[0]
    settings = defaults["settings"] | entry.get("settings", {})
    axes = [(True, key, _choices(value)) for key, value in settings.items()]
    axes += [(False, key, _choices(plan[key])) for key in _SWEEPABLE if key in plan]
    for choice in product(*(values for _, _, values in axes)):
        chosen: dict[str, Any] = plan | {"settings": {}}
        swept, label = {}, name
        for (is_setting, key, values), value in zip(axes, choice, strict=True):
            (chosen["settings"] if is_setting else chosen)[key] = value
            if len(values) > 1 and (is_setting or key != "seed"):
                swept[key] = value
            if value != values[0]:
                label += f"@{key}={_spelling(value)}"
        yield label, Variant(name, swept, chosen)


def _choices(value: Any) -> list[Any]:
    return value if isinstance(value, list) and value else [value]


def _spelling(value: Any) -> str:
    """Fit for a file's name and for a level of `metrics.json`, and different for different values."""
    text = value if isinstance(value, str) else json.dumps(value)
    if isinstance(value, float):
        return text.replace(".", "_").replace("+", "")
    if re.fullmatch(r"[a-z0-9_-]{1,20}", text):
        return text
    return f"{re.sub('[^A-Za-z0-9]', '', text)[:12]}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"
