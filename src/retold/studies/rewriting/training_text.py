"""The sentences that language models are trained on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.files.pairs import text_files
from retold.files.plain import read_text
from retold.studies.corpora.documents import Document
from retold.studies.corpora.overlap import SharedContent
from retold.studies.corpora.store import read_documents
from retold.text.normalise import normalise
from retold.text.sentences import lowercase_line, sentence_spans, tokenise


@dataclass(frozen=True)
class Survey:
    """For each document, its number of sentences and whether it shares content with a dataset."""

    sentences: NDArray[np.int64]
    overlaps: NDArray[np.bool_]

    def draw(self, count: int | None, seed: int, exclude: bool) -> list[NDArray[np.bool_]]:
        """For each document, which of its sentences are in a random sample of exactly `count`."""
        allowed = np.flatnonzero(~(self.overlaps & exclude).repeat(self.sentences))
        if len(allowed) < (count or 1):
            raise RetoldError(
                f"the language models need {count or 'some'} sentences, but only {len(allowed)} are left "
                f"after excluding {self.overlaps.sum()} documents that share content with a dataset. "
                "Lower `language_model.segments` or add text."
            )
        chosen = np.zeros(self.sentences.sum(), dtype=bool)
        chosen[np.random.default_rng(seed).permutation(allowed)[:count]] = True
        return np.split(chosen, self.sentences.cumsum()[:-1])


def source_documents(corpora: Iterable[Path], folder: Path | None) -> Iterator[Document]:
    """The corpora's English source documents, each named after its corpus too, and the folder's text files."""
    for corpus in corpora:
        for document in read_documents(corpus):
            if document.role == "source" and document.language == "en":
                yield Document(f"{corpus.stem}/{document.name}", document.role, document.text)
    for path in text_files(folder) if folder else []:
        yield Document(str(path), "source", read_text(path))


def survey(documents: Iterable[Document], shared: SharedContent, sources: set[str], threads: int) -> Survey:
    """Count each document's sentences, and note whether it shares content with a dataset or is among `sources`."""
    overlaps = []

    def texts() -> Iterator[tuple[str]]:
        for document in documents:
            overlaps.append(document.name in sources or shared.found_in(document.text))
            yield (document.text,)

    sentences = list(_in_order(_count, texts(), threads))
    return Survey(np.array(sentences, dtype=int), np.array(overlaps, dtype=bool))


def write_samples(
    documents: Iterable[Document], samples: list[tuple[TextIO, list[NDArray[np.bool_]]]], threads: int
) -> list[int]:
    """Write each sample to its file, tokenising every sentence once. Returns their numbers of tokens."""
    files, draws = zip(*samples, strict=True)
    jobs = ((document.text, masks) for document, *masks in zip(documents, *draws, strict=True))
    tokens = [0] * len(samples)
    for blocks in _in_order(_lines, (job for job in jobs if np.any(job[1])), threads):
        for index, (file, block) in enumerate(zip(files, blocks, strict=True)):
            file.write(block)
            tokens[index] += block.count(" ") + block.count("\n")
    return tokens


def _in_order(function: Callable[..., Any], jobs: Iterable[tuple[Any, ...]], threads: int) -> Iterator[Any]:
    return Parallel(threads, return_as="generator")(delayed(function)(*job) for job in jobs)


def _count(text: str) -> int:
    return sum(1 for _ in sentence_spans(normalise(text).text))


def _lines(text: str, masks: list[NDArray[np.bool_]]) -> list[str]:
    text = normalise(text).text
    lines = [
        lowercase_line(tokenise(text[start:end])) + "\n" if wanted else ""
        for (start, end), wanted in zip(sentence_spans(text), np.any(masks, axis=0), strict=True)
    ]
    return ["".join(lines[index] for index in np.flatnonzero(mask)) for mask in masks]
