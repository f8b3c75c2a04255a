"""Reading many files, so that one which crashes its parser or exhausts memory or time costs only itself."""

from collections.abc import Iterator, Sequence
from functools import partial

from retold.files.archives import File
from retold.files.documents import Document
from retold.parallel import CORES, spread


def read_files(
    files: Sequence[File], ocr: bool, label: str = "Reading", workers: int = CORES
) -> Iterator[Document | str]:
    """Each file's document, or why it cannot be checked, in order. Only a few batches are in memory at a time."""
    return spread(partial(_read, ocr), files, label, workers, threads=True)


def _read(ocr: bool, files: Sequence[File]) -> list[Document | str]:
    return [file.read(ocr) for file in files]
