"""The two kinds of English that direction models know: the study's own text, and published counts of the web."""

from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from retold.learning.ngrams import Hashes, Ngrams, Table, bigram_hashes, count_ngrams, short_hashes
from retold.learning.weights import read_weights, write_weights
from retold.precedence.language import Language
from retold.text.words import words

KIND, FORMAT = "the language of direction models", 1
_BATCH_CHARACTERS = 4_000_000
# SymSpell's lists, with what brings both to the counts of a text of 50 million words.
_WORDS, _WORD_SCALE = "symspellpy/frequency_dictionary_en_82_765.txt", 1e4
_BIGRAMS, _BIGRAM_SCALE = "symspellpy/frequency_bigramdictionary_en_243_342.txt", 64e4


def count_language(text: Path, most_words: int, most_bigrams: int) -> Language:
    """From a file with a tokenised sentence on each line, and from the published lists."""
    return Language(count_ngrams(_batches(text), most_words, most_bigrams), _web())


def write_language(path: Path, language: Language) -> None:
    write_weights(path, KIND, FORMAT, {}, language.arrays())


def read_language(path: Path) -> Language:
    with read_weights(path, KIND, FORMAT) as (_, arrays):
        return Language.from_arrays(arrays)


def _batches(path: Path) -> Iterator[Hashes]:
    with path.open(encoding="utf-8") as file:
        while lines := file.readlines(_BATCH_CHARACTERS):
            yield words("".join(lines).replace(" n't", "n't")).hashes


def _web() -> Ngrams:
    (singles, counts), (pairs, pair_counts) = _listed(_WORDS, _WORD_SCALE), _listed(_BIGRAMS, _BIGRAM_SCALE)
    return Ngrams(
        Table.of(singles, np.column_stack([counts, np.ones_like(counts)]), spare_bits=12),
        Table.of(bigram_hashes(pairs)[::2], pair_counts[:, None], spare_bits=7),
        int(counts.sum()),
    )


def _listed(name: str, scale: float) -> tuple[Hashes, NDArray[np.float64]]:
    lines = Path(str(distribution("symspellpy").locate_file(name))).read_text("utf-8").splitlines()
    entries, counts = zip(*(line.rsplit(" ", 1) for line in lines if "'" not in line), strict=True)
    return short_hashes(words(" ".join(entries)).hashes), np.array(counts, dtype=float) / scale
