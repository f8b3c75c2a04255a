"""Documents against sources, against each other, or both: files to documents to passages to findings."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING, Literal, NamedTuple

from retold.checking.assembly import assemble
from retold.checking.common_text import common_texts
from retold.checking.decisions import decide, read_decisions
from retold.checking.findings import Findings, NotChecked
from retold.checking.inputs import find, find_authors, read_batch, read_ignored, without_sources
from retold.checking.languages import not_compared
from retold.checking.prepared import Prepared, with_common
from retold.checking.searching import (
    Search,
    Searched,
    changed_sources,
    class_index,
    source_documents,
    source_indexes,
)
from retold.errors import RetoldError
from retold.files.archives import unpacked
from retold.files.authors import without_receipts
from retold.files.documents import require_ocr
from retold.files.folders import find_files
from retold.files.writing import Place
from retold.meaning.hub import LANGUAGES, load_encoder, require_meaning
from retold.parallel import CORES, Progress, reporting_to, spread
from retold.precedence.direction import ModelOrFile, resolve
from retold.precedence.model import Model
from retold.search import model as search_model
from retold.search.indexing import Paths, existing, listed
from retold.search.search import MIN_WORDS
from retold.search.store import opened, own_files
from retold.search.update import indexed_once

if TYPE_CHECKING:
    from retold.meaning.encoding.encoder import Encoder
    from retold.meaning.model import Model as Judge

LOWEST_MIN_WORDS = 5
"""Shorter runs of words are shared by any two texts."""

_ONE_AUTHOR = "there are only its author's own files to compare it with"


class _Settings(NamedTuple):
    min_words: int
    count_common: bool
    search_model: search_model.Model
    direction_model: Model
    meaning: "tuple[Encoder, Judge] | None" = None


def check(
    documents: Paths,
    *,
    sources: Paths | None = None,
    index: Paths | None = None,
    as_class: bool = False,
    authors: Literal["folders"] | None = None,
    ignore: Paths = (),
    ocr: bool = False,
    min_words: int = MIN_WORDS,
    count_common: bool = False,
    meaning: bool = False,
    meaning_model: Place | None = None,
    meaning_judge: "Judge | Place | None" = None,
    model: search_model.ModelOrFile = None,
    direction_model: ModelOrFile = None,
    decisions: Place | None = None,
    progress: Progress | None = None,
) -> Findings:
    """The passages that each document shares with `sources`, and with those in one stored `index` or several.

    The documents are also compared with each other if `as_class` is set, if neither sources nor an index is given,
    or if they have authors. A download from Moodle, Canvas or Blackboard names these, and `authors="folders"` takes
    each folder for one. An author's own files never match each other.

    Folders and ZIP archives are walked. A file that cannot be read, or that an earlier check wrote, is listed in
    `not_checked`, and the rest finish. With `ocr`, scanned pages are read too.

    Text that the `ignore` files hold, such as an assignment's prompt, counts on neither side of a share. Nor does
    text that much of the batch has, unless `count_common` is set. No passage with fewer than `min_words` matched
    words is reported. `model` and `direction_model` replace the package's models. The findings follow the
    `decisions` in a file that a report exported.

    With `meaning`, paraphrases and translations are found too. That needs the extra `meaning`, and a model that is
    downloaded the first time unless `meaning_model` names a folder with its files. `meaning_judge` replaces the
    package's judge of such passages.

    `progress` is called with a stage's name, how many of its items are done, and how many it has. An exception
    that it raises cancels the check.
    """
    if not isinstance(min_words, Integral) or min_words < LOWEST_MIN_WORDS:
        raise RetoldError(
            f"the shortest match must be a whole number of words, {LOWEST_MIN_WORDS} or more, not {min_words!r}"
        )
    if authors not in (None, "folders"):
        raise RetoldError(f"authors can be told by 'folders', not by {authors!r}")
    if ocr:
        require_ocr()
    if meaning:
        require_meaning()
    elif meaning_model is not None:
        raise RetoldError("meaning_model is of no use without meaning=True")
    settings = _Settings(int(min_words), count_common, search_model.resolve(model), resolve(direction_model))
    dismissals = read_decisions(decisions) if decisions else ()
    given, folders = (
        listed(documents),
        {os.path.realpath(each): each for each in listed(index or ())}.values(),
    )
    ignore_files = find_files(existing(ignore))
    ignored = read_ignored(ignore_files, ocr)
    paths, skipped = find(
        given, "document", [*ignore_files, *(file for each in folders for file in own_files(each))]
    )
    source_paths, skipped_sources = find([] if sources is None else existing(sources), "source", ignore_files)
    has_sources = sources is not None or index is not None

    with reporting_to(progress), ExitStack() as stack:
        # First, so that an index which cannot be opened is refused before the documents are read.
        stored = [(stack.enter_context(opened(folder)), folder) for folder in folders]
        if meaning:  # after the quick refusals, as it may download
            from retold.meaning.model import resolve as resolve_judge

            judge = resolve_judge(meaning_judge)
            settings = settings._replace(meaning=(load_encoder(meaning_model, progress), judge))
        with unpacked(paths) as files:
            files = without_receipts(files)
            if not files:
                raise RetoldError(f"{', '.join(map(str, given))}: no documents to check")
            if not has_sources and len(files) == 1:
                cause = (
                    files[0].refusal or "nothing to compare it with; give sources, an index or more documents"
                )
                raise RetoldError(f"{files[0].path}: {cause}")
            known = find_authors(files, given, authors == "folders")
            as_class = as_class or bool(known) or not has_sources
            if as_class:
                files = without_sources(files, given, listed(sources or ()))
            batch, unread = read_batch(files, known, ignored, ocr, CORES)

        given_now = [] if sources is None else [(stack.enter_context(indexed_once(source_paths, ocr)), None)]
        indexes = source_indexes([*given_now, *stored], batch, as_class)
        count = _count_sources(indexes) if has_sources else None
        if as_class:
            indexes.append(class_index(batch))
        findings = _compare(batch, indexes, count, settings, CORES)
    not_checked = (*unread, *skipped, *findings.not_checked, *skipped_sources)
    return decide(replace(findings, not_checked=not_checked), dismissals)


def _count_sources(indexes: Sequence[Searched]) -> int:
    if not any(len(each.index) for each in indexes):
        failures = [f"; {path}: {why}" for each in indexes for path, why in each.failures.items()]
        raise RetoldError(f"there is no readable source to check against{''.join(failures[:3])}")
    return sum(each.count for each in indexes)


def _compare(
    batch: Sequence[Prepared],
    indexes: Sequence[Searched],
    sources: int | None,
    settings: _Settings,
    workers: int,
) -> Findings:
    peers = {each.path for each in batch if any(one.number(each.path) is not None for one in indexes)}
    only_peers = sum(each.count for each in indexes) == len(peers)
    owners = {each.owner for each in batch if each.path in peers}
    alone = [each for each in batch if each.owner in owners] if len(owners) == 1 and only_peers else []
    if alone:
        batch, peers = [each for each in batch if each.owner not in owners], set()

    common = [] if settings.count_common else common_texts(batch)
    batch = with_common(batch, common)
    found = spread(Search(indexes, settings.min_words, settings.search_model), batch, "Searching", workers)
    passages = {each.path: own for each, own in zip(batch, found, strict=True)}
    if settings.meaning:
        from retold.checking.by_meaning import add_by_meaning

        passages = add_by_meaning(batch, indexes, passages, *settings.meaning)
    matched = {each.source for own in passages.values() for each in own} - passages.keys()
    findings = assemble(
        batch,
        passages,
        common,
        sources=sources,
        matched_sources=source_documents(indexes, matched),
        peers=peers,
        min_words=settings.min_words,
        direction_model=settings.direction_model,
        workers=workers,
    )
    lonely = "there is no other readable file to compare it with" if len(alone) == 1 else _ONE_AUTHOR
    failures = {path: why for each in indexes for path, why in each.failures.items()}
    not_checked = (
        *(NotChecked(each.path, lonely, author=each.author) for each in alone),
        *(NotChecked(path, why, "source") for path, why in failures.items()),
    )
    warnings = {path: own for each in indexes for path, own in each.warnings.items() if path not in passages}
    languages = sum((each.languages for each in indexes), Counter[str]())
    bridged = LANGUAGES.split() if settings.meaning else ()
    return replace(
        findings,
        not_checked=not_checked,
        source_warnings=warnings,
        changed_sources=changed_sources(indexes, matched, batch),
        by_meaning=bool(settings.meaning),
        not_compared=not_compared(findings.documents, languages, findings.each_other, bridged),
    )
