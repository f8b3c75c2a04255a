"""Searching several indexes for a batch of documents: those of the sources, and one of the batch itself."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from retold.checking.prepared import Prepared
from retold.files.documents import Document
from retold.search.library import Library
from retold.search.model import Model
from retold.search.search import Found, search
from retold.search.store import Entry, Index, opened


@dataclass(frozen=True)
class Searched:
    """An index, as one check uses it."""

    folder: Path
    names: Mapping[str, str]
    """From a path in the index to its name in the findings. Sources that are not here are not searched."""
    owners: Mapping[str, str]
    """From a path in the index to the owner of the document that it is, or that it is an older text of."""
    failures: Mapping[str, str]
    warnings: Mapping[str, tuple[str, ...]]
    is_class: bool = False


def class_index(folder: Path, batch: Sequence[Prepared]) -> Searched:
    """For the index of the documents themselves."""
    owners = {each.path: each.owner for each in batch}
    return Searched(folder, {path: path for path in owners}, owners, {}, {}, is_class=True)


def source_indexes(folders: Sequence[Path], batch: Sequence[Prepared], as_class: bool) -> list[Searched]:
    """Each source is searched once, under a name of its own, however many of the indexes hold it.

    A source that is one of the documents goes by the document's path; `as_class`, it is left to the class's index.
    """
    documents = {os.path.realpath(each.path): each for each in batch}
    seen: dict[str, set[int]] = defaultdict(set)
    real_paths, searched = [], []
    for folder in folders:
        with opened(folder) as index:
            real_paths.append({entry.path: os.path.realpath(entry.path) for entry in index.entries})
    for folder, reals in zip(folders, real_paths, strict=True):
        others = {real for each in real_paths if each is not reals for real in each.values()}
        names, owners = {}, {}
        with opened(folder) as index:
            for entry in index.entries:
                real = reals.get(entry.path, entry.path)
                if document := documents.get(real):
                    owners[entry.path] = document.owner
                    seen[real] |= {hash(document.document.text)} if as_class else set()
                name = document.path if document else entry.path
                if real in others or (document and as_class):
                    name = _distinct_name(index, entry, name, folder, seen[real])
                if name:
                    names[entry.path] = name
            warnings = {names[path]: tuple(each) for path, each in index.warnings.items() if path in names}
            searched.append(Searched(folder, names, owners, index.failures, warnings))
    return searched


def _distinct_name(index: Index, entry: Entry, name: str, folder: Path, seen: set[int]) -> str:
    """Nothing if this file's text was `seen` already. One path may have held another text in another year."""
    text, is_first = hash(index.text(entry)), not seen
    if text in seen:
        return ""
    seen.add(text)
    return name if is_first else f"{entry.path} (as indexed in {folder})"


@dataclass(frozen=True)
class Search:
    """From documents to the passages of each. Other processes get a copy, and open the indexes for themselves."""

    indexes: Sequence[Searched]
    min_words: int
    model: Model

    def __call__(self, batch: Sequence[Prepared]) -> list[list[Found]]:
        passages: list[list[Found]] = [[] for _ in batch]
        for searched in self.indexes:
            with opened(searched.folder) as index:
                for kept, found in zip(passages, self._found(batch, searched, Library(index)), strict=True):
                    kept += (each._replace(source=searched.names[each.source]) for each in found)
        return passages

    def _found(
        self, batch: Sequence[Prepared], searched: Searched, library: Library
    ) -> Iterable[list[Found]]:
        own, unwanted = defaultdict(set), set()
        for number, path in enumerate(library.paths):
            if path not in searched.names:
                unwanted.add(number)
            elif path in searched.owners:
                own[searched.owners[path]].add(number)
        for each in batch:
            left_out = each.left_out(searched.is_class)
            yield search(
                each.reading, library, self.model, own[each.owner] | unwanted, left_out, self.min_words
            )


def source_documents(indexes: Sequence[Searched], wanted: Collection[str]) -> dict[str, Document]:
    """By name, as the indexes have them, which is what offsets refer to even if the files have changed since."""
    documents = {}
    for searched in indexes if wanted else ():
        with opened(searched.folder) as index:
            for entry in index.entries:
                if (name := searched.names.get(entry.path, "")) in wanted:
                    documents[name] = replace(index.document(entry), path=name)
    return documents
