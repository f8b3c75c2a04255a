"""Whether there is enough English prose to judge. Tables, references and other languages are not judged."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from retold.scanning.tokens import Tokens
from retold.text.word_lists import word_list
from retold.text.words import words

FEWEST_WORDS = 150
# English prose has 0.3 to 0.45 stopwords for each token. Other languages and lists have under 0.1.
LEAST_STOPWORDS = 0.17

_BLOCK_TOKENS = 100
_LEAST_PROSE = 0.4
_FEWEST_KINDS = 10  # of stopword: Dutch and German share a few common ones with English
_LONGEST_MEAN_WORD = 12
_NOT_PROSE = "most of it is not English prose"


def stopwords(tokens: Tokens) -> NDArray[np.bool_]:
    """Whether each token is an English stopword."""
    return np.isin(tokens.hashes, _stopword_hashes())


def why_not_judged(tokens: Tokens) -> str | None:
    """Why the document cannot be judged, if it cannot."""
    count = int(np.count_nonzero(tokens.letters))
    if count < FEWEST_WORDS and tokens.letters.sum() > _LONGEST_MEAN_WORD * max(count, FEWEST_WORDS // 10):
        return _NOT_PROSE  # a script without spaces
    if count < FEWEST_WORDS:
        return f"too short: it has {count} of the {FEWEST_WORDS} words that are needed"
    found = stopwords(tokens)
    if len(np.unique(tokens.hashes[found])) < _FEWEST_KINDS:
        return _NOT_PROSE
    blocks = np.array_split(found, len(tokens) // _BLOCK_TOKENS)
    if np.mean([block.mean() >= LEAST_STOPWORDS for block in blocks]) < _LEAST_PROSE:
        return _NOT_PROSE
    return None


@cache
def _stopword_hashes() -> NDArray[np.uint64]:
    """The stopwords, less single letters, which are initials and variables as often as words."""
    return words(" ".join(word for word in word_list("stopwords") if word.isalpha() and len(word) > 1)).hashes
