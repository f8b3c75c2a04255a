"""Quotations: text between quotation marks, or set off as an indented block."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from retold.text.lines import BLANK_LINE, WORD, count_words, line_spans, paragraph_starts
from retold.text.spans import Span, merge_spans

MAX_QUOTED_WORDS = 300
"""In one quotation, or in a run of them with fewer than `MIN_OWN_WORDS` between each and the next."""
MIN_OWN_WORDS = 3
MAX_QUOTED_SHARE = 0.5

_FAMILIES = {
    mark: family
    for family in (('"', *"“”„‟", "``", "''"), (*"'‘’‚`",), (*"«»",), (*"‹›",), (*"「」",), (*"『』",))
    for mark in family
}
_OPENING, _CLOSING = {*"“„‟‘‚«‹「『", "``"}, {*"”»›」』", "''"}
_MARK = re.compile("``|''|[" + "".join(mark for mark in _FAMILIES if len(mark) == 1) + "]")
_MAY_OPEN = re.compile(r"""(?<![^\s(\[{—–/*_"“„'‘«-])(?:``|''|.)(?![\s,;:!?)\]]|\.(?!\.)|$)""")
_ELISION = re.compile(r"(?:\d\ds?|tis|twas|twere|em|n|til|till|cause|bout)\b", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"[.!?]\s+[A-ZÀ-Þ]")
_ENDS_BLOCK = re.compile(r"[ .]{0,3}(?:[(\[][^\n]{0,80}|[\r\n]|$)")
_BRACKETED_NUMBER = re.compile(r"[(\[][^()\[\]\d]{0,60}+\d[^()\[\]]{0,60}+[)\]]")
_LONG_SENTENCE = 1000

_INDENTED = re.compile(r"^(?:  |\t)", re.MULTILINE)
_BULLET = re.compile(r"(?:[-*•–]|\(?\w{1,2}[.)])\s")
_LEAST_INDENT, _LEAST_BLOCK_WORDS = 2, 15


def quotations(text: str, references: Sequence[Span] = ()) -> list[Span]:
    """Ordered spans of quoted text, with its marks, outside the ordered spans of the reference list."""
    edges = [edge for span in references for edge in span]
    spans = merge_spans([*_in_marks(text), *_indented(text)])
    return [span for span in spans if bisect_right(edges, span[0]) % 2 == 0]


def within_limits(text: str, quoted: Sequence[Span], references: Sequence[Span] = ()) -> list[Span]:
    """Those of these quotations that may be left out of a share. Marks around a whole essay must not hide it.

    A run that is too long may not, and nor may any in a text that is mostly quoted.
    """
    if not quoted:
        return []
    bounds = [0, *(edge for span in merge_spans([*quoted, *references]) for edge in span), len(text)]
    own = sum(_own_words(text[start:end]) for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    size = count_words(text, quoted)
    if size > MAX_QUOTED_SHARE * (size + own):
        return []
    runs: list[list[Span]] = []
    for span in quoted:
        if not runs or _own_words(text[runs[-1][-1][1] : span[0]]) >= MIN_OWN_WORDS:
            runs.append([])
        runs[-1].append(span)
    return [span for run in runs if 0 < count_words(text, run) <= MAX_QUOTED_WORDS for span in run]


def _indented(text: str) -> Iterator[Span]:
    """Runs of lines that stand further in than most of the text. A paragraph's indented first line is none."""
    if not _INDENTED.search(text):
        return
    lines = line_spans(text)
    before = [
        text[end:start] for end, (start, _) in zip([0, *(end for _, end in lines)], lines, strict=False)
    ]
    indents = [len(re.split("[\r\n]", gap)[-1].expandtabs(4)) for gap in before]
    widths = Counter[int]()
    for (start, end), indent in zip(lines, indents, strict=True):
        widths[indent] += end - start
    margin = max(widths, key=widths.__getitem__, default=0)
    for indent, group in groupby(range(len(lines)), indents.__getitem__):
        numbers = list(group)
        first, last = numbers[0], numbers[-1]
        span = lines[first][0], lines[last][1]
        if indent < margin + _LEAST_INDENT or not first or _BULLET.match(text, span[0]):
            continue
        introduced = text[lines[first - 1][1] - 1] == ":"
        closed = last + 1 == len(lines) or BLANK_LINE.search(before[last + 1])
        # Lines that hang below a first line, as in a list, are neither introduced nor set off.
        is_block = introduced or (BLANK_LINE.search(before[first]) and closed)
        if is_block and count_words(text, [span]) >= _LEAST_BLOCK_WORDS:
            yield span


def _own_words(text: str) -> int:
    """How many words lie outside citations such as (Marsh 2019)."""
    return len(WORD.findall(_BRACKETED_NUMBER.sub(" ", text)))


@dataclass
class _Opener:
    """An opening quotation mark that waits for its closing mark."""

    start: int
    paragraph: int
    begins_block: bool
    first: int
    """Where the quotation began, if it opens anew in each paragraph."""
    maybe_closed: bool = False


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
    paragraphs = paragraph_starts(text) if marks else []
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
