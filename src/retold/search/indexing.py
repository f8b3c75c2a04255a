"""Folders of sources as a stored index: updating it, and listing, dropping and verifying what it holds."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from retold.errors import RetoldError
from retold.files.archives import File, is_archive, unpacked
from retold.files.authors import without_receipts
from retold.files.documents import require_ocr
from retold.files.earlier import EARLIER, recogniser
from retold.files.folders import as_stored, walk
from retold.files.writing import Place
from retold.search.origins import change_of, differences, origin_of
from retold.search.store import opened, own_files
from retold.search.store.writer import changing
from retold.search.update import Changes, is_below, update

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_FILES_AT_ONCE = 2000


@dataclass(frozen=True)
class IndexedSource:
    path: str
    characters: int
    language: str | None
    """Its ISO 639-1 code, if that could be told."""
    change: str
    """Empty if its file is as it was indexed, and otherwise "changed" or "missing"."""


def update_index(
    sources: Paths, folder: Path, ocr: bool = False, only: Iterable[Path] | None = None
) -> Changes:
    """Add, update and drop what has changed under `sources`. With `only`, no other file there is indexed.

    With no sources the index must exist, and is only brought to the current format.
    """
    if ocr:
        require_ocr()
    roots, earlier = [path.resolve() for path in existing(sources)], dict[str, str]()
    with opened(folder, write=True, create=bool(roots)) as index, ExitStack() as archives:
        own = set(own_files(folder.resolve()))
        paths = (path for path in (walk(roots) if only is None else only) if path not in own)
        changes = update(index, _files(paths, set(roots), earlier, archives), list(map(str, roots)), ocr)
    return replace(changes, failures=changes.failures | earlier)


def merge_indexes(parts: Sequence[Path], folder: Path) -> None:
    """Make a new index of the sources of others, which have none in common. No file is read again."""
    with opened(folder, write=True, create=True) as index, changing(index) as writer:
        if index.exists:
            raise RetoldError(f"{folder}: holds an index already")
        for part in parts:
            with opened(part) as other:
                writer.add_all(other)
                index.contents.roots = sorted({*index.contents.roots, *other.contents.roots})


def list_index(index: Place) -> list[IndexedSource]:
    """The sources that an index holds, in the order of their paths."""
    with opened(Path(index)) as held:
        entries = map(held.entry, range(len(held)))
        return [IndexedSource(each.path, each.characters, each.language, change_of(each)) for each in entries]


def drop_from_index(paths: Paths, index: Place, *, missing: bool = False) -> list[str]:
    """Remove the sources at or below these paths, which need not exist any more, and return their paths.

    With `missing`, only those whose files are gone: anywhere, if no path is given. Their text leaves the index's
    files. A path with nothing indexed below it is an error, and then nothing is dropped.
    """
    named = listed(paths)
    given = [{str(path), str(path.absolute()), os.path.realpath(path)} for path in named]
    if not given and not missing:
        raise RetoldError(f"{index}: name the files or folders to drop")
    is_named = is_below(set().union(*given))

    def goes(path: str) -> bool:
        return (not given or is_named(path)) and not (missing and origin_of(path))

    with opened(Path(index), write=True) as held, changing(held) as writer:
        contents, sources = held.contents, set(() if given else range(len(held)))
        for path, spellings in zip(named, given, strict=True):
            below = [source for each in spellings for source in held.below(each)]
            if not below and not any(map(is_below(spellings), contents.failures)):
                raise RetoldError(
                    f"{path}: the index holds nothing there; `retold index --list` shows its paths"
                )
            sources.update(below)
        dropped = {source: held.path(source) for source in sorted(sources) if goes(held.path(source))}
        for source in dropped:
            writer.drop(source)
        contents.failures = {path: why for path, why in contents.failures.items() if not goes(path)}
        contents.roots = [
            each for each in contents.roots if not goes(each) or (missing and os.path.lexists(each))
        ]
    return list(dropped.values())


def verify_index(index: Place) -> dict[str, str]:
    """Read all of an index, and raise a `RetoldError` if it is damaged.

    Returns, by path, the sources whose files are "changed" or "missing", and the "new" files in its folders.
    """
    with opened(Path(index)) as held:
        held.verify()
        return differences(held, range(len(held)), with_new=True, by_content=True)


def listed(paths: Paths) -> list[Path]:
    return as_stored([Path(paths)] if isinstance(paths, str | os.PathLike) else map(Path, paths))


def existing(paths: Paths) -> list[Path]:
    found = listed(paths)
    for path in found:
        if not path.exists():
            raise RetoldError(f"{path}: no such file or folder")
    return found


def _files(
    paths: Iterable[Path], named: set[Path], earlier: dict[str, str], stack: ExitStack
) -> Iterator[File]:
    """The files to index, found a few at a time. Archives stay unpacked until `stack` closes.

    The outputs of an earlier check go to `earlier`, but for an exported text that is `named` itself.
    """
    for some in in_runs(paths, _FILES_AT_ONCE):
        kind_of, files, archives = recogniser(), [], []
        for path in some:
            if (kind := kind_of(path)) and not (kind == "text" and path in named):
                earlier[str(path)] = EARLIER
            elif is_archive(path):
                archives.append(path)
            else:
                files.append(File(str(path), path))
        yield from without_receipts(files + (stack.enter_context(unpacked(archives)) if archives else []))


def in_runs(paths: Iterable[Path], size: int) -> Iterator[list[Path]]:
    """A run is longer than `size` only to keep Blackboard's form for an attempt with the files named after it."""
    run: list[Path] = []
    for path in paths:
        if len(run) >= size and not path.name.startswith(f"{run[-1].stem}_"):
            yield run
            run = []
        run.append(path)
    yield run
