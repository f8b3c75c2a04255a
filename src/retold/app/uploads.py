"""Files that the browser sends: their limits, and names that keep them inside their check's folder."""

import os
import re
from collections import Counter
from collections.abc import AsyncIterable
from pathlib import Path

from retold.errors import RetoldError
from retold.files.failures import reported
from retold.files.limits import MEGABYTE

ROLES = ("documents", "sources", "ignore")
MOST_FILES = 20_000
MOST_BYTES = 4_000 * MEGABYTE
"""Of all the files of one check."""

_MOST_PART_BYTES, _MOST_NAME_BYTES = 255, 700
_CONTROL = re.compile("[\x00-\x1f\x7f]")
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)


class TooLarge(RetoldError):
    pass


def safe_name(name: str) -> Path:
    """A relative path, as the browser gave it. It is not changed where it can stand, as ids depend on it."""
    parts = re.split(r"[/\\]", name)
    if _CONTROL.search(name) or not {"", ".", ".."}.isdisjoint(parts):
        raise RetoldError(f"{name!r}: not a name that a file can have here; rename it")
    if len(name.encode()) > _MOST_NAME_BYTES or any(len(part.encode()) > _MOST_PART_BYTES for part in parts):
        raise RetoldError(f"{name[:80]}…: the name is too long; shorten it")
    return Path(*(_NOT_ON_WINDOWS.sub("_", part) if os.name == "nt" else part for part in parts))


class Uploads:
    """Writes each check's files, and counts them against the limits."""

    def __init__(self) -> None:
        self._files: Counter[Path] = Counter()
        self._bytes: Counter[Path] = Counter()

    async def receive(
        self, folder: Path, role: str, name: str, size: int, body: AsyncIterable[bytes]
    ) -> None:
        """`size` is as declared, so that a file past the limit is refused before it is sent. HTTP holds it to that."""
        if role not in ROLES:
            raise RetoldError(f"{role}: files are one of {', '.join(ROLES)}")
        path = folder / role / safe_name(name)
        if self._files[folder] >= MOST_FILES:
            raise TooLarge(f"{name}: a check takes at most {MOST_FILES:,} files")
        if self._bytes[folder] + size > MOST_BYTES:
            raise TooLarge(f"{name}: the files of a check may have at most {MOST_BYTES // MEGABYTE:,} MB")
        if path.exists():
            raise RetoldError(f"{name}: two files have this name; rename one, or add their folders instead")
        self._files[folder] += 1
        self._bytes[folder] += size
        with reported(name):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                try:
                    async for chunk in body:
                        file.write(chunk)
                except BaseException:
                    file.close()
                    path.unlink(missing_ok=True)  # half a file would be checked as if it were whole
                    raise
