"""Copies the models that a study trained into the package."""

import shutil
from pathlib import Path

from retold.errors import RetoldError


def run(*, package: Path, places: dict[str, Path]) -> None:
    if not places:
        raise RetoldError("this study trains none of the package's models; `standard` does")
    for task, place in places.items():
        shutil.copyfile(f"data/models/{task}.npz", package / place)
