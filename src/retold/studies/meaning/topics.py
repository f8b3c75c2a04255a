"""Which texts are on the same subject, by their words."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer


def resemblance(texts: Sequence[str]) -> np.ndarray:
    """The cosine of each two texts' TF-IDF vectors, and -1 for a text with itself."""
    vectors = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, -1)
    return cosines


def nearest_texts(texts: Sequence[str], count: int) -> list[list[int]]:
    """For each text, the numbers of the `count` others that are most like it."""
    return (-resemblance(texts)).argsort(axis=1, kind="stable")[:, : min(count, len(texts) - 1)].tolist()
