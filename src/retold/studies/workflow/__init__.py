"""What the Snakefile and the `reproduce` command need to plan a study."""

from pathlib import Path

_PACKAGED = Path(__file__).with_name("files")
FILES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[4]
"""The folder of the Snakefile, `rules/`, `config/` and `profiles/`: the wheel's copy, or the checkout."""


def step_module(step: str) -> str:
    """The module of a step that rules name as `<task>.<step>`."""
    task, name = step.split(".")
    return f"retold.studies.{task}.steps.{name}"
