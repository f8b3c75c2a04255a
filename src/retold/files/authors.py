"""Who wrote each file: from the names in a learning platform's download, or from a folder for each author.

An author's own files never match each other, so in doubt a file gets no author.
"""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from pathlib import Path, PurePath
from typing import NamedTuple

from retold.files.archives import File, is_archive

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+")
_CANVAS = re.compile(
    r"(?P<name>[^\sA-Z_.]+(?:_[^\W\dA-Z_]+)*?)(?:_LATE|_late)?_(?P<id>\d+)_(?:\d{3,}_.|(?:text|link)\.html$)"
)
_BLACKBOARD = re.compile(r"(?P<head>.+_.+?)_[^\W\d_]+_\d{4}(?:-\d\d){5}(?P<rest>_.+|\.txt)")
_NO_TYPED_TEXT = b"There is no student submission text"
_TYPED_TEXT = b"Submission Field:"
_RECEIPT_BYTES = 4096


class _Person(NamedTuple):
    name: str
    id: str
    scope: str
    """Where the id holds. Moodle gives a student a new one for each assignment."""


def authors_in_downloads(paths: Sequence[str]) -> dict[str, str]:
    """By path, for the files from Moodle, Canvas or Blackboard. Namesakes have their numbers added."""
    people = {path: person for path, person, _ in _submitted(paths)}
    ids = defaultdict(set)
    for person in people.values():
        ids[person.name, person.scope].add(person.id)
    shared = {name for (name, _), found in ids.items() if len(found) > 1}
    return {
        path: f"{each.name} ({each.id})" if each.name in shared else each.name
        for path, each in people.items()
    }


def submissions(paths: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """By path, the part of it from the platform's name on, which is the same in every download of the assignment."""
    return {path: name for path, _, name in _submitted(paths)}


def _submitted(paths: Sequence[str]) -> Iterator[tuple[str, _Person, tuple[str, ...]]]:
    parts = {path: PurePath(path).parts for path in paths}
    folders = defaultdict(set)
    for each in parts.values():
        for depth, name in enumerate(each):
            folders[each[:depth]].add(name)
    named = {
        (*folder, name): person
        for folder, names in folders.items()
        for name, person in _people(folder, names)
    }
    for path, each in parts.items():
        # The outermost name is the platform's. Any further in was chosen by the student.
        if depth := next((depth for depth in range(1, len(each) + 1) if each[:depth] in named), 0):
            yield path, named[each[:depth]], each[depth - 1 :]


def moodle_groups(files: Sequence[File]) -> dict[str, str]:
    """By path, the group's name for the files of a group assignment, which Moodle repeats under each member.

    It names them `Group-Member`, and either part may have hyphens of its own. So a group is known by the same files
    under names that begin as no other name does.
    """
    downloads = defaultdict[tuple[str, ...], dict[tuple[str, str], list[File]]](dict)
    for file in files:
        parts = PurePath(file.path).parts if "_assignsubmission_" in file.path else ()
        for depth, part in enumerate(parts):
            if found := _MOODLE.match(part):
                downloads[parts[:depth]].setdefault((found["name"], found["id"]), []).append(file)
                break
    groups: dict[str, str] = {}
    for people in downloads.values():
        if not all("-" in name for name, _ in people):
            continue
        alike = defaultdict(list)
        for person, own in people.items():
            alike[person[0].partition("-")[0], tuple(sorted(map(_digest, own)))].append(person)
        for members in alike.values():
            group = os.path.commonprefix([name for name, _ in members]).rpartition("-")[0]  # noqa: RUF071 (no paths)
            if 1 < len(members) == sum(name.startswith(f"{group}-") for name, _ in people):
                groups |= {file.path: group for person in members for file in people[person]}
    return groups


def _digest(file: File) -> bytes:
    try:
        with file.place.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").digest()
    except OSError:
        return b""  # reading it will say why


def authors_by_folder(paths: Sequence[str], given: Sequence[Path]) -> dict[str, str]:
    """By path, the name of the folder or archive that a file is in, directly below the `given` one.

    Where several paths are given, one that holds no folders is itself an author's, as is a file's own folder.
    """
    roots, below = set(given), defaultdict[Path, dict[str, tuple[str, ...]]](dict)
    for path in paths:
        file = Path(path)
        root = next((each for each in (file, *file.parents) if each in roots), file.parent)
        root = file.parent if root == file else root
        below[root][path] = file.relative_to(root).parts[:-1]
    authors: dict[str, str] = {}
    for root, folders in below.items():
        depth = 0  # an archive often wraps everything in one more folder
        while len({each[: depth + 1] for each in folders.values()}) == 1 and any(
            len(each) > depth + 1 for each in folders.values()
        ):
            depth += 1
        if any(folders.values()):
            authors |= {path: each[depth] for path, each in folders.items() if len(each) > depth}
        elif len(below) > 1:
            authors |= dict.fromkeys(folders, root.resolve().name)
    return {path: PurePath(name).stem if is_archive(name) else name for path, name in authors.items()}


def without_receipts(files: Sequence[File]) -> list[File]:
    """Blackboard adds a form to each attempt. It is a student's work only if they typed their answer into it."""
    attempts = {
        file.path: found for file in files if (found := _BLACKBOARD.fullmatch(PurePath(file.path).name))
    }
    with_files = {
        found.string[: found.start("rest")] for found in attempts.values() if found["rest"] != ".txt"
    }

    def is_receipt(file: File) -> bool:
        if file.path not in attempts or attempts[file.path]["rest"] != ".txt":
            return False
        try:
            with file.place.open("rb") as opened:
                form = opened.read(_RECEIPT_BYTES)
        except OSError:
            return False  # reading it will say why
        in_other_language = _TYPED_TEXT not in form and len(form) < _RECEIPT_BYTES // 4
        return _NO_TYPED_TEXT in form or (in_other_language and PurePath(file.path).stem in with_files)

    return [file for file in files if not is_receipt(file)]


def _people(folder: tuple[str, ...], names: Collection[str]) -> Iterator[tuple[str, _Person]]:
    """Those of one folder's files and folders that a platform has named, each with whose it is."""
    moodle = {name: found for name in names if (found := _MOODLE.match(name))}
    for name, found in moodle.items():
        yield name, _Person(found["name"], found["id"], "/".join(folder))

    heads = {
        name: found["head"] for name in names if name not in moodle and (found := _BLACKBOARD.fullmatch(name))
    }
    # Both the assignment's title and a user name may have underscores, but all files share the title.
    columns = zip(*(head.split("_")[:-1] for head in heads.values()), strict=False)
    title = sum(len(each[0]) + 1 for each in takewhile(lambda column: len(set(column)) == 1, columns))
    # The word before the date is "attempt" only in English. In any language, each attempt has its form.
    with_forms = {head for name, head in heads.items() if name.endswith(".txt") and name[-5].isdigit()}
    for name, head in heads.items():
        if "_attempt_" in name or (len(with_forms) > 1 and head in with_forms):
            yield name, _Person(head[title:], "", "")

    canvas = {name: found for name in names if name not in moodle and (found := _CANVAS.match(name))}
    people = {(found["name"], found["id"]) for found in canvas.values()}
    # Such names could be anyone's, as in report_2024_001_a.pdf. Canvas has several people, each with an id.
    several = len({name for name, _ in people}) > 1 or any(
        each.startswith("submissions") for each in folder[-1:]
    )
    if several and 2 * len(canvas) > len(names) and len({number for _, number in people}) == len(people):
        for name, found in canvas.items():
            yield name, _Person(found["name"], found["id"], "")
