"""DVC's stages, which the top `dvc.yaml` defines for the demo and which every other study copies."""

from pathlib import Path
from typing import Any

import yaml

_HEADING = "# Written by `retold reproduce` from the top dvc.yaml. Make changes there.\n"


def _stages(checkout: Path) -> dict[str, Any]:
    """The workflow in a wheel has none."""
    path = checkout / "dvc.yaml"
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)["stages"] if path.exists() else {}


def make_folders(checkout: Path, study: Path) -> None:
    """A study may put nothing in some of its stages' folders. DVC fails on a missing one, and warns of an empty one."""
    for [path] in (output for stage in _stages(checkout).values() for output in stage.get("outs", [])):
        folder = study / path.removeprefix("results/${study}/")
        if folder.parent.name == "data" or folder.name == "rules":
            folder.mkdir(parents=True, exist_ok=True)
        if folder.parent.name == "data":
            (folder / ".keep").open("a").close()


def write_pipeline(checkout: Path, study: str, own_files: list[str]) -> Path:
    """Write `studies/<study>/dvc.yaml`, whose stages also depend on the researcher's own files."""
    stages = {name: {"wdir": "../..", **stage} for name, stage in _stages(checkout).items()}
    for stage in stages.values():
        if "params" in stage:
            stage["deps"] += dict.fromkeys(own_files)
    pipeline = Path("studies", study, "dvc.yaml")
    pipeline.parent.mkdir(parents=True, exist_ok=True)
    content = {"vars": [{"study": study}], "stages": stages}
    pipeline.write_text(_HEADING + yaml.safe_dump(content, sort_keys=False), "utf-8")
    return pipeline
