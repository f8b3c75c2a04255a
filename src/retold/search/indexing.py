"""Folders of sources as a stored index."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from retold.errors import RetoldError
from retold.files.documents import require_ocr
from retold.files.earlier import EARLIER, find_inputs
from retold.search.store import FILES
from retold.search.update import Changes, update

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def build_index(sources: Paths, index: str | os.PathLike[str], *, ocr: bool = False) -> Changes:
    """Add, update and drop what has changed under `sources`. What was indexed from other places stays.

    ZIP archives are read as folders are. With `ocr`, scanned pages are read too.
    """
    if ocr:
        require_ocr()
    roots = [path.resolve() for path in existing(sources)]
    own = {Path(index).resolve() / name for name in FILES}
    found, earlier = find_inputs(roots)
    files = [path for path in found if path not in own]
    changes = update(Path(index), files, lambda path: any(map(Path(path).is_relative_to, roots)), ocr)
    return replace(changes, failures=changes.failures | dict.fromkeys(map(str, earlier), EARLIER))


def listed(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def existing(paths: Paths) -> list[Path]:
    found = listed(paths)
    for path in found:
        if not path.exists():
            raise RetoldError(f"{path}: no such file or folder")
    return found
