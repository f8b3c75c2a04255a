"""Characters that a PDF's fonts leave unnamed or name wrongly: TeX's, and the ligatures of word processors' fonts."""

import re
from collections import defaultdict

from retold.files.extraction.english import english
from retold.files.extraction.losses import Losses
from retold.files.extraction.marks import PAGE

ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
"""Each as a character of its own, and as a combining one."""

_F_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_UNICODE = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", (*_F_LIGATURES, "st", "st"), strict=True))
# The places of characters in TeX's two font encodings, which is all that a file with bitmap fonts says of them.
_OT1 = dict(
    zip(
        "\x0b\x0c\r\x0e\x0f\x10\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x7f",
        (*_F_LIGATURES, *"ı`´ˇ˘¯˚¸ßæœø¨"),
        strict=True,
    )
)
_OT1_PUNCTUATION = {"\\": "“", '"': "”", "{": "–", "|": "—"}
_T1 = dict(
    zip("\x1b\x1c\x1d\x1e\x1f\x10\x11\x12\x13\x14\x15\x16\x19", (*_F_LIGATURES, *"“”„«»–—ı"), strict=True)
)
_T1_LETTERS = {"ÿ": "ß", "÷": "œ"}
_OT1_SIGN = re.compile("[a-z][\x0b\x0c\x0e\x0f]|[\x0b-\x0f][a-z]|\x7f[aouAOU]|[a-z][\x12\x13][ae][a-z]")
_T1_SIGN = re.compile("[A-Za-z][\x1b-\x1f]|[\x10\x12\x13\x1b-\x1f] ?[A-Za-z]|[\\w ][\x15\x16][\\w ]")
_CONTROL = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f]")
_MOST_CONTROLS = 0.1

# What the glyph numbers of Calibri's ligatures are taken for.
_CALIBRI = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf", "Ō": "ft"}
_LIGATURES = ("ti", "tt", "ft", "tf", "tti", *_F_LIGATURES, "Th", "st", "ct", "fj", "fk", "fb", "fh")
_UNNAMED = "\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd"
_ODD = f"[{_UNNAMED}\u0100-\u024f]"
_ODD_WORD = re.compile(f"(?<![A-Za-zÀ-ɏ{_UNNAMED}])[A-Za-zÀ-ÿ]*+{_ODD}[A-Za-zÀ-ɏ{_UNNAMED}]*+")
_DAMAGED = re.compile(f"[a-z]{{2}}[{_UNNAMED}]+[a-z]|[a-z][{_UNNAMED}]+[a-z]{{2}}|[a-z][ƟƩŌ][a-z]")
_LEAST_WORDS = 3
_ENGLISH_SHARE = 0.7


def tex_characters(letters: list[str]) -> list[str]:
    """A page's characters, each as the letters that it stands for."""
    text, table = "".join(letters), _UNICODE
    if len(_CONTROL.findall(text)) <= _MOST_CONTROLS * len(text):
        has_signs = _CONTROL.search(text) or "\r" in text.replace("\r\n", "")
        old, new = (len(sign.findall(text)) if has_signs else 0 for sign in (_OT1_SIGN, _T1_SIGN))
        if old and old >= new:
            table = table | _OT1 | (_OT1_PUNCTUATION if re.search(r'\\\w[^\\"]*"', text) else {})
        elif new:
            table = table | _T1 | (_T1_LETTERS if re.search("[a-z][ÿ÷]", text) else {})
    spelled = list(map(table.get, letters, letters))
    for end in re.finditer("\r\n", text) if "\r" in table else ():
        spelled[end.start()] = "\r"
    return spelled


def mended(text: str, losses: Losses) -> str:
    """Spell out odd characters in words, where one ligature makes English of them, and warn of those that remain."""
    if not re.search(_ODD, text):
        return text
    words = defaultdict(set)
    for word in set(_ODD_WORD.findall(text)):
        if len(odd := set(re.findall(_ODD, word))) == 1 and len(word) > 2:
            words[odd.pop()].add(word)
    table = {ord(odd): letters for odd, each in words.items() if (letters := _ligature(odd, each))}
    if re.search("[a-z][ƟƩ]", text):
        table = {ord(odd): letters for odd, letters in _CALIBRI.items()} | table

    def spell(found: re.Match[str]) -> str:
        word = found[0].translate(table) if len(found[0]) > 1 else found[0]
        # One replacement character may stand for several ligatures.
        guesses = (re.sub(f"[{_UNNAMED}]", letters, word) for letters in _LIGATURES if len(word) > 3)
        return word if word.isalpha() else next((each for each in guesses if each.lower() in english()), word)

    text = _ODD_WORD.sub(spell, text)
    damaged = [len(_DAMAGED.findall(page)) for page in text.split(PAGE)]
    if sum(damaged) >= _LEAST_WORDS:
        for number in (number for number, count in enumerate(damaged) if count):
            losses.at(
                number, "A garbled font left letters of some words unread, so those words match nothing"
            )
    return text


def _ligature(odd: str, words: set[str]) -> str | None:
    fits = {
        letters: sum(word.replace(odd, letters).lower() in english() for word in words)
        for letters in _LIGATURES
    }
    best = max(fits, key=fits.__getitem__)
    sure = fits[best] >= max(_LEAST_WORDS, _ENGLISH_SHARE * len(words))
    return best if sure and odd != "\ufffd" else None
