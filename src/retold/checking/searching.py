"""Searching several indexes for a batch of documents: those of the sources, and one of the batch itself."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.checking.prepared import Prepared
from retold.files.documents import Document
from retold.search.library import Library
from retold.search.lookup import Sought
from retold.search.model import Model
from retold.search.origins import NEW, downloaded_again, moves, quick_differences
from retold.search.search import Found, search
from retold.search.store import Index, index_readings
from retold.search.store.index import digest


@dataclass(frozen=True)
class Searched:
    """An open index, as one check uses it. Sources go by their numbers there, and only the exceptions are listed."""

    index: Index
    folder: Path | None = None
    """Where the user keeps it, or None if it was made for this check."""
    renamed: dict[int, str] = field(default_factory=dict)
    """The names in the findings that are not the paths in the index."""
    skipped: set[int] = field(default_factory=set)
    """Those that are not searched here, because another index has them."""
    owned: dict[str, set[int]] = field(default_factory=dict)
    """By owner, those that are the owner's documents, or older texts of them."""
    moved: dict[int, str] = field(default_factory=dict)
    """Those that have moved since they were indexed, each with the path of the document that it now is."""
    is_class: bool = False

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "library"}

    @cached_property
    def library(self) -> Library:
        return Library(self.index, self.name)

    @property
    def count(self) -> int:
        return len(self.index) - len(self.skipped)

    @property
    def failures(self) -> Mapping[str, str]:
        return self.index.contents.failures

    @property
    def warnings(self) -> dict[str, tuple[str, ...]]:
        """By name."""
        found = ((self.index.find(path), each) for path, each in self.index.contents.warnings.items())
        return {
            self.name(source): tuple(each)
            for source, each in found
            if source is not None and source not in self.skipped
        }

    @property
    def languages(self) -> Counter[str]:
        """How many of the searched sources are in each. Empty for the class."""
        skipped = (self.index.entry(source).language for source in self.skipped)
        return self.index.contents.languages - Counter(filter(None, skipped))

    def name(self, source: int) -> str:
        return self.renamed.get(source) or self.index.path(source)

    def number(self, name: str) -> int | None:
        """Of the searched source with this name in the findings."""
        if (source := self._by_name.get(name)) is None:
            source = self.index.find(name)
        return None if source is None or source in self.skipped or self.name(source) != name else source

    def left_out(self, owner: str) -> set[int]:
        """The sources that are not searched for this owner's documents."""
        return self.owned.get(owner, set()) | self.skipped

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name: source for source, name in self.renamed.items()}


def class_index(batch: Sequence[Prepared]) -> Searched:
    """An index of the documents themselves. It is in memory, so that no student's text is written anywhere."""
    index = index_readings(
        {each.path: each.reading for each in batch}, {each.path: each.document.text for each in batch}
    )
    searched = Searched(
        index, renamed={number: each.path for number, each in enumerate(batch)}, is_class=True
    )
    for number, each in enumerate(batch):
        searched.owned.setdefault(each.owner, set()).add(number)
    return searched


def source_indexes(
    indexes: Sequence[tuple[Index, Path | None]], batch: Sequence[Prepared], as_class: bool
) -> list[Searched]:
    """Each source is searched once, under a name of its own, however many of the indexes hold it.

    Each index comes with its folder, if it is a stored one. A source that is one of the documents goes by the
    document's path; `as_class`, it is left to the class's index.
    """
    if not indexes:
        return []
    documents = {digest(os.path.realpath(each.path)): each for each in batch}
    texts = {file: digest(each.document.text) for file, each in documents.items()}
    seen = defaultdict(set, {file: {text} for file, text in texts.items() if as_class})
    searched = [Searched(index, folder) for index, folder in indexes]
    files = [_files(each, documents, texts) for each in searched]
    for place, (each, own) in enumerate(zip(searched, files, strict=True)):
        others = np.concatenate([own[:0], *files[:place], *files[place + 1 :]])
        is_shared = np.isin(own, others)
        for source in np.flatnonzero(is_shared | np.isin(own, list(documents))).tolist():
            file, text = int(own[source]), int(each.index.rows["text"][source])
            if document := documents.get(file):
                each.owned.setdefault(document.owner, set()).add(source)
            if text in seen[file]:
                each.skipped.add(source)
            elif seen[file]:  # one path may have held another text in another year
                each.renamed[source] = (
                    f"{each.index.path(source)} (as indexed in {each.folder or 'this check'})"
                )
            elif document:
                each.renamed[source] = document.path
            seen[file].add(text)
    return searched


def _files(
    searched: Searched, documents: Mapping[int, Prepared], texts: Mapping[int, int]
) -> NDArray[np.int64]:
    """The digest of each source's real path, which for one that is now a document elsewhere is the document's."""
    index, files = searched.index, searched.index.rows["file"].copy()
    alike = np.flatnonzero(np.isin(index.rows["text"], list(texts.values()))).tolist()
    by_path = {documents[file].path: text for file, text in texts.items() if alike}
    for source, path in downloaded_again(index, by_path).items():
        files[source] = digest(os.path.realpath(path))
    if not searched.folder:
        return files
    for source in alike:
        if (file := digest(os.path.realpath(index.path(source)))) in documents:
            files[source] = file  # its path may have become a link
    in_place = {(int(files[source]), int(index.rows["text"][source])) for source in alike}
    elsewhere = {documents[file].path: text for file, text in texts.items() if (file, text) not in in_place}
    for source, path in moves(index, elsewhere if alike else {}).items():
        files[source], searched.moved[source] = digest(os.path.realpath(path)), path
    return files


@dataclass(frozen=True)
class Search:
    """From documents to the passages of each. Other processes get a copy."""

    indexes: Sequence[Searched]
    min_words: int
    model: Model

    def __call__(self, batch: Sequence[Prepared]) -> list[list[Found]]:
        passages: list[list[Found]] = [[] for _ in batch]
        for searched in self.indexes:
            sought = (
                Sought(each.reading, searched.left_out(each.owner), each.left_out(searched.is_class))
                for each in batch
            )
            for kept, found in zip(
                passages, search(sought, searched.library, self.model, self.min_words), strict=True
            ):
                kept += found
        return passages


def source_documents(indexes: Sequence[Searched], wanted: Collection[str]) -> dict[str, Document]:
    """By name, as the indexes have them, which is what offsets refer to even if the files have changed since."""
    return {
        searched.name(source): replace(searched.index.document(source), path=searched.name(source))
        for searched in indexes
        for source in _numbers(searched, wanted)
    }


def changed_sources(
    indexes: Sequence[Searched], matched: Collection[str], batch: Sequence[Prepared]
) -> dict[str, str]:
    """By path, how the stored indexes differ from their files. The batch's documents do not count as new."""
    found: dict[str, str] = {}
    for searched in indexes:
        if searched.folder:
            found |= quick_differences(searched.index, _numbers(searched, matched))
            found |= {searched.index.path(each): f"moved to {path}" for each, path in searched.moved.items()}
    documents = {os.path.realpath(each.path) for each in batch} if found else set()
    return {path: change for path, change in sorted(found.items()) if change != NEW or path not in documents}


def _numbers(searched: Searched, names: Collection[str]) -> list[int]:
    return sorted(source for name in names if (source := searched.number(name)) is not None)
