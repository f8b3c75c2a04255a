"""Whether some lines are an entry of a reference list, in any of the usual styles."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from retold.text.lines import BLANK_LINE, WORD
from retold.text.spans import Span

MAX_ENTRY_WORDS = 150
MAX_ENTRY_LINES = 20

_LABEL = re.compile(r"(?:\[\w{1,12}\]|\(?\d{1,3}[.)]|\d{1,3}\s|[-*•–]\s)\s*")
_CAPITAL = "[A-ZÀ-ÞĀ-ſА-ЯЁ]"
NAME = rf"(?:(?:van|von|de|der|den|del|da|di|la|le|al)[ -]){{0,2}}{_CAPITAL}[\w\u0300-\u036f'’-]+"
_AUTHOR = re.compile(
    rf"""(?:{NAME}\ ){{0,2}}{NAME}
         (?: ,?\ {_CAPITAL}{{1,3}}(?:[.,]|\ \(|\ \d{{4}})              # Marsh, J.   Marsh JK,
           | ,(?:\ {NAME}){{1,3}}                          # Marsh, Jane.
             (?: [.:] | \ {_CAPITAL}\. | ,?\ (?:\(|\d{{4}}|eds?\.|et\ al) | (?:,|,?\ and)\ {NAME}(?:,|\ {_CAPITAL}) )
           | \ et\ al )
       | (?:{_CAPITAL}\.[ -]?){{1,3}}{NAME}(?:[,.:]|\ and\ |\ et\ al)    # J. Marsh,
       | (?:{NAME},?\ (?:(?:of|for|and|on|the|&)\ ){{0,2}}){{0,7}}{NAME}
         (?: \.\ \(?(?:\d{{4}}|n\.d\.) | \ \((?:\d{{4}}\w?|n\.d\.)\)(?:[.,:]|\ [^a-z]) )  # a body, and a date
       | (?:{NAME}\ {NAME},?\ ){{1,9}}and\ {NAME}\ {NAME}\.           # Jane Marsh and Nia Okafor.
       | [-—_]{{3}}""",
    re.VERBOSE,
)
YEAR = r"(?:1[5-9]|20)\d\d[a-z]?\b"
_LINK = re.compile(r"(?:https?://|www\.|\bdoi:|\barxiv:)\S+", re.IGNORECASE)
_PUBLICATION = re.compile(
    rf"(?:[,.;:–—]\s|\()(?:\d\d? )?(?:[A-Z][a-z]{{2,8}}\.? )?(?:\d\d?, )?{YEAR}(?! [a-z])|\b{YEAR}[;:]\s?\d"
    rf"|, [A-Z]{{1,3}} {YEAR},|\bn\.d\.|\bpp?\. ?\d|\bvol\. ?\d|\bISBN\b|\(in press\)|\bforthcoming[.)]"
)
_CITATION = re.compile(rf"\((?:see |cf\. )?{NAME}[^():]{{0,60}}{YEAR}[^()]{{0,20}}\)")
ENTRY_END = re.compile(r"(?:[.\d)\]/]|://\S{1,300}+)$")
_BEFORE_TITLE = re.compile(rf"(?:\. |\(){YEAR}\)?\.?$")
# What sentences need and titles seldom have.
_CLAUSE_WORD = re.compile(
    r"\b(?:is|are|was|were|be|been|has|have|had|would|could|should|will|can|did|it|they|he|she|we|them|his"
    r"|her|their|its|this|these|that|which|who|because|but|also|there|than|when|so)\b",
    re.IGNORECASE,
)
_SMALL_WORDS = frozenset(["the", "of", "and", "in", "to", "for", "on", "with", "by", "as", "at", "from"])
_MAX_TITLE_WORDS = 35
_SIGN = re.compile(
    rf"{YEAR}|://|www\.|n\.d\.|pp?\. ?\d|vol\.|ISBN|in press|forthcoming|(?i:doi:|arxiv:)"
)  # every entry has one
_LINK_START = re.compile(r"\b(?:https?:|doi:|www\.)", re.IGNORECASE)
_LINK_TAIL = re.compile(r"\S*[\d/.]\S*[^\s.]\.?|[a-z]\S*")


class Counts(NamedTuple):
    words: int
    names: int
    """Capitalised words, numbers and links."""
    clause_words: int
    """Those that show a clause, such as is, which and they."""


def word_counts(entry: str) -> Counts:
    plain = _LINK.sub("0", entry)
    words = WORD.findall(plain)
    names = sum(not word[0].islower() and word.lower() not in _SMALL_WORDS for word in words)
    return Counts(len(words), names, len(_CLAUSE_WORD.findall(plain)))


def entry_lines(text: str, lines: Sequence[Span]) -> int:
    """How many of these lines, from the first on, make one entry, or 0."""
    entry, count, previous = "", 0, lines[0][0]
    if not _SIGN.search(text, previous, min(lines[-1][1], previous + 15 * MAX_ENTRY_WORDS)):
        return 0
    for number, (start, end) in enumerate(lines, 1):
        if len(entry) + end - start > 15 * MAX_ENTRY_WORDS:
            break
        line = " ".join(text[start:end].split())
        joint = " "
        if entry:
            ended, started = ENTRY_END.search(entry[-320:]), starts_entry(entry)
            if BLANK_LINE.search(text, previous, start) and (ended or count or not started):
                break
            if _is_in_link(entry) and _LINK_TAIL.fullmatch(line):
                joint = ""
            elif (starts_entry(line) and ((count and ended) or not started)) or (
                count and ended and not (_is_entry_tail(line) or _BEFORE_TITLE.search(entry[-12:]))
            ):
                break
        entry, previous = f"{entry}{joint}{line}".lstrip(), end
        counts = word_counts(entry)
        if counts.words - counts.names > _MAX_TITLE_WORDS + 5:
            break
        if _SIGN.search(entry) and is_entry(entry):
            count = number
    return count


def starts_entry(line: str) -> bool:
    """Whether a line begins as a reference does, with a number, a bullet or an author."""
    return bool(_LABEL.match(line) or _AUTHOR.match(line))


def starts_with_author(text: str, line: Span) -> bool:
    label = _LABEL.match(text, *line)
    return bool(_AUTHOR.match(text, label.end() if label else line[0], line[1]))


def has_details(text: str) -> bool:
    """Whether a text has a date of publication, pages or a link."""
    return bool(_PUBLICATION.search(text) or _LINK.search(text))


def _is_in_link(entry: str) -> bool:
    """Whether a text ends in a link, or close enough to one to be a part of it that a line break cut off."""
    return bool(_LINK_START.search(" ".join(entry.rsplit(" ", 3)[-3:])))


def _is_entry_tail(line: str) -> bool:
    """Whether a line could be the rest of a reference that was wrapped."""
    words, names, clause_words = word_counts(line)
    return not clause_words and 3 * names >= words


def is_entry(entry: str) -> bool:
    """Whether a text is a reference: publication details or a link, with an author or mostly names and numbers."""
    label = _LABEL.match(entry)
    entry = _CITATION.sub("", entry[label.end() if label else 0 :])
    words, names, clause_words = word_counts(entry)
    if words > MAX_ENTRY_WORDS or words - names > _MAX_TITLE_WORDS:
        return False
    if not has_details(entry):
        return (
            bool(_AUTHOR.match(entry) and re.search(YEAR, entry)) and clause_words <= 1 and 2 * names > words
        )
    if _AUTHOR.match(entry):
        return clause_words <= 4 and 5 * names >= words
    return clause_words <= 1 and 2 * names >= words
