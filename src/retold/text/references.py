"""The reference list of a text. It is left out of a share, so a doubtful stretch is not taken for part of it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from retold.text.lines import BLANK_LINE, count_words, line_spans
from retold.text.reference_entries import (
    ENTRY_END,
    MAX_ENTRY_LINES,
    entry_lines,
    has_details,
    starts_with_author,
    word_counts,
)
from retold.text.spans import Span

MIN_ENTRIES = 3
"""So many entries in a row make a list under any heading, or under none."""

_NUMBERING = r"[#*_= ]{0,8}(?:(?:\w{4,9} )?(?:\d{1,2}|[IVX]{1,4})[.):]?\d?\s{1,4}(?:[-–—] )?)?"
_TITLE = r"""
    (?:(?:select(?:ed)?|list\ of|primary|secondary|main|key|cited)\ )?
    (?: references?(?:\ list|\ cited)? | bibliography | (?:works?|literature|sources)(?:\ (?:cited|consulted|used))?
      | citations | (?:further\ reading|reading\ list) )
    | (?:notes|bibliography|sources)\ (?:and|&)\ references | references\ (?:and|&)\ [\w\ ]{5,16}
    | (?:literatur|quellen)(?:-?\ und\ \w+|verzeichnis|liste|angaben)? | (?:literatuur|bronnen)(?:lijst)?
    | bibliogra(?:ph|f)\w{1,3} | (?:r[eé]f[eé]r[eê]n\w{2,4}|riferimenti|fuentes)(?:\ bibliogr\w+)? | obras\ citadas
    | källor | källförteckning | kilder | litteratur(?:liste|förteckning)? | lähteet | literatura | piśmiennictwo
    | kaynak(?:ça|lar) | irodalom(?:jegyzék)? | daftar\ pustaka | tài\ liệu\ tham\ khảo | βιβλιογραφία
    | (?:список\ )?(?:\w+\ )?(?:л[иі]тератур[аыи]|источник(?:и|ов)|джерел)(?:\ и\ \w+)? | библиографи\w+(?:\ список)?
    | 参考文献 | 參考文獻 | 引用文献 | 참고\ ?문헌 | المراجع | บรรณานุกรม | เอกสารอ้างอิง"""
_HEADING = re.compile(rf"{_NUMBERING}(?x:{_TITLE})[#*_=:. ]{{0,8}}", re.IGNORECASE)
_APPENDIX = re.compile(_NUMBERING + r"(?:appendi|annex|anhang|приложени|acknowledg)", re.IGNORECASE)
_MAX_CLAUSE_SHARE = 0.04
_SPARE_CLAUSE_WORDS = 3
_SUBHEADING_WORDS = 6
_STRAY_WORDS = 30  # between entries: a running head, or a caption
_ODD_WORDS = 300  # between entries: others, in a form that is not known


def reference_list(text: str) -> list[Span]:
    """Ordered spans over the entries of each reference list, and its heading."""
    lines = line_spans(text)
    headings = {number for number, line in enumerate(lines) if _HEADING.fullmatch(text, *line)}
    appendices = {number for number, line in enumerate(lines) if _APPENDIX.match(text, *line)}
    spans = []
    for first, stop in pairwise(sorted({0, *headings, *appendices, len(lines)})):
        heading = lines[first] if first in headings else None
        for number, run in enumerate(_runs(text, lines[first + bool(heading) : stop], bool(heading))):
            entries = _without_sentences(text, run)
            if entries and heading and not number and _introduces(text[heading[1] : entries[0][0]]):
                spans += _joined(text, [heading, *entries])
            elif sum(starts_with_author(text, entry) for entry in entries) >= MIN_ENTRIES:
                spans += _joined(text, entries)
    return spans


def mostly_inside(span: Span, spans: Sequence[Span], share: float) -> bool:
    """Whether ordered spans cover this share of another."""
    start, end = span
    near = spans[max(0, bisect_right(spans, span) - 1) : bisect_right(spans, (end, 0))]
    return sum(max(0, min(end, last) - max(start, first)) for first, last in near) >= share * (end - start)


def _runs(text: str, lines: list[Span], expected: bool) -> Iterator[list[Span]]:
    """The entries in these lines, in runs that no stretch of other text interrupts.

    Where no entry is `expected`, only one that starts with an author is looked for.
    """
    run: list[Span] = []
    number, stray = 0, 0 if expected else _STRAY_WORDS + 1
    while number < len(lines):
        line = lines[number]
        may_start = stray <= _STRAY_WORDS and (
            stray <= _SUBHEADING_WORDS or _ends_entry(text, lines[number - 1], line)
        )
        count = 0
        if may_start or starts_with_author(text, line):
            count = entry_lines(text, lines[number : number + MAX_ENTRY_LINES])
        if count:
            if run and stray > _STRAY_WORDS and not _is_like_entries(text[run[-1][1] : line[0]]):
                yield run
                run = []
            run.append((line[0], lines[number + count - 1][1]))
            stray = 0
        elif stray <= _STRAY_WORDS:
            stray += count_words(text, [line])
        number += count or 1
    if run:
        yield run


def _joined(text: str, parts: list[Span]) -> list[Span]:
    """Entries, joined across subheadings and across what reads like further entries."""
    spans = parts[:1]
    for start, end in parts[1:]:
        between = text[spans[-1][1] : start]
        if word_counts(between).words <= _SUBHEADING_WORDS or _is_like_entries(between):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _is_like_entries(between: str) -> bool:
    if len(between) > 15 * _ODD_WORDS:
        return False
    words, names, clause_words = word_counts(between)
    dense = (4 if has_details(between) else 3) * names >= words
    return words <= _ODD_WORDS and dense and clause_words <= 1 + _MAX_CLAUSE_SHARE * words


def _introduces(preamble: str) -> bool:
    """Whether the text between a heading and an entry is a subheading or an introduction, and not running prose."""
    words, _, clause_words = word_counts(preamble)
    is_prose = words > _SUBHEADING_WORDS and clause_words > 0 and not preamble.rstrip().endswith(":")
    return (words <= _STRAY_WORDS and not is_prose) or _is_like_entries(preamble)


def _ends_entry(text: str, line: Span, following: Span) -> bool:
    return bool(ENTRY_END.search(text, *line) or BLANK_LINE.search(text, line[1], following[0]))


def _without_sentences(text: str, entries: list[Span]) -> list[Span]:
    """Drop the end of a list from where its entries read as ordinary sentences set out like references."""
    counts = [word_counts(text[start:end]) for start, end in entries]
    excess = [each.clause_words - _MAX_CLAUSE_SHARE * each.words for each in counts]
    if sum(excess) <= _SPARE_CLAUSE_WORDS:
        return entries
    totals = [0.0, *accumulate(excess)]
    return entries[: totals.index(min(totals))]
