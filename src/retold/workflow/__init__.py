"""What the Snakefile and the `reproduce` command need to plan a study."""

from pathlib import Path

_PACKAGED = Path(__file__).with_name("files")
FILES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3]
"""The folder of the Snakefile, `rules/`, `config/` and `profiles/`: the wheel's copy, or the checkout."""
