"""Sentences and tokens of normalised text. Language models and annotators all get these."""

import re
from collections.abc import Iterator

from retold.text.normalise import normalise

# Longer runs without a full stop (tables, indexes, unpunctuated text) are cut, as parsers choke on them.
MAX_SENTENCE_CHARACTERS = 1500

_TITLES = "mr|mrs|ms|messrs|mme|mlle|dr|prof|rev|hon|st|mt|jr|sr|capt|col|gen|gov|lt|lieut|maj|sgt"
_ABBREVIATION = rf"(?:{_TITLES}|vs|viz|cf|vol|vols|pp|fig|chap)\."
_END = re.compile(r"""[.!?]+[")\]]*""")
_NEXT = re.compile(r""" ?["(\[]*(.?)""")
_NO_END = re.compile(rf"(?<![\w'])(?:(?i:{_ABBREVIATION})|[A-HJ-Z]\.|\w\.\w\.)$")
_CLITIC = r"n't\b|'(?:s|re|ve|ll|d|m)\b"
_TOKEN = re.compile(
    rf"""[^\W\d]++(?![.'\d])                        # a plain word: the usual case, first for speed
       | {_ABBREVIATION} | (?:[^\W\d]\.){{2,}}
       | \d+(?:[.,:]\d+)+
       | {_CLITIC} | \w+?(?={_CLITIC})              # split as in the Penn Treebank
       | \w+(?:(?!{_CLITIC})'\w+)*
       | \.{{2,}} | \S""",
    re.IGNORECASE | re.VERBOSE,
)


def sentence_spans(normalised: str) -> Iterator[tuple[int, int]]:
    """Start and end of each sentence. Only punctuation ends one: a line break is layout."""
    start = 0
    for end in (*_sentence_ends(normalised), len(normalised)):
        while start < end:
            start += normalised[start] == " "
            stop = end
            if end - start > MAX_SENTENCE_CHARACTERS:
                limit = start + MAX_SENTENCE_CHARACTERS
                space = normalised.rfind(" ", start, limit)
                stop = space if space > start else limit
            yield start, stop
            start = stop


def _sentence_ends(text: str) -> Iterator[int]:
    for mark in _END.finditer(text):
        start, end = mark.span()
        following = _NEXT.match(text, end)
        assert following is not None
        letter, spaced = following[1], following[0].startswith(" ")
        if letter.islower() or letter in ",;:" or not (spaced or letter.isupper()):
            continue
        if mark[0] != "." or not _NO_END.search(text, max(0, start - 8), end):
            yield end


def tokenise(sentence: str) -> list[str]:
    """Words, clitics and punctuation marks, in the case that they were written in."""
    return _TOKEN.findall(sentence)


def sentences(text: str) -> list[list[str]]:
    """Any text as tokenised sentences."""
    normalised = normalise(text).text
    return [tokenise(normalised[start:end]) for start, end in sentence_spans(normalised)]


def lowercase_line(tokens: list[str]) -> str:
    """A sentence as language models see it, in training and in queries."""
    return " ".join(tokens).lower()
