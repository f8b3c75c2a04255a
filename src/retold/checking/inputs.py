"""From the paths that a user gives to the documents that a check can use."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from retold.checking.findings import NotChecked
from retold.checking.ignoring import IGNORED_RUN, IgnoredText
from retold.checking.prepared import Prepared, prepare
from retold.errors import RetoldError
from retold.files.documents import Document, read_document
from retold.files.earlier import EARLIER, find_inputs
from retold.parallel import spread

# Thai, Lao, Burmese, Khmer, Japanese and Chinese.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u4e00-\u9fff]")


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


def read_ignored(files: Sequence[Path]) -> IgnoredText:
    ignored = IgnoredText(map(read_document, files))
    if files and not ignored:
        raise RetoldError(f"{files[0]}: has too few words to ignore; it takes a run of {IGNORED_RUN}")
    return ignored


def read_batch(
    files: Sequence[Path], ignored: IgnoredText, workers: int
) -> tuple[list[Prepared], list[NotChecked]]:
    """The documents that can be checked, and why each of the others cannot."""
    batch, failed = [], []
    for document in spread(_read, files, "Reading", workers):
        if isinstance(document, NotChecked):
            failed.append(document)
        elif len((prepared := prepare(document, ignored)).words):
            batch.append(prepared)
        else:
            failed.append(NotChecked(document.path, "has no words"))
    return batch, failed


def _read(files: Iterable[Path]) -> list[Document | NotChecked]:
    return [_read_one(path) for path in files]


def _read_one(path: Path) -> Document | NotChecked:
    try:
        document = Document.read(path)
    except RetoldError as error:
        return NotChecked(str(path), str(error).removeprefix(f"{path}: "))
    if 3 * len(_UNSPACED.findall(document.text)) > len(document.text):
        return NotChecked(str(path), "written without spaces between words, which matching needs")
    return document
