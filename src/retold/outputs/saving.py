"""The names of a check's output files, and saving one without harm to the files that were checked."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

from retold.checking.findings import Findings
from retold.files.archives import is_archive
from retold.files.earlier import EARLIER
from retold.files.folders import caseless
from retold.files.writing import Place, protect, write_file

_UNSAFE = re.compile('^[.]|[\x00-\x1f\x7f-\x9f\ud800-\udfff<>:"/\\\\|?*]')
# Windows takes these for devices, with any extension.
_RESERVED = re.compile(r"^(?=(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$))", re.IGNORECASE)
_MOST_NAME_BYTES = 200


def paths(findings: Findings) -> list[str]:
    """The documents, the files that were not checked, and the sources of the listed passages."""
    named = [each.path for each in findings.documents] + [each.path for each in findings.not_checked]
    matches = (match for each in findings.documents for match in each.passages)
    return list(dict.fromkeys(named + [match.source for match in matches]))


def inputs(findings: Findings) -> list[str]:
    """The files that no output may replace: all that the findings name and their archives, but for earlier outputs."""
    earlier = {each.path for each in findings.not_checked if each.cause == EARLIER}
    others = [match.source for each in findings.documents for match in each.alternatives]
    named = [
        path
        for path in dict.fromkeys([*paths(findings), *others, *findings.source_warnings])
        if path not in earlier
    ]
    members = (PurePath(path) for path in named if ".zip" in path.lower())
    return named + list({str(each) for path in members for each in path.parents if is_archive(each)})


def save(findings: Findings, path: Place, content: str) -> None:
    """Write one output, unless it would replace a file that the findings are about."""
    protect([path], inputs(findings))
    write_file(path, content)


def file_names(named: Iterable[str], suffix: str) -> dict[str, str]:
    """A name in one folder for each path: its stem, or if that is shared its folder's name and its own."""
    stems = {path: _safe(PurePath(path).stem) for path in named}
    uses, taken, names = Counter(map(caseless, stems.values())), Counter[str](), {}
    for path, stem in stems.items():
        if uses[caseless(stem)] > 1:
            stem = _safe("-".join(filter(None, (PurePath(path).parent.name, PurePath(path).name))))
        name = stem = stem.removesuffix(suffix)
        while taken[caseless(name)]:
            taken[caseless(stem)] += 1
            name = f"{stem}-{taken[caseless(stem)]}"
        taken[caseless(name)] += 1
        names[path] = name + suffix
    return names


def _safe(name: str) -> str:
    return _RESERVED.sub("_", _UNSAFE.sub("_", name)).encode()[:_MOST_NAME_BYTES].decode(errors="ignore")
