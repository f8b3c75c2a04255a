"""A corpus's texts as files, for measuring the check just as users run it."""

from collections.abc import Mapping
from pathlib import Path


def put(folder: Path, texts: Mapping[str, str]) -> Path:
    """Write each text under its file name, and return the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / Path(name).name).write_text(text, "utf-8-sig", newline="")
    return folder
