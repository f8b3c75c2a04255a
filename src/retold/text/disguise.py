"""Look-alike letters and invisible characters, which hide a copy from matching but not from the eye."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from retold.files.extraction.english import english
from retold.text.normalise import code_points
from retold.text.spans import Span, merge_spans


def _pairs(listing: str) -> dict[str, str]:
    return {pair[0]: pair[1] for pair in listing.split()}


# Unicode's confusables would not do: they take I for l, and do not tell identical from similar letters.
_RUSSIAN = _pairs("аa сc еe оo рp хx уy АA ВB СC ЕE НH КK МM ОO РP ТT ХX")
_IDENTICAL = _RUSSIAN | _pairs(
    "іi јj ѕs һh ԁd ԛq ԝw ӏl ІI ЈJ ЅS ӀI ҮY ԚQ ԜW"  # other Cyrillic
    " οo ϲc ϳj ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX ϹC օo սu ոn հh"  # Greek and Armenian
)
_SIMILAR = _pairs("кk тt мm нh вb пn гr ьb иu УY үy ѵv ѡw ёë їï")
_SYMBOLS = _pairs("αa γy εe ηn ιi κk νv ρp σo τt υu χx ωw ɑa ɡg")
"""Similar letters that science and phonetics rightly write among Latin ones."""
_TO_LATIN = _IDENTICAL | _SIMILAR | _SYMBOLS
_TO_CYRILLIC = {latin: letter for letter, latin in _RUSSIAN.items()} | _pairs("kк YУ ëё iі IІ ïї")

# A word's scripts are the union of its letters' bits. The next bits say what a letter cannot pass for.
_LATIN, _CYRILLIC, _OTHER, _NOT_LATIN, _NOT_CYRILLIC, _NOT_IDENTICAL, _JOINS = (1 << bit for bit in range(7))
_SCRIPTS = _LATIN | _CYRILLIC | _OTHER
_CONTEXT_WORDS = 4
_LEAST_CLEAR_CASES = 2

_BLANKS = "\u2800\u3164\uffa0"
_ZERO_WIDTH = "\u200b\u200c\u200d\u2060\ufeff"
_INVISIBLE = (
    f"{_ZERO_WIDTH}\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200a\u200e\u200f\u202a-\u202e"
    "\u2061-\u206f\ufe00-\ufe0f\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e01ef"
)
_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏͰ-ϿЀ-ԯ]"
_INVISIBLE_OR_BLANK = re.compile(f"[{_INVISIBLE}{_BLANKS}]")
_GAP = re.compile(f"[{_INVISIBLE}]+")
_RUN_WITH_GAP = re.compile(f"(?<![^ \\t\\r\\n])[^ \\t\\r\\n{_INVISIBLE}]*+[{_INVISIBLE}][^ \\t\\r\\n]*+")
# One at a word's edge hides nothing, and editors such as Google Docs leave them there.
_WORD_WITH_INVISIBLE = re.compile(f"(?<!{_LETTER}){_LETTER}++(?:[{_INVISIBLE}]++{_LETTER}++)+")
_EDGE = re.compile(f"(?<={_LETTER})[{_INVISIBLE}]++|(?<![{_INVISIBLE}])[{_INVISIBLE}]++(?={_LETTER})")
_BLANK = re.compile(f"(?<=[!-ԯ])[{_BLANKS}]++|(?<![{_BLANKS}])[{_BLANKS}]++(?={_LETTER})")
_NO_LIGATURE = re.compile("f\u200c(?=[filt])")  # as careful German typesetting has it
_SYMBOL_INSIDE = re.compile(f"[A-Za-z][{''.join(_SYMBOLS)}]+[a-z]")
_LONG_AND_SAYABLE = re.compile("(?!.*[^aeiouy]{4}).{8,}")
_LONGEST_WORD = 24

_Edit = tuple[int, int, str]


def undisguise(text: str) -> str:
    """The text with look-alike letters put back in their word's script. Its length and offsets are unchanged.

    Invisible characters become ones that `fold` drops, or spaces where they stand for spaces.
    """
    return _restore(text)[0]


def disguises(text: str) -> list[Span]:
    """The ordered spans of words with look-alike letters or invisible characters.

    One word that is wholly of another script, and has no other disguise beside it, is a quoted word and not listed.
    """
    edits = _restore(text)[1]
    if len({text[start:end].lower() for start, end, _ in edits}) == 1:
        start, end, new = edits[0]
        if new.isalpha() and set(new).isdisjoint(text[start:end]):
            return []
    return merge_spans((start, end) for start, end, _ in edits)


def _restore(text: str) -> tuple[str, list[_Edit]]:
    """The text without disguises, and the edit that was made to each disguised word."""
    if text.isascii():
        return text, []
    codes = code_points(text)
    rare = "".join(map(chr, np.flatnonzero(np.bincount(codes[codes > 0x24F])).tolist()))
    edits = []
    if _INVISIBLE_OR_BLANK.search(rare):
        edits = sorted(_invisible_edits(text))
        text = _apply(_EDGE.sub(_droppable, text), edits)
        text = _BLANK.sub(lambda blank: " " * len(blank[0]), text)
        edits += _blank_edits(codes, text)
    if not _TO_LATIN.keys().isdisjoint(rare):
        respelled = _look_alike_edits(text)
        text, edits = _apply(text, respelled), edits + respelled
    return text, edits


def _apply(text: str, edits: list[_Edit]) -> str:
    pieces, done = [], 0
    for start, end, new in edits:
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def _droppable(gap: re.Match[str]) -> str:
    """Turn invisible marks and fillers, which would count as letters, into a character that `fold` drops."""
    return "".join(each if unicodedata.category(each) in ("Cf", "Zs") else "\u2060" for each in gap[0])


def _invisible_edits(text: str) -> Iterator[_Edit]:
    """Edits for words that have invisible characters inside them, or in place of the spaces between them."""
    for run in _RUN_WITH_GAP.finditer(text):
        if _lacks_spaces(run[0]):
            yield *run.span(), _INVISIBLE_OR_BLANK.sub(" ", run[0])
            continue
        for word in _WORD_WITH_INVISIBLE.finditer(text, *run.span()):
            if _GAP.search(_NO_LIGATURE.sub("", word[0])):
                yield *word.span(), _INVISIBLE_OR_BLANK.sub("\u2060", word[0])


def _lacks_spaces(run: str) -> bool:
    """Whether a run is several words parted by invisible characters. Links and Thai are so by nature."""
    letters, pieces = len(re.findall(_LETTER, run)), len([piece for piece in _GAP.split(run) if piece])
    return letters > _LONGEST_WORD and pieces > 2 and letters >= 3 * pieces and "://" not in run


def _blank_edits(codes: NDArray[np.uint32], restored: str) -> list[_Edit]:
    """An edit for each blank character, such as Braille's, that stood for a space, with the word before it."""
    edits = []
    blanks = np.isin(codes, code_points(_BLANKS)) & (code_points(restored) == ord(" "))
    for blank in np.flatnonzero(blanks).tolist():
        word = restored[max(0, blank - _LONGEST_WORD) : blank].rpartition(" ")[2].rpartition("\n")[2]
        edits.append((blank - len(word), blank + 1, f"{word} "))
    return edits


