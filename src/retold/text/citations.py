"""Citations in the author-date, numbered and footnote styles, and the text that each one credits."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from retold.text.lines import paragraph_starts
from retold.text.reference_entries import NAME, YEAR, has_details
from retold.text.spans import Span, merge_spans

_DATE = rf"(?:{YEAR}(?![-–]\d)|n\.\s?d\.|in press|forthcoming)"
_PAGE = r"(?:pp?|S|[сc]|paras?)\.\s?\d"
_AGAIN = r"(?i:\b(?:ibid|op\.\s?cit|loc\.\s?cit|ebd|там же)\b)"
_BRACKETS = re.compile(r"[(\[（]([^()\[\]（）]{1,300})[)\]）]")
_AUTHORS = rf"{NAME}(?:\s(?:et\sal\.?|(?:and|&)\s{NAME}))?"
_AUTHOR_DATE = re.compile(
    rf"(?:^|[;,]\s*|\b(?i:see|also|cf\.|e\.g\.|in|vgl\.|from|after)\s)(?P<name>{NAME}|[A-Z]\b|[\u3400-\u9fff]{{2}})"
    rf"(?:[^;\d]{{0,60}}[,，][\s”\"]*"  # any name before a comma; without one, only names and what joins them
    rf"|(?:[\s,&.]*(?:{NAME}|[A-Z]\b|et\sal|and|of|for|the|und|et|y|и др))*+[\s.]*){_DATE}"
)
_AUTHOR_PAGE = re.compile(rf"(?:qtd\.\sin\s)?(?P<name>{_AUTHORS}),?(?P<page>\s\d{{1,4}}(?:[-–]\d{{1,4}})?)?")
_DATE_FIRST = re.compile(rf"{_DATE}(?:[,:;]\s?(?:pp?\.\s?)?[\d\s,–-]+)?")
_NAME_BEFORE = re.compile(rf"(?:{NAME}|et\sal\.?|colleagues),?\s{{0,2}}$")
_LOCATOR = re.compile(rf"(?:^|[\s,]){_PAGE}|{_AGAIN}|https?://|\bdoi:")
_NUMBERS = re.compile(r"\^?[1-9]\d{0,2}(?:\s?[,;–-]\s?[1-9]\d{0,2})*|[A-Z][A-Za-z+]{1,5}\d\d[a-z]?")
_NOT_AUTHOR = re.compile(
    r"(?:fig(?:ure)?s?|tables?|sections?|chapters?|appendix|equations?|eq|step|part|box|page|week|day|year|level|grade"
    r"|act|scene|article|question|group|phase|stage|version|in|since|from|until|by|born|died|spring|summer|autumn|winter"
    r"|january|february|march|april|may|june|july|august|september|october|november|december)\b",
    re.IGNORECASE,
)
# Raised digits, or digits that lost their height and now stick to the punctuation before them. This pattern and the
# next take a character before they look behind it, so that the search skips all others ten times faster.
_NOTE_MARK = re.compile(
    r"[¹²³⁰⁴-⁹1-9](?:(?<![1-9])(?:(?<=[.,;:!?\"”’»)].)|(?<=[^\W\d]{4}.))[¹²³⁰⁴-⁹]*"
    r"|(?<=[1-9])(?:(?<=[^\W\d]{3}[.,;!?].)|(?<=[^\s\d][\"”’»].)|(?<=[\"”’»]\..))\d?(?:[,–-]\d\d?)*(?=\s|$))"
)
_CLOSERS = "\"”’'»“)]"
_SENTENCE_END = re.compile(
    r"[.!?。！？\n](?:(?<=[.!?])(?<!\b[A-Z].)(?<!\bal.)(?<!\bpp.)(?<!\b[Dce][rf].)"
    rf"[{re.escape(_CLOSERS)}]*(?=\s+[^\sa-z]|\0)|(?<=[。！？])|(?<=\n)[ \t\r]*+\n(?![\s\0]))"
)
_ADJACENT = re.compile(rf"[\s.,;:—–{re.escape(_CLOSERS)}-]*")
_REACH = 1200  # characters of a paragraph, on either side, that one citation may credit
_GAP = 4  # characters between a quotation and a citation right after it
_SHORT_NOTE = 120  # characters


class Citation(NamedTuple):
    start: int
    end: int
    leads: bool = False
    """Whether it names an author as part of a sentence, as in "Marsh (2019) writes", and so may credit the next."""


def citations(
    text: str, references: Sequence[Span] = (), notes: Iterable[Sequence[int]] = ()
) -> list[Citation]:
    """The citations in a text, in order. `references` is its reference list.

    Each of the `notes` is where a footnote's mark stood, and the start and the end of the note. One that names no
    source is a remark, and not a citation.
    """
    listed = " ".join(text[start:end] for start, end in references)
    found = [each for brackets in _BRACKETS.finditer(text) if (each := _in_brackets(text, brackets, listed))]
    found += [Citation(*mark.span()) for mark in _NOTE_MARK.finditer(text)]
    found += [Citation(mark, mark) for mark, start, end in notes if _names_source(text[start:end])]
    return sorted(found)


class Credits:
    """Which parts of a text these citations credit."""

    def __init__(self, text: str, found: Sequence[Citation]) -> None:
        self._text, self._found = text, found
        self._starts = [each.start for each in found]
        self._paragraphs = [0, *(paragraph_starts(text)[1:] if found else ()), len(text)]
        self._sentences = sorted({*(_sentence_ends(text, found) if found else ()), *self._paragraphs})

    def cites_quotation(self, span: Span) -> bool:
        """Whether a citation leads up to a quotation, closes it, or follows it in the same sentence."""
        start, end = span
        opening, closing = self._sentence(start), self._sentence(end - 1)
        before = self._sentence(max(0, opening[0] - 1))[0]
        introduced = self._text[before:start].rstrip().endswith(":")
        for each in self._between(before, max(closing[1], end) + _GAP):
            if each.start < start:
                follows_other = (
                    self._text[max(0, each.start - 3) : each.start].strip(" .").endswith((*'"”»',))
                )
                if (each.start > opening[0] or each.leads or introduced) and not follows_other:
                    return True
            elif each.start < end:
                if _ADJACENT.fullmatch(self._text, min(each.end, end), end):
                    return True
            elif each.start < closing[1] or _ADJACENT.fullmatch(self._text, end, each.start):
                return True
        return False

    def with_citation(self, span: Span) -> Span:
        """A quotation together with the citation right after it, which two who quote alike have in common too."""
        start, end = span
        return start, max([end, *(each.end for each in self._between(end, end + _GAP))])

    def cited_parts(self, span: Span) -> Iterator[Span]:
        """The parts of a passage that a citation in it or beside it credits, each within its paragraph.

        A citation inside the passage counts only if it is the writer's own, which the caller has to see to.
        """
        first, stop = bisect_right(self._paragraphs, span[0]) - 1, bisect_left(self._paragraphs, span[1])
        for number in range(first, stop):
            start, end = max(span[0], self._paragraphs[number]), min(span[1], self._paragraphs[number + 1])
            opening, closing = self._sentence(start), self._sentence(end - 1)
            before = self._sentence(max(0, opening[0] - 1))[0]
            introduced = self._text[before : opening[0]].rstrip().endswith(":")
            for each in self._between(before, closing[1]):
                leads = each.leads and each.start >= self._paragraphs[number]
                if each.start > opening[0] or (each.end > opening[0]) or leads or introduced:
                    reach = self._sentence(max(0, each.start - _REACH))[0], each.end + _REACH
                    yield max(start, reach[0]), min(end, self._sentence(reach[1])[1])

    def _sentence(self, offset: int) -> Span:
        number = min(bisect_right(self._sentences, offset), len(self._sentences) - 1)
        return self._sentences[number - 1], self._sentences[number]

    def _between(self, start: int, end: int) -> Sequence[Citation]:
        return self._found[bisect_left(self._starts, start) : bisect_right(self._starts, end)]


def _in_brackets(text: str, brackets: re.Match[str], listed: str) -> Citation | None:
    """The citation that a pair of brackets holds or ends, if any. `listed` is the text of the reference list."""
    inside, (start, end) = " ".join(brackets[1].split()), brackets.span()
    named = _NAME_BEFORE.search(text, max(0, start - 40), start)
    leads = bool(named and not _NOT_AUTHOR.match(named[0]))
    if _DATE_FIRST.fullmatch(inside):
        return Citation(start, end, True) if leads or not inside.isdecimal() else None
    if _NUMBERS.fullmatch(inside):
        # Round brackets also number equations and the items of a list.
        closes = text[end : end + 1] in ".,;" or text[max(0, start - 2) : start].strip() in (*'"”’»',)
        opens_line = not text[max(0, start - 1) : start].strip("\r\n")
        cites = not opens_line if text[start] == "[" else bool(listed) and closes
        return Citation(start, end, leads) if cites else None
    if _LOCATOR.search(inside):
        return Citation(start, end)
    if any(
        not _NOT_AUTHOR.match(each["name"]) or each["name"] in listed
        for each in _AUTHOR_DATE.finditer(inside)
    ):
        return Citation(start, end)
    mla = _AUTHOR_PAGE.fullmatch(inside)
    if mla and not _NOT_AUTHOR.match(inside) and (mla["page"] or f"{mla['name'].split()[0]}," in listed):
        return Citation(start, end)
    return None


def _names_source(note: str) -> bool:
    """A short note with a name and a number is a source cited again, as in "Marsh, Empty Banks, 12"."""
    again = len(note) <= _SHORT_NOTE and re.search(rf"{NAME}.*\d", note, re.DOTALL)
    return bool(not note or again or has_details(note) or re.search(_AGAIN, note))


def _sentence_ends(text: str, found: Sequence[Citation]) -> Iterator[int]:
    """No sentence ends inside a citation, and one that follows a full stop belongs to the sentence before."""
    spans = merge_spans((each.start, each.end) for each in found if each.end > each.start)
    edges = [0, *(edge for span in spans for edge in span)]
    kept = (text[start:end] for start, end in zip(edges[::2], [*edges[1::2], len(text)], strict=True))
    masks = ["\0" * (end - start) for start, end in spans]
    masked = "".join(part + mask for part, mask in zip(kept, [*masks, ""], strict=True))
    trailing = re.compile(r"[ \t]*\0+\.?")
    for end in _SENTENCE_END.finditer(masked):
        citation = trailing.match(masked, end.end())
        yield citation.end() if citation else end.end()
