"""Where the outputs of a check go."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import TypeAlias

from retold.checking.findings import Findings
from retold.errors import RetoldError
from retold.files.failures import reported

Place: TypeAlias = str | os.PathLike[str]

_UNSAFE = re.compile('^[.]|[\x00-\x1f\x7f-\x9f\ud800-\udfff<>:"/\\\\|?*]')
_MOST_NAME_BYTES = 200


def paths(findings: Findings) -> list[str]:
    """Every file that the findings name, documents first."""
    named = [each.path for each in findings.documents] + [each.path for each in findings.not_checked]
    return list(
        dict.fromkeys(named + [match.source for each in findings.documents for match in each.passages])
    )


def protect(findings: Findings, targets: Iterable[Path]) -> None:
    """Refuse to write over a file that the findings are about, under any of its names."""
    existing = {_identity(target): target for target in targets if target.is_file()}
    for path in paths(findings) if existing else ():
        if os.path.isfile(path) and (target := existing.get(_identity(Path(path)))):  # noqa: PTH113 (never raises)
            raise RetoldError(f"{target}: is an input, and will not be overwritten")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def save(findings: Findings, path: Place, content: str) -> None:
    with reported(path):
        protect(findings, [Path(path)])
        Path(path).write_bytes(content.encode())


def file_names(named: Iterable[str], suffix: str) -> dict[str, str]:
    """A name in one folder for each path: its stem, or if that is shared its folder's name and its own."""
    stems = {path: _safe(PurePath(path).stem) for path in named}
    uses, taken, names = Counter(map(_key, stems.values())), Counter[str](), {}
    for path, stem in stems.items():
        if uses[_key(stem)] > 1:
            stem = _safe("-".join(filter(None, (PurePath(path).parent.name, PurePath(path).name))))
        name = stem = stem.removesuffix(suffix)
        while taken[_key(name)]:
            taken[_key(stem)] += 1
            name = f"{stem}-{taken[_key(stem)]}"
        taken[_key(name)] += 1
        names[path] = name + suffix
    return names


def _safe(name: str) -> str:
    return _UNSAFE.sub("_", name).encode()[:_MOST_NAME_BYTES].decode(errors="ignore")


def _key(name: str) -> str:
    """Some file systems ignore case, and how an accent is encoded."""
    return unicodedata.normalize("NFC", name).casefold()
