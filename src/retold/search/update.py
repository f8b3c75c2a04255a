"""Bringing an index into line with files."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from pathlib import Path

import numpy as np

from retold.files.archives import File, unpacked
from retold.files.authors import without_receipts
from retold.parallel import CORES, spread
from retold.search.origins import file_hash, former_self, origin_of
from retold.search.store import Index, scratch_index
from retold.search.store.index import digest
from retold.search.store.writer import Source, Writer, changing

_MOST_WORKERS = 4  # each may start a reader, which takes memory
_BATCH_BYTES = 4_000_000
_HUGE_BYTES = 8_000_000  # with so large a file, only two are read at once
_TIMES_SHOW_EDITS = os.name != "nt"  # elsewhere a file has a time that no program can set back


@dataclass(frozen=True)
class Changes:
    """How many sources an update added, read again, dropped and left as they were."""

    added: int
    updated: int
    dropped: int
    unchanged: int
    failures: dict[str, str]
    """Why each unreadable file is not in the index."""
    warnings: dict[str, list[str]]
    """By path, for each source in the index that was read only in part."""
    moved: int = 0
    """Those found under a new path. They count as neither added nor dropped."""


def update(index: Index, files: Iterable[File], roots: Sequence[str] = (), ocr: bool = False) -> Changes:
    """Of the sources below `roots`, only these files remain. Others stay, but for those that have moved here."""
    owned = np.zeros(len(index), bool)
    for root in roots:
        owned[index.below(root)] = True
    contents, is_owned = index.contents, is_below(roots)
    contents.roots = sorted({*filter(os.path.isdir, roots), *filterfalse(is_owned, contents.roots)})
    contents.failures = {path: why for path, why in contents.failures.items() if not is_owned(path)}

    with changing(index) as writer:
        unchanged, fresh, largest = np.zeros(len(index), bool), list[str | File](), 1
        for file in files:
            source, (stamp, size) = index.find(file.path), file.status()
            if source is not None and _keeps(writer, index, source, file, stamp, ocr):
                unchanged[source] = True
            else:
                # A path takes a fifth of a file's memory, and there may be millions.
                fresh.append(file.path if str(file.place) == file.path and not file.refusal else file)
                largest = max(largest, size)
        fresh.sort(key=lambda each: each if isinstance(each, str) else each.path)

        added = updated = moved = 0
        results = spread(
            partial(_read, ocr),
            fresh,
            "Indexing",
            min(CORES, _MOST_WORKERS if largest < _HUGE_BYTES else 2),
            threads=True,
            largest_batch=min(32, _BATCH_BYTES // largest + 1),
        )
        claimed = np.zeros(len(index), bool)
        for path, read in results:
            if (earlier := index.find(path)) is not None:
                writer.drop(earlier)
            contents.failures.pop(path, None)
            if isinstance(read, str):
                contents.failures[path] = read
                continue
            former = former_self(index, path, digest(read.text)) if len(index) else None
            if former and not (unchanged[former[1]] or claimed[former[1]]):
                claimed[former[1]], moved = True, moved + 1
                writer.drop(former[1])
            elif earlier is None or claimed[earlier]:
                added += 1
            else:
                claimed[earlier], updated = True, updated + 1
            writer.add(read)
        for source in np.flatnonzero(owned & ~unchanged).tolist():
            writer.drop(source)
        dropped, left = int(writer.dropped.sum()) - updated - moved, int((~writer.dropped).sum())
    return Changes(added, updated, dropped, left, index.contents.failures, index.contents.warnings, moved)


@contextmanager
def indexed_once(paths: Sequence[Path], ocr: bool) -> Iterator[Index]:
    """An index of these files and archives that lasts for the block."""
    with ExitStack() as stack:
        with unpacked(paths) as found:
            files = without_receipts(found)
            index = stack.enter_context(scratch_index(sum(file.status()[1] for file in files)))
            update(index, files, ocr=ocr)
        index.catalogue.commit()
        yield index


def is_below(roots: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether a path is one of these, or lies in one."""
    known = set(map(Path, roots))
    return lambda path: Path(path) in known or not known.isdisjoint(Path(path).parents)


def _keeps(writer: Writer, index: Index, source: int, file: File, stamp: str, ocr: bool) -> bool:
    """Whether a file need not be read again. If only its times have changed, the new ones are noted."""
    entry = index.entry(source)
    if not stamp or (ocr and not entry.ocr):
        return False
    in_doubt = stamp != entry.stamp or (entry.file_hash and not _TIMES_SHOW_EDITS)
    if in_doubt and not (entry.file_hash and entry.file_hash == file_hash(file.place)):
        return False
    if (now := entry._replace(stamp=stamp, origin=origin_of(file.path))) != entry:
        writer.amend(source, now)
    return True


def _read(ocr: bool, files: Iterable[str | File]) -> list[tuple[str, Source | str]]:
    """Each file's path, with the file ready for the index or why it cannot be read."""
    found: list[tuple[str, Source | str]] = []
    for each in files:
        file = File(each, Path(each)) if isinstance(each, str) else each
        # These come first, so that a file which changes while it is read is read again next time.
        stamp, origin, content = file.status()[0], origin_of(file.path), file_hash(file.place)
        if isinstance(document := file.read(ocr), str):
            found.append((file.path, document))
        else:
            source = Source.of(document)
            entry = source.entry._replace(stamp=stamp, file_hash=content, ocr=ocr, origin=origin)
            found.append((file.path, source._replace(entry=entry)))
    return found
