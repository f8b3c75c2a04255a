"""The record of one experiment: all that is needed to log it, compare it and trace where it came from."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from retold.errors import RetoldError

FORMAT = 2
_READABLE = (1, 2)  # format 1 lacks `outputs`, `uncommitted` and `diff`


@dataclass
class Record:
    metrics: dict[str, float] = field(default_factory=dict)
    """Dots in a name are levels of `metrics.json`."""
    folds: dict[str, list[float]] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    """Whatever else the report shows. Never corpus text."""
    artifacts: list[str] = field(default_factory=list)
    """Files and folders, relative to the study's folder."""
    parameters: dict[str, Any] = field(default_factory=dict)
    data: dict[str, str] = field(default_factory=dict)
    """SHA-256 of each input file."""
    outputs: dict[str, str] = field(default_factory=dict)
    """SHA-256 of each file that was written to `data/`."""
    commit: str = ""
    uncommitted: list[str] = field(default_factory=list)
    """The files of code that differed from that commit."""
    diff: str = ""
    """The file of those differences, relative to the study's folder. It is logged, but not committed."""
    code: str = ""
    """A hash of the code that ran, which tells runs apart whose changes were not yet committed."""
    started: float = 0.0
    seconds: dict[str, float] = field(default_factory=dict)

    def write(self, path: Path) -> None:
        write_json(path, {"format": FORMAT, **asdict(self)})

    @classmethod
    def read(cls, path: Path) -> "Record":
        try:
            fields = json.loads(path.read_bytes())
        except (OSError, ValueError) as error:
            raise RetoldError(f"{path}: not a readable record ({error})") from error
        if (version := fields.pop("format", None)) not in _READABLE:
            raise RetoldError(f"{path}: a record of format {version}; this release reads up to {FORMAT}")
        return cls(**fields)


def write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n", "utf-8")


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
