"""Documents against sources, or against each other: files to documents to passages to findings."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from retold.checking.assembly import assemble
from retold.checking.findings import Findings, NotChecked
from retold.checking.inputs import find, read_batch, read_ignored
from retold.checking.prepared import CommonSpans, Prepared, with_common
from retold.errors import RetoldError
from retold.files.folders import find_files
from retold.parallel import CORES, spread
from retold.precedence.direction import ModelOrFile, resolve
from retold.precedence.model import Model
from retold.search import model as search_model
from retold.search.common import find_common
from retold.search.indexing import Paths, existing, listed
from retold.search.library import Library
from retold.search.search import MIN_WORDS, Found, search
from retold.search.store import FILES, opened
from retold.search.update import index_texts, update

LOWEST_MIN_WORDS = 5
"""Shorter runs of words are shared by any two texts."""

_HEAVY_BYTES = 500_000  # of documents; for less, starting other processes costs more than it saves


class _Models(NamedTuple):
    search: search_model.Model
    direction: Model


def check(
    documents: Paths,
    *,
    sources: Paths | None = None,
    index: str | os.PathLike[str] | None = None,
    ignore: Paths = (),
    min_words: int = MIN_WORDS,
    count_common: bool = False,
    model: search_model.ModelOrFile = None,
    direction_model: ModelOrFile = None,
) -> Findings:
    """The passages that each document shares with `sources`, with those in a stored `index`, or else with the others.

    Folders are walked. A file that cannot be read, or that an earlier check wrote, is listed in `not_checked`, and
    the rest finish. Text that the `ignore` files hold, such as an assignment's prompt, counts on neither side of
    a share. Nor does text that much of the batch has, unless `count_common` is set. No passage with fewer than
    `min_words` matched words is reported. `model` and `direction_model` replace the package's models.
    """
    if sources is not None and index is not None:
        raise RetoldError("give sources or an index, not both")
    if not isinstance(min_words, Integral) or min_words < LOWEST_MIN_WORDS:
        raise RetoldError(
            f"the shortest match must be a whole number of words, {LOWEST_MIN_WORDS} or more, not {min_words!r}"
        )
    models = _Models(search_model.resolve(model), resolve(direction_model))
    mutual = sources is None and index is None
    ignore_files = find_files(existing(ignore))
    ignored = read_ignored(ignore_files)
    index_files = [Path(index, name) for name in FILES] if index is not None else []
    files, skipped = find(listed(documents), "document", [*ignore_files, *index_files])
    if not files:
        raise RetoldError(f"{', '.join(map(str, listed(documents)))}: no documents to check")
    if mutual and len(files) == 1:
        raise RetoldError(f"{files[0]}: nothing to compare it with; give sources, an index or more documents")
    source_files, skipped_sources = find([] if sources is None else existing(sources), "source", ignore_files)

    heavy = sum(path.stat().st_size for path in files if path.is_file()) > _HEAVY_BYTES
    workers = CORES if heavy else 1
    batch, unread = read_batch(files, ignored, workers)
    with ExitStack() as stack:
        if index is None:
            index = stack.enter_context(TemporaryDirectory(prefix="retold-"))
            if mutual:
                index_texts(Path(index), {each.path: each.document.text for each in batch})
            else:
                update(Path(index), source_files)
        findings = _compare(batch, Path(index), mutual, int(min_words), count_common, models, workers)
    return replace(findings, not_checked=(*unread, *skipped, *findings.not_checked, *skipped_sources))


def _compare(
    batch: Sequence[Prepared],
    folder: Path,
    mutual: bool,
    min_words: int,
    count_common: bool,
    models: _Models,
    workers: int,
) -> Findings:
    """Search the index in `folder` for each document. If `mutual`, it holds the documents themselves."""
    with opened(folder) as index:
        indexed, failures = [entry.path for entry in index.entries], {} if mutual else index.failures
    if not indexed and not mutual:
        why = "".join(f"; {path}: {why}" for path, why in list(failures.items())[:3])
        raise RetoldError(f"there is no readable source to check against{why}")
    names = {os.path.realpath(each.path): each.path for each in batch}
    aliases = {path: names[real] for path in indexed if (real := os.path.realpath(path)) in names}
    peers = set(aliases.values())
    alone = peers if len(peers) == 1 and len(aliases) == len(indexed) else set()
    batch = [each for each in batch if each.path not in alone]

    common = [] if count_common else _common_texts(batch)
    batch = with_common(batch, common)
    found = spread(_Search(folder, aliases, mutual, min_words, models.search), batch, "Searching", workers)
    findings = assemble(
        batch,
        {each.path: passages for each, passages in zip(batch, found, strict=True)},
        common,
        sources=None if mutual else len(indexed),
        peers=peers,
        min_words=min_words,
        direction_model=models.direction,
        workers=workers,
    )
    not_checked = (
        *(NotChecked(path, "there is no other readable file to compare it with") for path in alone),
        *(NotChecked(path, why, "source") for path, why in failures.items()),
    )
    return replace(findings, not_checked=not_checked, source_texts=_source_texts(findings, folder))


def _common_texts(batch: Sequence[Prepared]) -> CommonSpans:
    texts = find_common([each.words for each in batch])
    return [[(batch[number].path, start, end) for number, start, end in holders] for holders in texts]


@dataclass(frozen=True)
class _Search:
    """From documents to the passages of each. Other processes get a copy, and open the index for themselves."""

    folder: Path
    aliases: dict[str, str]
    """From a path in the index to the document's path, for each source that is one of the documents."""
    mutual: bool
    min_words: int
    model: search_model.Model

    def __call__(self, batch: Iterable[Prepared]) -> list[list[Found]]:
        passages, itself = [], defaultdict(set)
        with opened(self.folder) as index:
            library = Library(index)
            for number, path in enumerate(library.paths):
                if path in self.aliases:
                    itself[self.aliases[path]].add(number)
            for each in batch:
                left_out = each.left_out(self.mutual)
                found = search(each.reading, library, self.model, itself[each.path], left_out, self.min_words)
                passages.append(
                    [one._replace(source=self.aliases.get(one.source, one.source)) for one in found]
                )
        return passages


def _source_texts(findings: Findings, folder: Path) -> dict[str, str]:
    """As the index has them, which is what the offsets refer to even if the files have changed since."""
    wanted = {match.source for each in findings.documents for match in each.passages}
    wanted -= {each.path for each in findings.documents}
    with opened(folder) as index:
        return {entry.path: index.text(entry) for entry in index.entries if entry.path in wanted}
