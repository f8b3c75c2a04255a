"""Words broken over lines, told from compounds that break at their own hyphen."""

import re

from retold.files.extraction.english import english

_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"\b(?=([^\W\d_]++[-‐][^\W\d_]+))")
_BROKEN = re.compile(r"\b([^\W\d_]++)[-‐]\n+(?=([^\W\d_]+))")
_SOFT = re.compile("\xad\n*")


def rejoin(text: str) -> str:
    """Close up each break. The text's own spelling elsewhere decides on the hyphen, or else a word list."""
    text = _SOFT.sub("", text)
    if not _BROKEN.search(text):
        return text
    lower = text.lower()
    compounds = {compound.replace("‐", "-") for compound in _COMPOUND.findall(lower)}
    words = _WORD.findall(re.sub(_BROKEN.pattern + r"\2", " ", lower))
    known = set(words)
    is_english = 2 * sum(map(english().__contains__, words)) >= len(words)
    listed = english() if is_english else frozenset()

    def is_compound(left: str, right: str) -> bool:
        if right[0].isupper() != left.isupper():
            return True  # anti-French, EU-wide
        left, right = left.lower(), right.lower()
        if f"{left}-{right}" in compounds:
            return True
        if left + right in known or left + right in listed:
            return False
        return len(left) == 1 or all(half in known or half in listed for half in (left, right))

    return _BROKEN.sub(lambda broken: broken[1] + "-" * is_compound(broken[1], broken[2]), text)
