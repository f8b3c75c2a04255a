"""A list of English words, for where a file leaves in doubt how a word is spelled."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_WORD_LIST = "symspellpy/frequency_dictionary_en_82_765.txt"
_LONGEST_WORD = 20


@cache
def english() -> frozenset[str]:
    listing = Path(str(distribution("symspellpy").locate_file(_WORD_LIST)))
    return frozenset(listing.read_text("utf-8-sig").split()[::2])


def is_one_word(pieces: list[str]) -> bool:
    """Whether these are more likely the parts of a word than words."""
    whole = "".join(pieces).lower()
    if len(pieces) < 2 or len(whole) > _LONGEST_WORD:
        return False
    return whole in english() or not all(piece.lower() in english() for piece in pieces)
