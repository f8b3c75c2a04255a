"""The codes of an index's sources: storing them, and reading the index as a library."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from retold.meaning.codes import CODE, NAME, Codes, source_codes
from retold.meaning.encoding.encoder import Encoder
from retold.meaning.encoding.sentences import read_sentences
from retold.meaning.library import Library, Reader
from retold.parallel import CORES, spread
from retold.search.store import Index, opened
from retold.text.language import language_of

_LABEL = "Reading for meaning"
_ROUND_BYTES = 50_000_000  # of text, after which the codes so far are committed
_BATCH = 4  # sources
_WORKERS = min(CORES, 2)  # each holds the model
_RECENT_TEXTS = 16


def add_vectors(folder: Path, encoder: Encoder) -> int:
    """Give codes to the sources that lack them, from the index's own text. Returns how many did.

    What is done is committed in rounds, so an interrupted run goes on where it stopped.
    """
    added = 0
    while True:
        with opened(folder, write=True) as index:
            for name in set(index.blob_names()) - {NAME}:
                index.drop_blobs(name)
            lacking = index.lacking(NAME)
            now = lacking[: 1 + index.rows["bytes"][lacking].cumsum().searchsorted(_ROUND_BYTES)]
            texts = [index.text(each) for each in now]
            made = spread(partial(_coded, encoder), texts, _LABEL, _WORKERS, largest_batch=_BATCH)
            for source, codes in zip(now, made, strict=True):
                index.put_blob(NAME, source, codes.tobytes())
        added += len(now)
        if len(now) == len(lacking):
            return added


def _coded(encoder: Encoder, texts: Sequence[str]) -> list[Codes]:
    return [source_codes(each) for each in read_sentences(texts, encoder)]


def indexed_library(index: Index, reader: Reader) -> Library:
    """Sources without stored codes get theirs now, and those are not kept."""

    def coded(sources: Sequence[int]) -> list[tuple[str | None, Codes]]:
        texts = [index.text(each) for each in sources]
        return list(zip(map(language_of, texts), map(source_codes, reader.read(texts)), strict=True))

    lacking = index.lacking(NAME)
    made = dict(zip(lacking, spread(coded, lacking, _LABEL, 1, largest_batch=_BATCH), strict=True))

    def codes() -> Iterator[tuple[int, str | None, Codes]]:
        for source in range(len(index)):
            if source in made:
                yield source, *made[source]
            else:
                yield (
                    source,
                    index.entry(source).language,
                    np.frombuffer(index.blob(NAME, source) or b"", CODE),
                )

    return Library(codes, lru_cache(_RECENT_TEXTS)(index.text))
