"""A dataset as the table that the experiments share: two segments for each pair, the original first."""

import numpy as np
import pandas as pd

from retold.files.pairs import Pair
from retold.text.words import words

CLASSES = {"original": False, "rewritten": True}


def segment_table(pairs: list[Pair]) -> pd.DataFrame:
    texts = [text for pair in pairs for text in (pair.original, pair.rewritten)]
    return pd.DataFrame(
        {
            "pair": np.repeat([pair.name for pair in pairs], 2),
            "kind": np.repeat([pair.kind for pair in pairs], 2),
            "source": np.repeat([pair.source for pair in pairs], 2),
            "rewritten": np.resize([False, True], len(texts)),
            "words": [len(words(text)) for text in texts],
            "text": texts,
        }
    )
