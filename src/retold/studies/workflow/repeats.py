"""A run that repeats a committed result keeps the committed record, so that git shows only real changes."""

import json
import subprocess
from pathlib import Path
from typing import Any

# The fields of a record that say when and from which checkout a job ran, not what it was given or found.
_CIRCUMSTANCES = {"started", "seconds", "commit", "uncommitted", "diff"}


def keep_if_repeated(record: Path) -> None:
    """Put back the committed version of the record, if its settings, code, data and figures are the same."""
    try:
        committed = subprocess.run(
            ["git", "show", f"HEAD:./{record}"], capture_output=True, check=True
        ).stdout
        repeated = _result(committed) == _result(record.read_bytes())
    except (OSError, subprocess.CalledProcessError, ValueError):  # no git, or no such record in it
        return
    if repeated:
        record.write_bytes(committed)


def _result(record: bytes) -> dict[str, Any]:
    return {name: value for name, value in json.loads(record).items() if name not in _CIRCUMSTANCES}
