"""Documents against sources, or against each other."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from retold.checking.accounting import IGNORED_RUN, account, ignored_runs
from retold.checking.findings import Checked, Findings, Link, NotChecked
from retold.checking.links import groups, links_of, once_each
from retold.errors import RetoldError
from retold.files.documents import read_document
from retold.files.earlier import EARLIER, find_inputs
from retold.files.folders import find_files
from retold.parallel import CORES, spread
from retold.search.indexing import Paths, existing, listed
from retold.search.search import search
from retold.search.store import FILES, Index, opened
from retold.search.update import cause, update
from retold.text.disguise import undisguise
from retold.text.words import words

_HEAVY_BYTES = 500_000
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u4e00-\u9fff]"
)  # Thai to Chinese


def check(
    documents: Paths,
    *,
    sources: Paths | None = None,
    index: str | os.PathLike[str] | None = None,
    ignore: Paths = (),
) -> Findings:
    """The passages that each document shares with `sources`, with those in a stored `index`, or else with the others.

    Folders are walked. Text that the `ignore` files hold, such as an assignment's prompt, is discounted. A file that
    cannot be read is listed in `not_checked`, and the rest finish.
    """
    if sources is not None and index is not None:
        raise RetoldError("give sources or an index, not both")
    templates = find_files(existing(ignore))
    ignored = ignored_runs(map(read_document, templates))
    if templates and not len(ignored):
        raise RetoldError(f"{templates[0]}: has too few words to ignore; it takes a run of {IGNORED_RUN}")
    files, skipped = _inputs(listed(documents), "document")
    files = _without(files, [*templates, *(Path(index, name) for name in FILES if index)])
    if not files:
        raise RetoldError(f"{', '.join(map(str, listed(documents)))}: no documents to check")
    names = {os.path.realpath(path): str(path) for path in files}
    if index is not None:
        findings = _Job(Path(index), ignored, names).run(files, mutual=False)
        return replace(findings, not_checked=(*findings.not_checked, *skipped))
    if sources is None and len(files) == 1:
        raise RetoldError(f"{files[0]}: nothing to compare it with; give sources, an index or more documents")
    searched, more = (files, []) if sources is None else _inputs(existing(sources), "source")
    with TemporaryDirectory(prefix="retold-") as scratch:
        update(Path(scratch), _without(searched, templates))
        findings = _Job(Path(scratch), ignored, names).run(files, mutual=sources is None)
    return replace(findings, not_checked=(*findings.not_checked, *skipped, *more))


def _inputs(given: list[Path], role: Literal["document", "source"]) -> tuple[list[Path], list[NotChecked]]:
    files, earlier = find_inputs(given)
    if earlier and not files:
        raise RetoldError(f"{given[0]}: no {role}s, only outputs of an earlier check")
    return files, [NotChecked(str(path), EARLIER, role) for path in earlier]


def _without(files: list[Path], unwanted: list[Path]) -> list[Path]:
    real = set(map(os.path.realpath, unwanted))
    return [path for path in files if not real or os.path.realpath(path) not in real]


@dataclass(frozen=True)
class _Job:
    index: Path
    ignored: NDArray[np.uint64]
    names: dict[str, str]
    """The documents as they were named, by real path. One that is a source too goes by that name."""

    def run(self, files: Sequence[Path], mutual: bool) -> Findings:
        with opened(self.index) as index:
            count, failures = len(index.entries), {} if mutual else index.failures
        if not count and not mutual:
            why = "".join(f"; {path}: {why}" for path, why in list(failures.items())[:3])
            raise RetoldError(f"there is no readable source to check against{why}")
        heavy = sum(path.stat().st_size for path in files if path.is_file()) > _HEAVY_BYTES
        outcomes = list(spread(self._check, files, "Checking", CORES if heavy else 1))
        checked = tuple(each for each, _ in outcomes if isinstance(each, Checked))
        failed = [each for each, _ in outcomes if isinstance(each, NotChecked)]
        failed += [NotChecked(path, why, "source") for path, why in failures.items()]
        links = once_each(link for _, links in outcomes for link in links)
        return Findings(
            checked, tuple(failed), links, groups(checked) if mutual else (), None if mutual else count
        )

    def _check(self, files: Iterable[Path]) -> list[tuple[Checked | NotChecked, list[Link]]]:
        with opened(self.index) as index:
            outcomes = [self._check_one(path, index) for path in files]
        return [(each, links_of(each) if isinstance(each, Checked) else []) for each in outcomes]

    def _check_one(self, path: Path, index: Index) -> Checked | NotChecked:
        try:
            text = read_document(path)
        except RetoldError as error:
            return NotChecked(str(path), cause(error, path))
        plain, real = undisguise(text), cache(os.path.realpath)
        found = words(plain)

        def is_itself(source: str) -> bool:
            return real(source) == real(path)

        if not len(found):
            return NotChecked(str(path), "has no words")
        if 3 * len(_UNSPACED.findall(text)) > len(text):
            return NotChecked(str(path), "written without spaces between words, which matching needs")
        if all(is_itself(entry.path) for entry in index.entries):
            return NotChecked(str(path), "there is no other readable file to compare it with")
        passages = [
            each._replace(source=self.names.get(real(each.source), each.source))
            for each in search(plain, found, index, is_itself)
        ]
        return account(str(path), text, found, passages, self.ignored, self.names.values())
