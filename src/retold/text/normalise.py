"""The one place where layout and typography are taken out of a text, with offsets kept.

`fold` makes characters canonical and is all that word matching needs. `normalise` also makes the
gaps between words canonical, for everything that reads punctuation.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

_REPLACED = {
    **dict.fromkeys("‘’‚‛`´ʼ′‹›", "'"),
    **dict.fromkeys("“”„‟«»″", '"'),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("―⸺⸻", "—"),
    **dict.fromkeys("_*", " "),  # plain text's marks for emphasis
}
# Characters that may compose, expand or vanish. Written so, the search skips ASCII text several times faster.
_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")
_QUOTE = re.compile(r"""['"]+""")
_GAP = re.compile(r"[ —-](?:[ —-]+|(?<=—)|(?<= )(?=[,.;:!?)\]])|(?<=[(\[] )|(?<=^ )|(?<= )$)")


@dataclass(frozen=True)
class Normalised:
    """A text, and for each of its characters the range of the given text that it came from."""

    text: str
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where the non-empty `text[start:end]` lies in the text as it was given."""
        return int(self.starts[start]), int(self.ends[end - 1])


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def fold(text: str) -> Normalised:
    """Compose accents, undo ligatures, drop invisible characters, and use one kind of space and quote."""
    positions = np.arange(len(text) + 1)
    codes = code_points(text)
    table = _character_table()
    plain = table.take(codes, mode="clip")
    np.copyto(plain, codes, where=codes >= len(table))
    folded = Normalised(plain.tobytes().decode("utf-32-le", "surrogatepass"), positions[:-1], positions[1:])
    if folded.text.isascii() or _is_canonical(folded.text):
        return folded
    return _edit(
        folded, [edit for run in _NON_ASCII_RUN.finditer(folded.text) for edit in _canonical_edits(run)]
    )


def normalise(text: str) -> Normalised:
    """Fold a text, then give it one style of quotation mark, dash and spacing."""
    return _substitute(_substitute(fold(text), _QUOTE, _quote), _GAP, _gap)


@cache
def _character_table() -> NDArray[np.uint32]:
    """One-for-one replacements, up to the last of Unicode's spaces."""
    table = np.arange(0x3001, dtype=np.uint32)
    table[[code for code in range(len(table)) if chr(code).isspace()]] = ord(" ")
    table[:0x20] = table[0x7F:0xA0] = ord(" ")
    for character, replacement in _REPLACED.items():
        table[ord(character)] = ord(replacement)
    return table


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf"


def _is_canonical(text: str) -> bool:
    codes = code_points(text)
    rare = np.unique(codes[codes > 0x7F]).tolist()
    return not any(_is_invisible(chr(code)) for code in rare) and unicodedata.is_normalized("NFKC", text)


def _canonical_edits(run: re.Match[str]) -> list[tuple[int, int, str]]:
    """Edits that put a run in NFKC, one for each base character with its marks, so offsets stay fine."""
    offset = run.start()
    offset -= run.string[offset - 1 : offset].isalpha()  # the letter that an accent may combine with
    text, edits, start = run.string[offset : run.end()], [], 0
    for end in range(1, len(text) + 1):
        if end < len(text) and _joins_previous(text[end]):
            continue
        cluster = text[start:end]
        if (canonical := _canonical_cluster(cluster)) != cluster:
            edits.append((offset + start, offset + end, canonical))
        start = end
    return edits


@cache
def _joins_previous(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"  # Hangul jamo


def _canonical_cluster(cluster: str) -> str:
    composed = unicodedata.normalize("NFKC", cluster)
    return "".join(_REPLACED.get(each, each) for each in composed if not _is_invisible(each))


def _quote(match: re.Match[str]) -> str:
    """A mark inside a word is an apostrophe. Any other is a quotation mark, single or double."""
    text, (start, end) = match.string, match.span()
    inside_word = text[start - 1 : start].isalnum() and text[end : end + 1].isalnum()
    return "'" if inside_word and match[0] == "'" else '"'


def _gap(match: re.Match[str]) -> str:
    """The standard form of a run of spaces and dashes."""
    text, gap, (start, end) = match.string, match[0], match.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if gap.rstrip() == "-" and before.isalnum() and after.isalnum():
        return "-"  # a compound broken over two lines
    left = "" if before in "([" else " "
    right = "" if after in ",.;:!?)]" else " "
    return f"{left}-{right}" if gap.strip() else left and right


def _substitute(
    source: Normalised, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]
) -> Normalised:
    found = ((match, replace(match)) for match in pattern.finditer(source.text))
    return _edit(source, [(*match.span(), new) for match, new in found if new != match[0]])


def _edit(source: Normalised, edits: list[tuple[int, int, str]]) -> Normalised:
    """Replace ordered, non-empty ranges. Each new character stands for the whole range that it replaces."""
    if not edits:
        return source
    firsts, lasts, replacements = zip(*edits, strict=True)
    kept = [source.text[start:end] for start, end in zip((0, *lasts), (*firsts, None), strict=True)]
    text = "".join(piece for pair in zip(kept, (*replacements, ""), strict=True) for piece in pair)

    first, last = np.array(firsts), np.array(lasts)
    depth = np.zeros(len(source.text) + 1, dtype=np.int8)
    depth[first] += 1
    depth[last] -= 1
    copies = 1 - depth.cumsum()[:-1]
    copies[first] = [len(replacement) for replacement in replacements]
    ends = source.ends.copy()
    ends[first] = source.ends[last - 1]
    return Normalised(text, source.starts.repeat(copies), ends.repeat(copies))
