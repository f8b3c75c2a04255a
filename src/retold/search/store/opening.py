"""Opening a stored index, and making one that lasts for a single check."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from retold.alignment.reading import Reading
from retold.errors import RetoldError
from retold.files.scratch import scratch_folder
from retold.search.fingerprints import postings
from retold.search.store import old_formats, segments
from retold.search.store.catalogue import FILE, Catalogue, unusable
from retold.search.store.damage import damaged
from retold.search.store.index import Entry, Index
from retold.search.store.writer import Source, changing

_MOST_IN_MEMORY = 30_000_000  # bytes of sources; every worker gets a copy of an index that is in memory
_OLD_BYTES_PER_BYTE = 3


@contextmanager
def opened(folder: Path, write: bool = False, create: bool = False) -> Iterator[Index]:
    """A writer's changes count only if its block ends without error. With `create`, it may start a new index.

    An index of an earlier format is converted: by a writer for good, and by a reader into a scratch index.
    """
    with ExitStack() as stack:
        try:
            has_catalogue, old_bytes = _survey(folder, create)
        except OSError as error:
            raise unusable(folder, write, error) from error
        index = None
        if write and (has_catalogue or old_bytes or create):
            index = stack.enter_context(_writing(folder))
        elif has_catalogue:
            catalogue = stack.enter_context(closing(Catalogue(folder)))
            catalogue.begin(write=False)
            if catalogue.has_tables():
                index = stack.enter_context(closing(Index(catalogue, segments.SegmentFiles(folder))))
        if old_bytes and (index is None or not index.exists):
            if index is None or not write:
                stack.close()
                index = stack.enter_context(scratch_index(old_bytes // _OLD_BYTES_PER_BYTE))
            old_formats.convert(folder, index)
            if not write and index.exists:
                index.catalogue.commit()
                logging.getLogger("retold").warning(
                    "%s: an index of an earlier release, which is converted each time that it is read; "
                    "`retold index --index FOLDER` converts it for good",
                    folder,
                )
        if index is None or not (index.exists or create):
            raise RetoldError(f"{folder}: holds no index; `retold index` builds one")
        yield index


@contextmanager
def scratch_index(size: int) -> Iterator[Index]:
    """An empty index for about so many bytes of sources: in memory, or in a temporary folder if they are too many.

    Other processes can read it once its catalogue is committed.
    """
    if size <= _MOST_IN_MEMORY:
        with closing(_begun(None)) as index:
            yield index
    else:
        with scratch_folder() as folder, closing(_begun(folder)) as index:
            yield index


def index_readings(readings: Mapping[str, Reading], texts: Mapping[str, str] | None = None) -> Index:
    """An index in memory of texts that are already read, by name and numbered in this order.

    `texts` has the originals, if the readings were made after undoing their disguises.
    """
    index = _begun(None)
    with changing(index, by_path=False) as writer:
        for name, reading in readings.items():
            text = texts[name] if texts else reading.text
            writer.add(Source(Entry(name, len(text)), text, postings(reading.words)))
    index.readings = list(readings.values())
    return index


def own_files(folder: Path) -> list[Path]:
    """Those that the index in a folder has or may have. None of them is a document."""
    return [folder / name for name in (FILE, f"{FILE}-journal", *old_formats.FILES, *_segment_names(folder))]


def _begun(folder: Path | None) -> Index:
    """With the writer's lock."""
    catalogue = Catalogue(folder, "mode=rwc" if folder else "")
    try:
        catalogue.begin(write=True)
        return Index(catalogue, segments.SegmentFiles(folder))
    except BaseException:
        catalogue.close()
        raise


def _survey(folder: Path, create: bool) -> tuple[bool, int]:
    """Whether a folder has a catalogue, and the size of any index of an earlier format there."""
    if create:
        folder.mkdir(0o700, parents=True, exist_ok=True)  # Windows too makes a folder of this mode private
    has_segments = bool(_segment_names(folder))  # first, since a writer makes them after the catalogue
    new, old = (
        each.stat().st_size if each.is_file() else 0
        for each in (folder / FILE, folder / old_formats.FILES[0])
    )
    if has_segments and not new:
        raise damaged(folder, f"{FILE} is missing or empty")
    return bool(new), old


@contextmanager
def _writing(folder: Path) -> Iterator[Index]:
    try:
        # Not if it exists: closing a file gives up every lock that the process has on it.
        with suppress(FileExistsError):
            open(folder / FILE, "xb", opener=segments.private).close()
    except OSError as error:
        raise unusable(folder, True, error) from error
    with closing(_begun(folder)) as index:
        _remove_unused(index, folder)
        try:
            yield index
            _sync_names(folder)
            index.catalogue.commit()
        finally:
            with suppress(RetoldError):  # then another writer has the lock, and has removed them
                index.catalogue.lock_again()
                index.load()
                _remove_unused(index, folder)


def _remove_unused(index: Index, folder: Path) -> None:
    """Remove what an update replaced, or wrote and did not commit. Only the holder of the writer's lock may."""
    unused = set(_segment_names(folder)) - {each.name for each in index.contents.segments}
    for name in (*unused, *(old_formats.FILES if index.exists else ())):
        try:
            (folder / name).unlink(missing_ok=True)
        except OSError as error:
            logging.getLogger("retold").warning(
                "%s: is no longer used and may hold dropped text, but could not be deleted (%s)",
                folder / name,
                error.strerror,
            )


def _segment_names(folder: Path) -> list[str]:
    return [each.name for each in folder.glob("*.segment") if segments.NAME.fullmatch(each.name)]


def _sync_names(folder: Path) -> None:
    """So that after a power cut the catalogue names no file that the folder lacks. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