@cache
def _letter_table() -> NDArray[np.uint8]:
    table = np.zeros(0x2071, dtype=np.uint8)
    for code in range(len(table)):
        letter, category = chr(code), unicodedata.category(chr(code))
        if category == "Cf" or 0x300 <= code < 0x370:
            table[code] = _JOINS
        elif category[0] == "L" and code < 0x590:
            name = unicodedata.name(letter).partition(" ")[0]
            script = (
                _OTHER if letter in _SYMBOLS else {"LATIN": _LATIN, "CYRILLIC": _CYRILLIC}.get(name, _OTHER)
            )
            table[code] = (
                script
                | _NOT_LATIN * (script != _LATIN and letter not in _TO_LATIN)
                | _NOT_CYRILLIC * (script != _CYRILLIC and letter not in _TO_CYRILLIC)
                | _NOT_IDENTICAL * (script != _LATIN and letter not in _IDENTICAL)
            )
    return table


def _suspects(text: str) -> Iterator[tuple[int, int, int, bool]]:
    """Words that could be of another script: the span, that script, and whether the word mixes scripts."""
    letters = _letter_table().take(code_points(text), mode="clip")
    edges = np.flatnonzero(np.diff(letters != 0, prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    bits = np.bitwise_or.reduceat(letters, starts)
    scripts = bits & _SCRIPTS
    mixed = (scripts & (scripts - 1)) != 0
    may_be_latin, may_be_cyrillic = bits & _NOT_LATIN == 0, bits & _NOT_CYRILLIC == 0

    # Words that leave no doubt of their script give the context for those that do.
    is_latin = may_be_latin & ~may_be_cyrillic & (scripts & _LATIN != 0)
    is_cyrillic = may_be_cyrillic & np.where(mixed, ~may_be_latin, bits & _NOT_IDENTICAL != 0)
    is_greek = (scripts == _OTHER) & (bits & _NOT_IDENTICAL != 0) & (ends - starts > 2)
    sure = is_latin | is_cyrillic | is_greek
    in_latin, in_cyrillic = _surrounded(is_latin, sure), _surrounded(is_cyrillic, sure)

    to_latin = may_be_latin & (scripts != _LATIN) & (in_latin | is_latin)
    to_cyrillic = may_be_cyrillic & (scripts != _CYRILLIC) & (in_cyrillic | (is_cyrillic & mixed))
    to_latin |= mixed & may_be_latin & ~to_cyrillic & (bits & _NOT_IDENTICAL == 0)
    chosen = np.flatnonzero((to_latin | to_cyrillic) & (scripts != 0))
    targets = np.where(to_latin, _LATIN, _CYRILLIC)
    return zip(*(column[chosen].tolist() for column in (starts, ends, targets, mixed)), strict=True)


def _surrounded(of_script: NDArray[np.bool_], sure: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each word, whether its neighbours are of a script. Only words whose script is `sure` are counted."""
    before: NDArray[np.int64] = np.cumsum(sure) - sure
    totals = np.concatenate([[0], np.cumsum(of_script[sure])])
    result = np.full(len(sure), of_script.any())
    for reach in 1, _CONTEXT_WORDS:
        first, last = np.maximum(before - reach, 0), np.minimum(before + sure + reach, len(totals) - 1)
        result &= 4 * (totals[last] - totals[first]) >= 3 * (last - first)
    return result


def _look_alike_edits(text: str) -> list[_Edit]:
    """Edits that undo look-alike letters. A doubtful word needs clear cases in the text with the same letters."""
    edits, doubtful, clear_cases = [], [], Counter[str]()
    for start, end, script, mixed in _suspects(text):
        word, table = text[start:end], _TO_LATIN if script == _LATIN else _TO_CYRILLIC
        foreign = table.keys() & word
        edit = start, end, "".join([table.get(letter, letter) for letter in word])
        if _is_clear_disguise(word, foreign, mixed):
            edits.append(edit)
            clear_cases.update(foreign)
        else:
            doubtful.append((edit, foreign))
    proven = {letter for letter, count in clear_cases.items() if count >= _LEAST_CLEAR_CASES}
    return sorted(edits + [edit for edit, foreign in doubtful if foreign <= proven])


def _is_clear_disguise(word: str, foreign: set[str], mixed: bool) -> bool:
    """Whether a word cannot be innocent, as TNFα, hν or СССР in English, or XX and x in Russian, can be."""
    if not mixed:
        return foreign <= _IDENTICAL.keys() and not (len(word) > 1 and word.isupper())
    if foreign <= _SYMBOLS.keys():
        # Letters with their subscripts, such as Zlmαil, spell no word.
        spelled = "".join([_SYMBOLS.get(letter, letter) for letter in word]).lower()
        is_word = spelled in english() or bool(_LONG_AND_SAYABLE.fullmatch(spelled))
        return len(word) > 3 and bool(_SYMBOL_INSIDE.search(word)) and is_word
    return True
