"""Copies of Snakemake's metadata that travel with the data, so that pulled data is not computed again.

For each output Snakemake notes the settings and inputs that made it, along with times and paths of this machine.
Each folder of `data/` gets the notes on its own files without those, so equal runs give DVC equal folders.
Notes on the files that git keeps are in `data/notes/`.
"""

import json
import time
from base64 import urlsafe_b64decode
from collections import defaultdict
from pathlib import Path
from typing import Any

_NAME = ".snakemake.json"
_METADATA = Path(".snakemake", "metadata")
_FIELDS = ("rule", "code", "params", "record_format_version")


def save(study: Path) -> None:
    """After a run."""
    by_folder: dict[Path, dict[str, Any]] = defaultdict(dict)
    for path in sorted((study / _METADATA).rglob("[!@]*")):
        # The name is the output's path in base64. A long one is split into folders that start with @.
        name = path.relative_to(study / _METADATA).as_posix()
        output = Path(urlsafe_b64decode(name.replace("@", "").replace("/", "")).decode())
        top = output.parts[0]
        if not output.is_absolute() and top != "logs" and (study / output).exists() and (note := _read(path)):
            by_folder[study / "data" / (output.parts[1] if top == "data" else "notes")][name] = note
    for folder, notes in by_folder.items():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _NAME).write_text(json.dumps(notes, sort_keys=True), "utf-8")


def discard(study: Path) -> None:
    """Before a run, which may be killed after it has made the copies untrue."""
    for path in study.glob(f"data/*/{_NAME}"):
        path.unlink()


def restore(study: Path) -> None:
    """Before Snakemake plans, in case DVC has brought other data since the last run.

    After a killed run there are no copies. They are made again here, as a run that finds nothing to do saves none.
    """
    if not (found := list(study.glob(f"data/*/{_NAME}"))):
        save(study)
    for copies in found:
        for number, (name, note) in enumerate(_load(copies).items()):
            if _read(path := study / _METADATA / name) != note:
                path.parent.mkdir(parents=True, exist_ok=True)
                # `snakemake --report` needs these three.
                run = {"starttime": time.time(), "endtime": time.time(), "job_hash": number}
                path.write_text(json.dumps(note | run), "utf-8")


def _read(path: Path) -> dict[str, Any]:
    if not (metadata := _load(path)):
        return {}
    checksums = metadata.get("input_checksums") or {}
    return {field: metadata.get(field) for field in _FIELDS} | {
        "input_checksums": {name: each for name, each in checksums.items() if not Path(name).is_absolute()}
    }


def _load(path: Path) -> dict[str, Any]:
    """Empty if the file is absent, or was cut short by a kill or a full disk."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
