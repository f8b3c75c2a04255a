"""The files that a user means by some files and folders."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

_LITTER = re.compile(
    r"\..* | ~\$.* | ~.*\.tmp | .*~ | \#.*\# | (eh)?thumbs\.db | desktop\.ini | icon\r | __macosx"
    r"| \$recycle\.bin | system\ volume\ information | lost\+found | .*:zone\.identifier",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Files as given and folders' files in sorted order, each once however many links lead to it.

    Unknown formats, broken links and folders that cannot be listed stay in, for reading to report.
    """
    seen: set[str] = set()
    return [file for path in paths for file in _walk(path, seen)]


def _walk(top: Path, seen: set[str]) -> Iterator[Path]:
    waiting = [top]
    while waiting:
        path = waiting.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(path) as entries:
                names = [entry.name for entry in entries if _is_wanted(entry)]
        except OSError:  # a file, or a folder that cannot be listed
            yield path
        else:
            waiting += [path / name for name in sorted(names, reverse=True)]


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    """Neither litter, nor a pipe, socket or device."""
    if _LITTER.fullmatch(entry.name):
        return False
    try:
        return entry.is_file() or entry.is_dir() or not Path(entry).exists()
    except OSError:
        return True
