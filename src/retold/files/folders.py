"""The files that a user means by some files and folders, and short names for them."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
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
    return list(walk(paths))


def walk(paths: Iterable[Path]) -> Iterator[Path]:
    """As `find_files`, one file at a time."""
    seen: set[str] = set()
    for path in paths:
        yield from _walk(path, seen)


def as_stored(paths: Iterable[Path]) -> list[Path]:
    """The paths with their names spelt as on the disk, where it ignores case, as a Mac's does.

    Otherwise `Essays/a.txt` would seem to be another file than `essays/a.txt`, and a copy of it.
    """

    @cache
    def names_in(folder: Path) -> dict[str, str]:
        try:
            names = [entry.name for entry in folder.iterdir()]
        except OSError:
            return {}
        return {caseless(name): name for name in names} | {name: name for name in names}

    @cache
    def spelt(path: Path) -> Path:
        if not path.name:
            return path
        folder, name = spelt(path.parent), path.name
        if all(os.path.exists(folder / each) for each in (name.swapcase(), name)):  # noqa: PTH110 (never raises)
            name = names_in(folder).get(name) or names_in(folder).get(caseless(name), name)
        return folder / name

    return [spelt(path) for path in paths]


def caseless(name: str) -> str:
    """The same for names that some file systems take for one: they ignore case, and how an accent is encoded."""
    return unicodedata.normalize("NFC", name).casefold()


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
    # A file that is no link comes with its real path, which saves most of the calls to the system.
    waiting = [(top, "")]
    while waiting:
        path, of_file = waiting.pop()
        if (real := of_file or os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        if of_file or is_package(path.name):
            yield path
            continue
        try:
            with os.scandir(path) as entries:
                found = [
                    (each.name, each.is_file(follow_symlinks=False)) for each in entries if _is_wanted(each)
                ]
        except OSError:  # a file, or a folder that cannot be listed
            yield path
        else:
            folder = real.rstrip(os.sep) + os.sep
            waiting += [(path / name, (folder + name) * plain) for name, plain in sorted(found, reverse=True)]


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    """Neither a hidden or temporary file, nor a pipe, socket or device."""
    if is_clutter(entry.name):
        return False
    try:
        return entry.is_file() or entry.is_dir() or not Path(entry).exists()
    except OSError:
        return True
