"""Indexed sources and the files on disk that they came from: which have changed, gone or moved.

Equal text does not show that a file has moved, for a student may hand in an exact copy of another's. A file that
has moved also leaves nothing behind, and keeps its time of writing and its number on the disk.
"""

import hashlib
import os
import stat
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath

from retold.files.archives import File, is_archive
from retold.files.authors import submissions, without_receipts
from retold.files.earlier import recogniser
from retold.files.folders import walk
from retold.files.limits import MAX_FILE_BYTES
from retold.search.store import Entry, Index, own_files
from retold.search.store.index import Origin

CHANGED, MISSING, NEW = "changed", "missing", "new"
MOST_EXAMINED = 2000
"""Of an index's sources by one check, besides those that matched. A network drive takes seconds for so many."""


def origin_of(path: str) -> Origin | None:
    """None if there is no such file, and no archive that could hold it."""
    for holder in (path, *(filter(is_archive, PurePath(path).parents) if ".zip" in path.lower() else ())):
        with suppress(OSError, ValueError):
            found = Path(holder).stat()
            if stat.S_ISREG(found.st_mode):
                member = "" if holder is path else PurePath(path).relative_to(holder).as_posix()
                return Origin(found.st_size, found.st_mtime_ns // 1000, found.st_ino, member)
    return None


def file_hash(place: Path) -> str:
    """Nothing if it is no file that a reader would take."""
    try:
        if not place.is_file() or place.stat().st_size > MAX_FILE_BYTES:
            return ""
        with place.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError:
        return ""


def change_of(entry: Entry, by_content: bool = False) -> str:
    """`CHANGED`, `MISSING` or nothing. A member of an archive counts as changed if the archive has.

    `by_content`, a file is read even if its size and times are as they were.
    """
    now, then = origin_of(entry.path), entry.origin
    if now is None:
        return MISSING
    if then is None or (now.member and _is_alike(now, then)):
        return ""
    file = File(entry.path, Path(entry.path))
    if now.member or now.size != then.size:
        return CHANGED
    if not by_content and file.status()[0] == entry.stamp:
        return ""
    is_same = file_hash(file.place) == entry.file_hash if entry.file_hash else _is_alike(now, then)
    return "" if is_same else CHANGED


def differences(
    index: Index, sources: Iterable[int], with_new: bool, by_content: bool = False
) -> dict[str, str]:
    """By path, how each of these sources differs from its file, if it does; and the files that are not indexed."""
    entries = map(index.entry, sources)
    found = {entry.path: change for entry in entries if (change := change_of(entry, by_content))}
    return found | dict.fromkeys(_new_files(index) if with_new else (), NEW)


def quick_differences(index: Index, matched: Collection[int]) -> dict[str, str]:
    """All the `differences` of a small index. Of a large one, those of the `matched` sources and of an even sample."""
    step = len(index) // MOST_EXAMINED + 1
    return differences(index, sorted({*range(0, len(index), step), *matched}), with_new=step == 1)


def moves(index: Index, texts: Mapping[str, int]) -> dict[int, str]:
    """By source, the file that it has become, among these with the digests of their texts.

    Once one file shows that its folder was renamed, the others there are known by their names, even if edited.
    """
    claims = [(*former, path) for path, text in texts.items() if (former := former_self(index, path, text))]
    found = {source: path for _, source, path in sorted(claims)}  # the surest claim is the last
    folders = {
        Path(path).parent: old.parent
        for source, path in found.items()
        if (old := Path(index.path(source))).name == Path(path).name and not os.path.lexists(old.parent)
    }
    for path in sorted(texts.keys() - found.values()):
        folder = folders.get(Path(path).parent)
        if folder and (source := index.find(str(folder / Path(path).name))) is not None:
            found.setdefault(source, path)
    return found


def downloaded_again(index: Index, texts: Mapping[str, int]) -> dict[int, str]:
    """By source, the file among these that is the same submission, from another download of its assignment.

    The platform's name for it shows that, as no student can give it to a copy.
    """
    found = {}
    for path, name in submissions(list(texts)).items():
        for source in index.having("text", texts[path]):
            old = index.path(source)
            if PurePath(old).parts[-len(name) :] == name == submissions([old]).get(old, name):
                found[source] = path
    return found


def former_self(index: Index, path: str, text_digest: int) -> tuple[int, int] | None:
    """If a file with this text was indexed before it moved here: how sure that is, from 1 up, and as which source."""
    candidates = index.having("text", text_digest)
    if not candidates or not (now := origin_of(path)):
        return None
    scored = sorted(((_likeness(index.entry(each), path, now), each) for each in candidates), reverse=True)
    for score, source in scored:
        left_behind = score and origin_of(index.path(source))
        if score and not (left_behind and _is_alike(left_behind, now)):
            return score, source
    return None


def _likeness(entry: Entry, path: str, now: Origin) -> int:
    """0 if the entry cannot be of this file.

    Moving to another disk gives a file a new number. It must then have kept its name, and its folder's too, which
    tells it from a copy in another student's folder. Indexes of formats 1 and 2 have no such numbers.
    """
    then = entry.origin
    if then is None or not _is_alike(then, now):
        return 0
    if then.inode and then.inode == now.inode:
        return 3
    old, new = PurePath(entry.path).parts, Path(path).absolute().parts
    depth = len(PurePath(now.member).parts) + 1
    return (
        2 if old[-depth - 1 :] == new[-depth - 1 :] else int(not then.inode and old[-depth:] == new[-depth:])
    )


def _is_alike(first: Origin, second: Origin) -> bool:
    return first._replace(inode=0) == second._replace(inode=0)


def _new_files(index: Index) -> list[str]:
    """Those in the indexed folders that an update would read."""
    own, kind_of = set(own_files(index.folder.resolve()) if index.folder else ()), recogniser()
    failed = {str(each) for path in index.contents.failures for each in (Path(path), *Path(path).parents)}
    present = walk(Path(root) for root in index.contents.roots if os.path.lexists(root))
    unknown = (
        File(str(path), path)
        for path in present
        if not (
            path in own or str(path) in failed or index.find(str(path)) is not None or index.below(str(path))
        )
    )
    files = [each for each in islice(unknown, 10 * MOST_EXAMINED) if not kind_of(each.place)]
    return [each.path for each in without_receipts(files)]
