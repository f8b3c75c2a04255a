"""A multilingual sentence encoder that runs on the CPU."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from retold.learning.network import Matrix
from retold.meaning.encoding.static import StaticVectors
from retold.meaning.encoding.transformer import WIDTH, Transformer, unit_rows

TOKENIZER, TABLE = "tokenizer.json", "static.npz"


class Encoder:
    """Reads a folder that `conversion.convert` filled."""

    name = "paraphrase-multilingual-MiniLM-L12-v2"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._transformer = Transformer(folder)
        self.static = StaticVectors(self._transformer, folder / TABLE)

    def __reduce__(self) -> tuple[Any, ...]:
        return _opened_in_worker, (self._folder,)

    def tokens(self, sentence: str) -> list[int]:
        text = (
            sentence if sentence.isascii() else sentence.encode(errors="replace").decode()
        )  # lone surrogates
        return self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def encode(self, sentences: Sequence[str]) -> Matrix:
        """A vector of length 1 for each."""
        return unit_rows(self._transformer([self.tokens(each) for each in sentences]))


@cache
def _opened_in_worker(folder: Path) -> Encoder:
    return Encoder(folder)


class Remembering:
    """An encoder that reads no sentence twice. It holds the sentences, so it should last for one job only."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.known: dict[str, np.ndarray] = {}

    def learn(self, sentences: Sequence[str]) -> None:
        """Encode those that are new. Many at once are encoded faster."""
        if new := [each for each in dict.fromkeys(sentences) if each not in self.known]:
            self.known.update(zip(new, self.encoder.encode(new).astype(np.float16), strict=True))

    def encode(self, sentences: Sequence[str]) -> Matrix:
        self.learn(sentences)
        return np.array([self.known[each] for each in sentences], np.float32).reshape(-1, WIDTH)
