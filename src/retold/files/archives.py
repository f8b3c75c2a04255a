"""The files in ZIP archives, unpacked within limits into a private folder.

A member's name never becomes a path on disk, so no name or link can lead outside that folder.
"""

import re
import stat
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from shutil import copyfileobj
from tempfile import mkdtemp
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from retold.errors import RetoldError
from retold.files.documents import Document
from retold.files.earlier import EARLIER, recogniser
from retold.files.folders import is_clutter, is_package
from retold.files.limits import ENCRYPTED, MAX_FILE_BYTES, MEGABYTE, Refusal, within
from retold.files.scratch import scratch_folder
from retold.parallel import spread

# For one archive, together with those inside it.
MAX_MEMBERS = 20_000
MAX_BYTES = 4_000 * MEGABYTE
MAX_NESTING = 4
MAX_RATIO = 100
"""Of unpacked to packed size, for a member and for a whole archive. Below `_SMALL`, any ratio will do."""

_SMALL = 20 * MEGABYTE
_PASSWORD, _UTF8 = 0x1, 0x800  # a member's flags
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_CORRUPT = "corrupt: not a readable ZIP file; download it again"
_SUFFIX = re.compile(r"\.\w{1,16}", re.ASCII)


@dataclass(frozen=True)
class File:
    """A file to read, which may have come out of an archive."""

    path: str
    """What outputs call it. For a member, that is the archive's path and then the member's."""
    place: Path
    """Where its bytes are."""
    checksum: int | None = None
    """A member's CRC."""
    refusal: str = ""
    """Why it was not unpacked."""

    def read(self, ocr: bool = False) -> Document | str:
        """The document, or why it cannot be checked."""
        try:
            return self.refusal or replace(Document.read(self.place, ocr=ocr), path=self.path)
        except RetoldError as error:
            return str(error).removeprefix(f"{self.place}: ")

    def status(self) -> tuple[str, int]:
        """A stamp that changes when the file does, and its size."""
        try:
            found = self.place.stat()
        except OSError:
            return "", 0  # reading it will say why
        # The time of the last change of status cannot be set back, as that of writing can.
        version = f"{found.st_mtime_ns} {found.st_ctime_ns}" if self.checksum is None else self.checksum
        return ("", 0) if self.refusal else (f"{found.st_size} {version}", found.st_size)


def is_archive(path: str | PurePath) -> bool:
    return PurePath(path).suffix.lower() == ".zip"


@contextmanager
def unpacked(paths: Sequence[Path]) -> Iterator[list[File]]:
    """These files, with each archive's members in its place. The members can be read only inside the block."""
    archives = [path for path in paths if is_archive(path) and path.is_file()]
    if not archives:
        yield [File(str(path), path) for path in paths]
        return
    with scratch_folder() as folder:
        found = spread(partial(_unpack, folder), archives, "Unpacking", 1)
        members = dict(zip(archives, found, strict=True))
        yield [file for path in paths for file in members.get(path, [File(str(path), path)])]


def _unpack(folder: Path, archives: Sequence[Path]) -> list[list[File]]:
    return [
        _Unpacker(Path(mkdtemp(dir=folder)), path.stat().st_size).files(File(str(path), path), 1)
        for path in archives
    ]


class _Unpacker:
    """Unpacks one archive and those inside it, which share its limits."""

    def __init__(self, folder: Path, packed_bytes: int) -> None:
        self._folder, self._packed_bytes = folder, packed_bytes
        self._members, self._bytes, self._written = 0, 0, 0
        self._kind_of = recogniser()

    def files(self, archive: File, depth: int) -> list[File]:
        """An archive's members; or the archive with a refusal, so that one bad archive does not cost the others."""
        try:
            within(depth, MAX_NESTING, "archives inside each other")
            with ZipFile(archive.place) as opened:
                members = self._admitted(opened.infolist())
                files = [
                    self._file(opened, f"{archive.path}/{name}", members[name]) for name in sorted(members)
                ]
        except Refusal as refusal:
            return [replace(archive, refusal=str(refusal))]
        except _DAMAGE:
            return [replace(archive, refusal=_CORRUPT)]
        except OSError as error:
            return [replace(archive, refusal=error.strerror or _CORRUPT)]
        return [
            each
            for file in files
            for each in (
                self.files(file, depth + 1) if is_archive(file.path) and not file.refusal else [file]
            )
        ]

    def _admitted(self, listed: Sequence[ZipInfo]) -> dict[str, ZipInfo]:
        """The wanted members by name, if the sizes that they declare are within the limits. No more is ever read."""
        within(self._members + len(listed), MAX_MEMBERS, "files in an archive")
        members = _by_name(listed)
        if not members:
            raise Refusal("empty: the archive holds no files")
        size = self._bytes + sum(each.file_size for each in members.values() if not _refusal(each))
        within(size, MAX_BYTES, "bytes unpacked")
        _require_ratio(size, self._packed_bytes)
        self._members, self._bytes = self._members + len(listed), size
        return members

    def _file(self, opened: ZipFile, path: str, member: ZipInfo) -> File:
        self._written += 1
        suffix = PurePath(path).suffix
        place = (
            self._folder / f"{self._written}{suffix if not suffix or _SUFFIX.fullmatch(suffix) else '.other'}"
        )
        file = File(path, place, member.CRC, _refusal(member))
        if file.refusal:
            return file
        try:
            with opened.open(member) as packed, place.open("xb") as target:
                copyfileobj(packed, target)
        except _DAMAGE:
            return replace(file, refusal="corrupt: damaged inside the archive; download it again")
        return replace(file, refusal=EARLIER) if self._kind_of(place) else file


def _by_name(listed: Sequence[ZipInfo]) -> dict[str, ZipInfo]:
    """The members that are files and no clutter, each under a name of its own that stays below the archive's."""
    members: dict[str, ZipInfo] = {}
    for number, member in enumerate(listed):
        name = member.filename
        if not member.flag_bits & _UTF8:
            with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
                name = name.encode("cp437").decode()
        parts = ["__" if part == ".." else part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
        if not parts or name.endswith(("/", "\\")) or any(map(is_clutter, parts)):
            continue
        package = next((place for place, part in enumerate(parts[:-1], 1) if is_package(part)), None)
        name = "/".join(parts[:package])
        if name in members and not package:
            stem, suffix = name.removesuffix(PurePath(name).suffix), PurePath(name).suffix
            name = f"{stem} (member {number + 1}){suffix}"
        members.setdefault(name, member)
    return members


def _refusal(member: ZipInfo) -> str:
    """Why a member is not unpacked, or nothing."""
    if stat.S_ISLNK(member.external_attr >> 16):
        return "a link, which is not followed inside an archive"
    if member.flag_bits & _PASSWORD:
        return ENCRYPTED
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others are inflated without a limit
        return "packed by an unusual method: unpack the archive, and check the folder"
    try:
        within(member.file_size, MAX_FILE_BYTES, "bytes")
        _require_ratio(member.file_size, member.compress_size)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _require_ratio(size: int, packed: int) -> None:
    if size > max(_SMALL, MAX_RATIO * packed):
        raise Refusal(f"too large: unpacks to more than {MAX_RATIO} times its size")
