"""From the paths that a user gives to the documents that a check can use."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from retold.checking.findings import NotChecked
from retold.checking.ignoring import IGNORED_RUN, IgnoredText
from retold.checking.prepared import Prepared, prepare
from retold.errors import RetoldError
from retold.files.archives import File, unpacked
from retold.files.authors import authors_by_folder, authors_in_downloads, moodle_groups
from retold.files.earlier import EARLIER, find_inputs
from retold.files.reading import read_files

_UNSPACED = re.compile("[\u0e80-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Lao, Burmese and Khmer


def find(
    given: Sequence[Path], role: Literal["document", "source"], unwanted: Iterable[Path]
) -> tuple[list[Path], list[NotChecked]]:
    """The files to read in these files and folders, but for `unwanted` ones; and the earlier outputs there."""
    files, earlier = find_inputs(given)
    if earlier and not files:
        raise RetoldError(f"{given[0]}: no {role}s, only outputs of an earlier check")
    real = set(map(os.path.realpath, unwanted))
    wanted = [path for path in files if not real or os.path.realpath(path) not in real]
    return wanted, [NotChecked(str(path), EARLIER, role) for path in earlier]


def read_ignored(files: Sequence[Path], ocr: bool) -> IgnoredText:
    texts = []
    with unpacked(files) as found:
        for file, document in zip(found, read_files(found, ocr), strict=True):
            if isinstance(document, str):
                raise RetoldError(f"{file.path}: {document}")
            texts.append(document.text)
    ignored = IgnoredText(texts)
    if files and not ignored:
        raise RetoldError(f"{files[0]}: has too few words to ignore; it takes a run of {IGNORED_RUN}")
    return ignored


def find_authors(files: Sequence[File], given: Sequence[Path], by_folder: bool) -> dict[str, str]:
    """By path, for the files that have a known author. A download's own names come before folders."""
    paths = [file.path for file in files]
    authors = (authors_by_folder(paths, given) if by_folder else {}) | authors_in_downloads(paths)
    authors |= moodle_groups(files)
    if by_folder and not authors and not any(file.refusal for file in files):
        raise RetoldError(f"{given[0]}: has no folder for each author; give the folder that holds theirs")
    return authors


def without_sources(files: Sequence[File], given: Sequence[Path], sources: Sequence[Path]) -> list[File]:
    """Readings that are kept in a folder inside the class's are not the work of a member of the class."""
    roots = [path.resolve() for path in given]
    inside = [
        real
        for path in sources
        if (real := path.resolve()) not in roots and any(map(real.is_relative_to, roots))
    ]
    if not inside:
        return list(files)
    return [file for file in files if not any(map(Path(file.path).resolve().is_relative_to, inside))] or list(
        files
    )


def read_batch(
    files: Sequence[File], authors: Mapping[str, str], ignored: IgnoredText, ocr: bool, workers: int
) -> tuple[list[Prepared], list[NotChecked]]:
    """The documents that can be checked, and why each of the others cannot."""
    batch, failed = [], []
    for file, document in zip(files, read_files(files, ocr, workers=workers), strict=True):
        author = authors.get(file.path)
        if isinstance(document, str):
            failed.append(NotChecked(file.path, document, author=author))
        elif not document.text.isascii() and 3 * len(_UNSPACED.findall(document.text)) > len(document.text):
            failed.append(
                NotChecked(
                    file.path, "written without spaces between words, which matching needs", author=author
                )
            )
        elif len((prepared := prepare(document, ignored, author)).words):
            batch.append(prepared)
        else:
            failed.append(NotChecked(file.path, "has no words", author=author))
    return batch, failed
