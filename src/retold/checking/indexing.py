"""Building an index for later checks, by words and by meaning."""

from pathlib import Path

from retold.files.writing import Place
from retold.search.indexing import Paths, update_index
from retold.search.update import Changes


def build_index(sources: Paths, index: Place, *, ocr: bool = False) -> Changes:
    """Add, update and drop what has changed under `sources`. What was indexed from other places stays.

    ZIP archives are read as folders are. With `ocr`, scanned pages are read too. With `sources=()`, no file is read
    and no source is dropped, but an index of an earlier release is converted.
    """
    return update_index(sources, Path(index), ocr)
