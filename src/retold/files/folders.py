"""The files that a user means by some files and folders, and short names for them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath

# Hidden files, editors' backups and lock files, and what operating systems leave in folders.
_CLUTTER = re.compile(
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


def short_names(paths: Sequence[str]) -> dict[str, str]:
    """Each file's name, after as many of its folders as tell it from the others."""
    names, left, depth = {}, list(paths), 1
    while left:
        tails = defaultdict(list)
        for path in left:
            tails[PurePath(*PurePath(path).parts[-depth:])].append(path)
        for tail, (path, *others) in tails.items():
            if not others:
                names[path] = str(tail)
        names |= {path: path for path in left if len(PurePath(path).parts) <= depth}
        left, depth = [path for path in left if path not in names], depth + 1
    return names


def is_clutter(name: str) -> bool:
    return bool(_CLUTTER.fullmatch(name))


def is_package(name: str) -> bool:
    """Whether a folder of this name is one document, as Apple's Pages saves some."""
    return name.lower().endswith(".pages")


def _walk(top: Path, seen: set[str]) -> Iterator[Path]:
    waiting = [top]
    while waiting:
        path = waiting.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        if is_package(path.name):
            yield path
            continue
        try:
            with os.scandir(path) as entries:
                names = [entry.name for entry in entries if _is_wanted(entry)]
        except OSError:  # a file, or a folder that cannot be listed
            yield path
        else:
            waiting += [path / name for name in sorted(names, reverse=True)]


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    """Neither a hidden or temporary file, nor a pipe, socket or device."""
    if is_clutter(entry.name):
        return False
    try:
        return entry.is_file() or entry.is_dir() or not Path(entry).exists()
    except OSError:
        return True
