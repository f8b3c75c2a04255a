"""Windows of sources as they are stored: where each lies, and its static vector at two bits a dimension.

The first bits are the signs, so a count of the bits in which two windows differ tells roughly how alike they are.
Indexes hold these under `NAME`, which must change with the encoder, the windows or this layout.
"""

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.encoding.encoder import Encoder
from retold.meaning.encoding.sentences import Sentences
from retold.meaning.encoding.transformer import WIDTH

FORMAT = 1
NAME = f"{Encoder.name} {FORMAT}"
WORDS = WIDTH // 64
CODE = np.dtype([("span", "<u4", 2), ("signs", "<u8", WORDS), ("halves", "<u8", WORDS)])

Codes = NDArray[np.void]

_STEP = 0.98 / WIDTH**0.5  # where four levels part a normal distribution best
_ALL_WINDOWS = 96  # a source with more keeps every other one, which still covers it


def source_codes(sentences: Sentences) -> Codes:
    codes = coded(sentences.window_vectors(), sentences.window_spans())
    return codes if len(codes) <= _ALL_WINDOWS else np.concatenate([codes[:-1:2], codes[-1:]])


def coded(vectors: Matrix, spans: NDArray[np.int64]) -> Codes:
    levels = (vectors > -_STEP).astype(np.uint8) + (vectors > 0) + (vectors > _STEP)
    codes = np.empty(len(vectors), CODE)
    codes["span"], codes["signs"], codes["halves"] = spans, packed(levels > 1), packed(levels & 1)
    return codes


def packed(bits: np.ndarray) -> NDArray[np.uint64]:
    return np.packbits(bits.astype(bool), axis=1, bitorder="little").view("<u8")
