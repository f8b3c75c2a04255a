"""Quotations and reference lists: the parts of a text that are openly someone else's.

Both are left out of a document's share of reused words, so a doubtful stretch is taken for neither.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from retold.text.spans import Span, merge_spans

MAX_QUOTED_WORDS = 300
"""In one quotation, or in a run of them with fewer than `MIN_OWN_WORDS` between each and the next."""
MIN_OWN_WORDS = 3
MAX_QUOTED_SHARE = 0.5
MAX_ENTRY_WORDS = 80

_WORD = re.compile(r"[^\W_]+")
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r")

_FAMILIES = {
    mark: family
    for family in (('"', *"“”„‟", "``", "''"), (*"'‘’‚`",), (*"«»",), (*"‹›",), (*"「」",), (*"『』",))
    for mark in family
}
_OPENING, _CLOSING = {*"“„‟‘‚«‹「『", "``"}, {*"”»›」』", "''"}
_MARK = re.compile("``|''|[" + "".join(mark for mark in _FAMILIES if len(mark) == 1) + "]")
_MAY_OPEN = re.compile(r"""(?<![^\s(\[{—–/*_"“„'‘«-])(?:``|''|.)(?![\s,;:!?)\]]|\.(?!\.)|$)""")
_ELISION = re.compile(r"(?:\d\ds?|tis|twas|twere|em|n|til|till|cause|bout)\b", re.IGNORECASE)
_FULL_STOP = re.compile(r"""[.!?:…]["”“’'»)\]]*$""")
_SENTENCE_BREAK = re.compile(r"[.!?]\s+[A-ZÀ-Þ]")
_ENDS_BLOCK = re.compile(r"[ .]{0,3}(?:[(\[][^\n]{0,80}|[\r\n]|$)")
_BRACKETED_NUMBER = re.compile(r"[(\[][^()\[\]\d]{0,60}+\d[^()\[\]]{0,60}+[)\]]")
_LONG_LINE = 200
_LONG_SENTENCE = 1000

_NUMBERING = r"[#*_= ]{0,8}(?:(?:\d{1,2}|[IVX]{1,4})[.)]?\d?\s{1,4})?"
_HEADING = re.compile(
    _NUMBERING + r"(?:(?:select(?:ed)?|list of) )?"
    r"(?:references?(?: list| cited)?|bibliograph(?:y|ie)|(?:works?|literature|sources) (?:cited|consulted)"
    r"|sources|citations|(?:notes|bibliography) and references|references and (?:notes|bibliography)"
    r"|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|références(?: bibliographiques)?|bibliograf[ií]a"
    r"|refer[eê]ncias|(?:список )?(?:использованной )?литератур[аы])[#*_=:. ]{0,8}",
    re.IGNORECASE,
)
_APPENDIX = re.compile(_NUMBERING + r"(?:appendi|annex|anhang|приложени|acknowledg)", re.IGNORECASE)
_LABEL = re.compile(r"(?:\[\w{1,12}\]|\(?\d{1,3}[.)]|\d{1,3}\s|[-*•–]\s)\s*")
_CAPITAL = "[A-ZÀ-ÞĀ-ſА-ЯЁ]"
_NAME = rf"(?:(?:van|von|de|der|den|del|da|di|la|le|al)[ -]){{0,2}}{_CAPITAL}[\w'’-]+"
_AUTHOR = re.compile(
    rf"""(?:{_NAME}\ ){{0,2}}{_NAME}
         (?: ,?\ {_CAPITAL}{{1,3}}(?:[.,]|\ \(|\ \d{{4}})              # Marsh, J.   Marsh JK,
           | ,(?:\ {_NAME}){{1,3}}                          # Marsh, Jane.
             (?: [.:] | \ {_CAPITAL}\. | ,?\ (?:\(|\d{{4}}|eds?\.|et\ al) | (?:,|,?\ and)\ {_NAME}(?:,|\ {_CAPITAL}) )
           | \ et\ al )
       | (?:{_CAPITAL}\.[ -]?){{1,3}}{_NAME}(?:[,.:]|\ and\ |\ et\ al)    # J. Marsh,
       | (?:{_NAME},?\ (?:(?:of|for|and|on|the|&)\ ){{0,2}}){{0,7}}{_NAME}
         (?: \.\ \(?(?:\d{{4}}|n\.d\.) | \ \((?:\d{{4}}\w?|n\.d\.)\)(?:[.,:]|\ [^a-z]) )  # a body, and a date
       | (?:{_NAME}\ {_NAME},?\ ){{1,9}}and\ {_NAME}\ {_NAME}\.           # Jane Marsh and Nia Okafor.
       | [-—_]{{3}}""",
    re.VERBOSE,
)
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?\b"
_LINK = re.compile(r"(?:https?://|www\.|\bdoi:|\barxiv:)\S+", re.IGNORECASE)
_PUBLICATION = re.compile(
    rf"(?:[,.;:–—]\s|\()(?:\d\d? )?(?:[A-Z][a-z]{{2,8}}\.? )?(?:\d\d?, )?{_YEAR}(?! [a-z])|\b{_YEAR}[;:]\s?\d"
    rf"|, [A-Z]{{1,3}} {_YEAR},|\bn\.d\.|\bpp?\. ?\d|\bvol\. ?\d|\bISBN\b|\(in press\)|\bforthcoming[.)]"
)
_CITATION = re.compile(rf"\((?:see |cf\. )?{_NAME}[^():]{{0,60}}{_YEAR}[^()]{{0,20}}\)")
_ENTRY_END = re.compile(r"(?:[.\d)\]/]|://\S{1,300}+)$")
_BEFORE_TITLE = re.compile(rf"(?:\. |\(){_YEAR}\)?\.?$")
# What sentences need and titles seldom have.
_CLAUSE_WORD = re.compile(
    r"\b(?:is|are|was|were|be|been|has|have|had|would|could|should|will|can|did|it|they|he|she|we|them|his"
    r"|her|their|its|this|these|that|which|who|because|but|also|there|than|when|so)\b",
    re.IGNORECASE,
)
_SMALL_WORDS = frozenset(["the", "of", "and", "in", "to", "for", "on", "with", "by", "as", "at", "from"])
_MAX_CLAUSE_SHARE = 0.04
_SPARE_CLAUSE_WORDS = 3
_ENTRY_LINES = 8
_MAX_TITLE_WORDS = 35
_SUBHEADING_WORDS = 6
_STRAY_WORDS = 30


def quotations(text: str) -> list[Span]:
    """Ordered spans between quotation marks, with the marks, outside any reference list.

    A run that is too long is no quotation, and a text that is mostly in marks has none.
    """
    spans = merge_spans(_in_marks(text))
    if not spans:
        return []
    lists = reference_list(text)
    edges = [edge for span in lists for edge in span]
    spans = [span for span in spans if bisect_right(edges, span[0]) % 2 == 0]
    bounds = [0, *(edge for span in merge_spans(spans + lists) for edge in span), len(text)]
    own = sum(_own_words(text[start:end]) for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    quoted = _words(text, spans)
    if quoted > MAX_QUOTED_SHARE * (quoted + own):
        return []
    runs: list[list[Span]] = []
    for span in spans:
        if not runs or _own_words(text[runs[-1][-1][1] : span[0]]) >= MIN_OWN_WORDS:
            runs.append([])
        runs[-1].append(span)
    return [span for run in runs if 0 < _words(text, run) <= MAX_QUOTED_WORDS for span in run]


def reference_list(text: str) -> list[Span]:
    """Ordered spans from a heading such as "References" over the entries below it."""
    lines = [line.span() for line in _LINE.finditer(text)]
    headings = [number for number, line in enumerate(lines) if _HEADING.fullmatch(text, *line)]
    spans = []
    for heading, stop in pairwise([*headings, len(lines)]):
        entries = _without_sentences(text, list(_entries(text, lines[heading + 1 : stop])))
        if not entries or _is_prose(text[lines[heading][1] : entries[0][0]]):
            continue
        spans.append(lines[heading])
        for start, end in entries:
            if _words(text, [(spans[-1][1], start)]) <= _SUBHEADING_WORDS:
                start = spans.pop()[0]
            spans.append((start, end))
    return spans


def _words(text: str, spans: Iterable[Span]) -> int:
    return sum(len(_WORD.findall(text, *span)) for span in spans)


def _own_words(text: str) -> int:
    """How many words lie outside citations such as (Marsh 2019)."""
    return len(_WORD.findall(_BRACKETED_NUMBER.sub(" ", text)))


@dataclass
class _Opener:
    """An opening quotation mark that waits for its closing mark."""

    start: int
    paragraph: int
    begins_block: bool
    first: int
    """Where the quotation began, if it opens anew in each paragraph."""
    maybe_closed: bool = False


def _paragraph_starts(text: str) -> list[int]:
    """A paragraph follows a full stop and a blank line, or a line too long to have been wrapped."""
    lines = [line.span() for line in _LINE.finditer(text)]
    return [start for start, _ in lines[:1]] + [
        following
        for (start, end), (following, _) in pairwise(lines)
        if _FULL_STOP.search(text, max(start, end - 6), end)
        and (end - start > _LONG_LINE or _BLANK_LINE.search(text, end, following))
    ]


def _role(text: str, mark: re.Match[str]) -> str:
    """Whether a quotation mark "opens", "closes" or "may close" a quotation, or does neither ("").

    Its neighbours tell more than its shape, as “ opens in English and closes in German.
    """
    start, end = mark.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    single = mark[0] in _FAMILIES["'"]
    opens = bool(_MAY_OPEN.match(text, start)) or (before in (",", ":") and after.isalpha())
    closes = bool(before.strip()) and not after.isalnum()
    if opens and closes:
        opens, closes = mark[0] in _OPENING or before in "([", mark[0] not in _OPENING and before not in "(["
    elif not (opens or closes or single):
        opens, closes = mark[0] in _OPENING, mark[0] in _CLOSING
    if opens:
        return "" if single and (mark[0] == "’" or _ELISION.match(text, end)) else "opens"
    # Inches, feet, the boys' and goin' all look like the end of a quotation.
    doubtful = (before.isdigit() and mark[0] in "\"'’") or (single and before in ("s", "n"))
    return "" if not closes else "may close" if doubtful else "closes"


def _in_marks(text: str) -> Iterator[Span]:
    """The span of every closed pair of quotation marks, nested ones too."""
    marks = list(_MARK.finditer(text))
    paragraphs = _paragraph_starts(text) if marks else []
    stacks = defaultdict[tuple[str, ...], list[_Opener]](list)
    for mark in marks:
        (start, end), role, stack = mark.span(), _role(text, mark), stacks[_FAMILIES[mark[0]]]
        paragraph = bisect_right(paragraphs, start) - 1
        if role == "opens":
            if stack and stack[-1].maybe_closed:
                stack.pop()
            resumes = paragraphs[paragraph] == start and stack and stack[-1].paragraph == paragraph - 1
            lead = text[max(0, start - 2) : start]
            begins_block = not lead or lead[-1] in "\r\n" or ":" in lead or paragraphs[paragraph] == start
            stack.append(_Opener(start, paragraph, begins_block, stack[-1].first if resumes else start))
        elif role and stack:
            opener, ends_block = stack[-1], _ENDS_BLOCK.match(text, end)
            if opener.paragraph != paragraph and (opener.maybe_closed or not opener.begins_block):
                stack.pop()
            elif opener.paragraph != paragraph and not ends_block:
                continue
            elif role == "closes":
                stack.pop()
                yield opener.first if ends_block or text[start - 1] in ".!?" else opener.start, end
            elif not opener.maybe_closed:
                opener.maybe_closed = True
                near = start - opener.start < _LONG_SENTENCE
                if ends_block or (near and not _SENTENCE_BREAK.search(text, opener.start, start)):
                    yield opener.start, end


def _entries(text: str, lines: list[Span]) -> Iterator[Span]:
    """The bibliography entries at the start of these lines, up to an appendix or a stretch of other text."""
    number, stray = 0, 0
    while number < len(lines) and stray <= _STRAY_WORDS and not _APPENDIX.match(text, *lines[number]):
        in_prose = stray > _SUBHEADING_WORDS and not _ends_entry(text, lines[number - 1], lines[number])
        if count := 0 if in_prose else _entry_lines(text, lines[number : number + _ENTRY_LINES]):
            yield lines[number][0], lines[number + count - 1][1]
        stray = 0 if count else stray + _words(text, [lines[number]])
        number += count or 1


def _is_prose(preamble: str) -> bool:
    """Whether the text under a heading is running prose, and not a subheading or an introduction to a list."""
    words, _, clause_words = _word_counts(preamble)
    return words > _SUBHEADING_WORDS and clause_words > 0 and not preamble.rstrip().endswith(":")


def _ends_entry(text: str, line: Span, following: Span) -> bool:
    return bool(_ENTRY_END.search(text, *line) or _BLANK_LINE.search(text, line[1], following[0]))


def _without_sentences(text: str, entries: list[Span]) -> list[Span]:
    """Drop the end of a list from where its entries read as ordinary sentences set out like references."""
    clause_words = [len(_CLAUSE_WORD.findall(text, *entry)) for entry in entries]
    excess = [
        count - _MAX_CLAUSE_SHARE * _words(text, [entry])
        for count, entry in zip(clause_words, entries, strict=True)
    ]
    if sum(excess) <= _SPARE_CLAUSE_WORDS:
        return entries
    totals = [0.0, *accumulate(excess)]
    return entries[: totals.index(min(totals))]


def _entry_lines(text: str, lines: list[Span]) -> int:
    """How many of these lines make one entry, or 0."""
    entry, count, previous = "", 0, lines[0][0]
    for number, (start, end) in enumerate(lines, 1):
        if end - start > 15 * MAX_ENTRY_WORDS or _APPENDIX.match(text, start, end):
            break
        line = " ".join(text[start:end].split())
        if entry:
            ended, started = _ENTRY_END.search(entry), _starts_entry(entry)
            if _BLANK_LINE.search(text, previous, start) and (ended or count or not started):
                break
            if _starts_entry(line) and ((count and ended) or not started):
                break
            if count and ended and not (_is_entry_tail(line) or _BEFORE_TITLE.search(entry)):
                break
        entry, previous = f"{entry} {line}".lstrip(), end
        if _is_entry(entry):
            count = number
    return count


def _starts_entry(line: str) -> bool:
    """Whether a line begins as a reference does, with a number, a bullet or an author."""
    return bool(_LABEL.match(line) or _AUTHOR.match(line))


def _word_counts(entry: str) -> tuple[int, int, int]:
    """Counts of all words, of names, numbers and links, and of words that show a clause (is, which, they)."""
    plain = _LINK.sub("0", entry)
    words = _WORD.findall(plain)
    names = sum(not word[0].islower() and word.lower() not in _SMALL_WORDS for word in words)
    return len(words), names, len(_CLAUSE_WORD.findall(plain))


def _is_entry_tail(line: str) -> bool:
    """Whether a line could be the rest of a reference that was wrapped."""
    words, names, clause_words = _word_counts(line)
    return not clause_words and 3 * names >= words


def _is_entry(entry: str) -> bool:
    """Whether a text is a reference: publication details or a link, with an author or mostly names and numbers."""
    label = _LABEL.match(entry)
    entry = _CITATION.sub("", entry[label.end() if label else 0 :])
    words, names, clause_words = _word_counts(entry)
    if words > MAX_ENTRY_WORDS or words - names > _MAX_TITLE_WORDS:
        return False
    if not (_PUBLICATION.search(entry) or _LINK.search(entry)):
        return (
            bool(_AUTHOR.match(entry) and re.search(_YEAR, entry)) and clause_words <= 1 and 2 * names > words
        )
    if _AUTHOR.match(entry):
        return clause_words <= 4 and 5 * names >= words
    return clause_words <= 1 and 2 * names >= words
