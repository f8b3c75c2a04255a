"""Words broken over lines, told from compounds that break at their own hyphen."""

import re

from retold.files.extraction.english import english

_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"\b(?=([^\W\d_]++[-‐][^\W\d_]+))")
_LINE_END = r"[ \t]*+[\r\n]\s*+"
_BROKEN = re.compile(rf"\b([^\W\d_]++)([-‐]{_LINE_END})(?=([^\W\d_]+))")
_HARD = re.compile(rf"[-‐]{_LINE_END}")
_SOFT = re.compile(rf"\xad(?:{_LINE_END})?")
_UNSEEN = "\xad"


def rejoin(text: str) -> str:
    """Close up each break. The text's own spelling elsewhere decides on the hyphen, or else a word list."""
    return hide_breaks(_SOFT.sub("", text)).replace(_UNSEEN, "")


def hide_breaks(text: str) -> str:
    """As `rejoin`, but soft hyphens take the place of what it drops, so that every offset stays."""
    text = _SOFT.sub(lambda soft: _UNSEEN * len(soft[0]), text)
    if not (_HARD.search(text) and _BROKEN.search(text)):
        return text
    lower = text.lower()
    compounds = {compound.replace("‐", "-") for compound in _COMPOUND.findall(lower)}
    words = _WORD.findall(re.sub(_BROKEN.pattern + r"\3", " ", lower))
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

    def closed(broken: re.Match[str]) -> str:
        return broken[1] + ("-" * is_compound(broken[1], broken[3])).ljust(len(broken[2]), _UNSEEN)

    return _BROKEN.sub(closed, text)
