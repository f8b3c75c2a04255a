"""A study's config: the defaults under the study's overlay, checked before any work starts."""

import difflib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.studies.detectors.sources import find_code
from retold.studies.workflow import FILES
from retold.studies.workflow.plans import LEARNERS, variants

Config = dict[str, Any]

# The parts of a study beyond the first paper. Each has a config key, a rule file and records of this name.
TASKS = ("best", "neighbours", "alignment", "direction", "scan", "check", "meaning")

# Their files would be those of other steps.
_RESERVED = {"best", "best_pair", "features", "kinds", "statistics"}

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
    for problem in _check_and_complete(config, schema, root):
        raise RetoldError(f"config/{study}.yaml, over config/defaults.yaml: {problem}")
    return config


def _check_and_complete(config: Config, schema: Config, root: Path) -> Iterator[str]:
    """Each problem, lazily, as each check relies on those before it.

    Sets `seeds` to all the seeds and `seed` to the first, and gives each own detector its `learner` and `code`.
    """
    unswept = {name: _first_values(config[name]) for name in LEARNERS if isinstance(config.get(name), dict)}
    yield from _invalid(config | unswept, schema)
    config["seeds"] = config["seed"] if isinstance(config["seed"], list) else [config["seed"]]
    config["seed"] = config["seeds"][0]
    for key, entry in _own_detectors(config).items():
        entry["learner"] = "detector" if "detector" in entry else "predictions"
        try:
            entry |= find_code(entry["detector"], root) if "detector" in entry else {}
        except RetoldError as error:
            yield f"`{key}.detector`: {error}"
    yield from _broken_references(config)
    yield from _bad_plans(config, schema)
    yield from _missing_files(config, root)


def _first_values(settings: Config) -> Config:
    return {key: value[0] if isinstance(value, list) and value else value for key, value in settings.items()}


def _own_detectors(config: Config) -> dict[str, Config]:
    """By config key."""
    entries = {f"experiments.{name}": entry for name, entry in config["experiments"].items()}
    for name, entry in config.get("alignment", {}).get("detectors", {}).items():
        entries[f"alignment.detectors.{name}"] = entry
    return {key: entry for key, entry in entries.items() if "detector" in entry or "predictions" in entry}


def _datasets_of(config: Config, key: str) -> list[str]:
    """Those that a detector could be run on. For an aligner, they are the sets of document pairs."""
    if key.startswith("alignment."):
        return [*config["alignment"]["corpora"]["test"], *config["alignment"]["corpora"]["out_of_fold"]]
    return list(config["datasets"])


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

    return sorted(
        set(named([value for key, value in config.items() if key not in ("corpora", "experiments")], False))
    )


def own_files(config: Config) -> dict[str, str]:
    """The researcher's own files and folders, by config key."""
    named = {f"datasets.{name}.pairs": dataset.get("pairs") for name, dataset in config["datasets"].items()}
    named |= {f"word_lists.{name}": path for name, path in config["word_lists"].items()}
    named["language_model.folder"] = config["language_model"]["folder"]
    for key, entry in _own_detectors(config).items():
        for kind in ("code", "files"):
            named |= {f"{key}.{kind}.{number}": path for number, path in enumerate(entry.get(kind, []))}
        for dataset in entry.get("datasets", _datasets_of(config, key)) if "predictions" in entry else []:
            named[f"{key}.predictions, for {dataset}"] = predictions_file(entry, dataset)
    return {key: path for key, path in named.items() if path}


def predictions_file(entry: Config, dataset: str) -> str | None:
    return entry["predictions"].replace("{dataset}", dataset) if "predictions" in entry else None


def locate(root: Path, path: str) -> Path:
    return Path(os.path.normpath(root / Path(path).expanduser()))


def experiments(config: Config, dataset: str) -> dict[str, Config]:
    """The experiments and controls to run on a dataset, each with all that decides its result."""
    return {name: variant.plan for name, variant in variants(config, dataset).items()}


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
    if config["datasets"] and not (config["language_model"]["corpora"] or config["language_model"]["folder"]):
        yield "`language_model` needs `corpora` or a `folder`"
    for name, control in config["controls"].items():
        if control["like"] not in config["experiments"]:
            yield f"`controls.{name}.like`: there is no experiment `{control['like']}`"
        if name in config["experiments"]:
            yield f"`{name}` is both an experiment and a control"
    for name in (config["experiments"].keys() | config["controls"].keys()) & _RESERVED:
        yield f"`{name}` cannot be the name of an experiment or control"
    entries = {f"experiments.{name}": entry for name, entry in config["experiments"].items()}
    for key, entry in (entries | _own_detectors(config)).items():
        known = _datasets_of(config, key)
        for name in set(entry.get("datasets", [])) - set(known):
            yield f"`{key}.datasets`: there is no `{name}`; choose among {', '.join(known)}"
    if "best" in config and config["folds"] < 3:
        yield "`best` needs at least 3 `folds`, as it nests one cross-validation in another"
    for dataset in config["datasets"].keys() & {"language_model", "study", *TASKS}:
        yield f"`{dataset}` cannot be the name of a dataset"


def _bad_plans(config: Config, schema: Config) -> Iterator[str]:
    for dataset in config["datasets"]:
        for name, plan in experiments(config, dataset).items():
            if plan["learner"] not in LEARNERS:
                continue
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
