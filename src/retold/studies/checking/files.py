"""A corpus's texts as files, for measuring the check just as users run it."""

from pathlib import Path


def put(folder: Path, name: str, text: str) -> None:
    folder.mkdir(exist_ok=True)
    (folder / Path(name).name).write_text(text, "utf-8-sig", newline="")
