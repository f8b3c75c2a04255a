"""Dividing an archive's sources, and the documents to check against it, among jobs.

A job's input is a list of its files with their sizes and times. A list is rewritten only if it would differ, so
Snakemake reruns the job exactly when one of its files has changed, and no job has to walk the whole archive.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from retold.errors import RetoldError
from retold.files.archives import File, is_archive
from retold.files.folders import is_clutter, is_package, walk
from retold.search.indexing import existing, in_runs


def list_sources(folders: Sequence[Path], lists: Sequence[Path]) -> None:
    """Each list gets an equal run of the files, in order, since an index is searched fastest in that order."""
    roots = [each.resolve() for each in existing(folders)]
    runs = in_runs(walk(roots), sum(1 for _ in walk(roots)) // len(lists) + 1)
    for path in lists:
        # The last takes all that is left, in case files were added between the two walks.
        mine = islice(runs, None if path == lists[-1] else 1)
        _write(path, [_stamped(each) for run in mine for each in run])


def list_checks(folder: Path, batch: int, lists: Sequence[Path]) -> None:
    """The checks are dealt out in turn. What each holds does not depend on how many lists there are."""
    checks = [
        {"name": name, "given": list(map(str, given)), "files": list(map(_stamped, walk(given)))}
        for name, given in _checks(folder, batch)
    ]
    checks = [each for each in checks if each["files"]]
    if not checks:
        raise RetoldError(f"{folder}: no documents to check")
    for number, path in enumerate(lists):
        _write(path, checks[number :: len(lists)])


def read_sources(path: Path) -> list[Path]:
    return [Path(each) for each, _ in json.loads(path.read_bytes())]


def read_checks(path: Path) -> dict[str, list[Path]]:
    """The documents of each, by its name."""
    return {each["name"]: list(map(Path, each["given"])) for each in json.loads(path.read_bytes())}


def _checks(folder: Path, batch: int) -> Iterator[tuple[str, list[Path]]]:
    """Each folder or ZIP archive directly in a folder is a check of its own. Other files are taken in batches."""
    if not folder.is_dir():
        raise RetoldError(f"{folder}: is not a folder")
    loose = []
    for path in sorted(each for each in folder.resolve().iterdir() if not is_clutter(each.name)):
        if is_archive(path) or (path.is_dir() and not is_package(path.name)):
            yield path.name, [path]
        else:
            loose.append(path)
    for run in filter(None, in_runs(loose, batch)):
        yield run[0].name, run


def _stamped(path: Path) -> tuple[str, str]:
    return str(path), File(str(path), path).status()[0]


def _write(path: Path, items: Iterable[object]) -> None:
    content = json.dumps(list(items)).encode()
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
