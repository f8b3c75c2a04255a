"""Building an index for later checks, by words and by meaning."""

from pathlib import Path

from retold.files.writing import Place
from retold.search.indexing import Paths, update_index
from retold.search.update import Changes


def build_index(
    sources: Paths,
    index: Place,
    *,
    ocr: bool = False,
    meaning: bool = False,
    meaning_model: Place | None = None,
) -> Changes:
    """Add, update and drop what has changed under `sources`. What was indexed from other places stays.

    ZIP archives are read as folders are. With `ocr`, scanned pages are read too. With `sources=()`, no file is read
    and no source is dropped, but an index of an earlier release is converted.

    With `meaning`, every source in the index is then made ready for checks by meaning, from the index's own copy of
    its text. `meaning_model` implies that, and names a folder with the model's files, so that none is downloaded.
    """
    if not meaning and meaning_model is None:
        return update_index(sources, Path(index), ocr)

    from retold.meaning.hub import load_encoder

    encoder = load_encoder(meaning_model)  # first, as it says what to install if the extra is missing
    changes = update_index(sources, Path(index), ocr)

    from retold.meaning.vectors import add_vectors

    add_vectors(Path(index), encoder)
    return changes
