"""Whether extracted text is writing, or the noise that a font without a character map gives."""

import re
import unicodedata
from functools import lru_cache

WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{2}|\w+")
"""Roughly, for counting. In scripts without spaces, two characters make one."""

_MIN_CHARACTERS = 40
_MAX_UNMAPPED_SHARE = 0.1
_MIN_ALPHANUMERIC_SHARE = 0.4
_MIN_SAYABLE_SHARE = 0.6

_UNMAPPED = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd■□]")
_FILLER = re.compile(r"[\s._·…-]+")  # with the leaders of forms and tables of contents
_CODE = re.compile(r"\w[_=(/.]\w| = |\d\d")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_LATIN = re.compile(r"[A-Za-zß-öø-ɏ]+")
_SAYABLE = re.compile(r"(?=.*[aeiouyæøœı])(?!.*[^aeiouyæøœı]{6}).{2,30}", re.IGNORECASE)


def is_garbage(text: str, strictly: bool = False) -> bool:
    """No dictionary is used, so that any language passes. `strictly` lets code, formulas and sequences pass too."""
    visible = _FILLER.sub("", text)
    if len(visible) < _MIN_CHARACTERS:
        return False
    if len(_UNMAPPED.findall(visible)) > _MAX_UNMAPPED_SHARE * len(visible):
        return True
    if strictly and (_CODE.search(text) or not 3 < len(visible) / len(text.split()) < 12):
        return False
    if not strictly and sum(map(str.isalnum, visible)) < _MIN_ALPHANUMERIC_SHARE * len(visible):
        return True
    words = _LATIN.findall(_ACCENT.sub("", unicodedata.normalize("NFD", text)))
    letters = sum(map(len, words))
    pronounceable = sum(map(len, filter(_is_pronounceable, words)))
    return 2 * letters > len(visible) and pronounceable < _MIN_SAYABLE_SHARE * letters


@lru_cache(20_000)
def _is_pronounceable(word: str) -> bool:
    return (word[1:].islower() or word.isupper()) and bool(_SAYABLE.fullmatch(word))
