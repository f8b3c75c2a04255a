"""A study's config: the defaults under the study's overlay, checked before any work starts."""

import difflib
import os
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.studies.workflow import FILES

Config = dict[str, Any]

# The parts of a study beyond the first paper. Each has a config key, a rule file and records of this name.
TASKS = ("best", "neighbours", "alignment", "direction", "scan", "check")

# For each tool that the config may point at, the files that its folder must hold.
TOOL_FILES = {
    "kenlm": ["lmplz", "build_binary"],
    "spacy": ["config.cfg"],
    "stanza": ["resources.json"],
    "seven_zip": ["7zz"],
}


def load_config(root: Path, overrides: Mapping[str, Any]) -> Config:
    """Paths in the config start from `root`. A file in its `config/` stands in for the workflow's own."""
    files = {path.stem: path for top in (FILES, root) for path in (top / "config").glob("*.yaml")}
    study = str(overrides.get("study", "demo"))
    studies = sorted(files.keys() - {"defaults", "schema"})
    if study not in studies:
        raise RetoldError(f"there is no study config/{study}.yaml; choose one of {', '.join(studies)}")
    config = merge(merge(_read(files["defaults"]), _read(files[study])), {**overrides, "study": study})
    schema = _read(files["schema"])
    # Lazily, as each check relies on those before it.
    checks = _invalid(config, schema), _broken_references(config), _bad_plans(config, schema)
    for problem in chain(*checks, _missing_files(config, root)):
        raise RetoldError(f"config/{study}.yaml, over config/defaults.yaml: {problem}")
    return config


def merge(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> Config:
    """Mappings merge key by key, and anything else replaces. Null removes a mapping or a checksum."""
    merged = dict(base)
    for key, value in overlay.items():
        if value is None and (isinstance(merged.get(key), dict) or _is_checksum(merged.get(key))):
            del merged[key]
        else:
            nested = isinstance(merged.get(key), dict) and isinstance(value, dict)
            merged[key] = merge(merged[key], value) if nested else value
    return merged


def _is_checksum(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("md5:", "sha256:"))


def used_corpora(config: Config) -> list[str]:
    """A task names its corpora under the keys `corpus` and `corpora`, at any depth."""

    def named(value: Any, inside: bool) -> Iterator[str]:
        if isinstance(value, dict):
            for key, each in value.items():
                yield from named(each, inside or key in ("corpus", "corpora"))
        elif isinstance(value, list):
            for each in value:
                yield from named(each, inside)
        elif inside and isinstance(value, str):
            yield value

    return sorted(set(named([value for key, value in config.items() if key != "corpora"], False)))


def own_files(config: Config) -> dict[str, str]:
    """The researcher's own files and folders, by config key."""
    named = {f"datasets.{name}.pairs": dataset.get("pairs") for name, dataset in config["datasets"].items()}
    named |= {f"word_lists.{name}": path for name, path in config["word_lists"].items()}
    named["language_model.folder"] = config["language_model"]["folder"]
    return {key: path for key, path in named.items() if path}


def locate(root: Path, path: str) -> Path:
    return Path(os.path.normpath(root / Path(path).expanduser()))


def experiments(config: Config, dataset: str) -> dict[str, Config]:
    """The experiments and controls to run on a dataset, each with all that decides its result."""
    plans = dict(config["experiments"])
    for name, control in config["controls"].items():
        if dataset in control.get("datasets", [dataset]):
            changes = {
                key: value for key, value in control.items() if key not in ("like", "about", "datasets")
            }
            plans[name] = merge(plans[control["like"]], changes)
    return {
        name: merge({"settings": config[plan["learner"]], "seed": config["seed"]}, plan)
        for name, plan in plans.items()
    }


def _read(path: Path) -> Config:
    try:
        content = yaml.load(read_text(path), yaml.CSafeLoader) or {}
    except yaml.YAMLError as error:
        raise RetoldError(f"{path}: broken YAML: {' '.join(str(error).split())}") from error
    if not isinstance(content, dict):
        raise RetoldError(f"{path}: must hold keys and values")
    return content


def _invalid(value: Any, schema: Config, *keys: str) -> Iterator[str]:
    """`keys` lead to the value in the config."""
    if error := jsonschema.exceptions.best_match(jsonschema.Draft202012Validator(schema).iter_errors(value)):
        yield _explain(error, [*keys, *map(str, error.absolute_path)])


def _explain(error: jsonschema.ValidationError, where: list[str]) -> str:
    if error.validator != "additionalProperties":
        return (
            f"`{'.'.join(where)}`: {error.schema.get('description', error.message)}"
            if where
            else error.message
        )
    known = list(error.schema["properties"])
    key = next(str(key) for key in error.instance if key not in known)
    close = difflib.get_close_matches(key, known, n=1)
    hint = f"did you mean `{close[0]}`?" if close else f"the keys here are {', '.join(known)}"
    return f"unknown key `{'.'.join([*where, key])}`; {hint}"


def _broken_references(config: Config) -> Iterator[str]:
    for name in used_corpora(config):
        if name not in config["corpora"]:
            yield f"there is no corpus `{name}` under `corpora`"
    if not config["language_model"]["corpora"] and not config["language_model"]["folder"]:
        yield "`language_model` needs `corpora` or a `folder`"
    for name, control in config["controls"].items():
        if control["like"] not in config["experiments"]:
            yield f"`controls.{name}.like`: there is no experiment `{control['like']}`"
        if name in config["experiments"]:
            yield f"`{name}` is both an experiment and a control"
    if "best" in config and config["folds"] < 3:
        yield "`best` needs at least 3 `folds`, as it nests one cross-validation in another"
    for dataset in config["datasets"].keys() & {"language_model", "study", *TASKS}:
        yield f"`{dataset}` cannot be the name of a dataset"


def _bad_plans(config: Config, schema: Config) -> Iterator[str]:
    for dataset in config["datasets"]:
        for name, plan in experiments(config, dataset).items():
            settings = schema["properties"][plan["learner"]] | {"$defs": schema["$defs"]}
            yield from _invalid(plan["settings"], settings, name, "settings")
            if plan["learner"] != "tree_kernel" and not plan.get("features"):
                yield f"`{name}` needs `features`"


def _missing_files(config: Config, root: Path) -> Iterator[str]:
    for key, path in own_files(config).items():
        if not locate(root, path).exists():
            yield f"`{key}`: {path} does not exist"
    for tool, folder in config["tools"].items():
        for name in TOOL_FILES[tool] if folder else []:
            if not (locate(root, folder) / name).exists():
                yield f"`tools.{tool}`: {folder} holds no {name}"
    if (mirror := os.environ.get("RETOLD_MIRROR")) and not Path(mirror).is_dir():
        yield f"RETOLD_MIRROR is {mirror}, which is not a folder"
