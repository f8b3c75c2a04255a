"""From a lead to its passages."""

from dataclasses import replace
from functools import cache

import numpy as np

from retold.alignment.aligner import Passage, align
from retold.alignment.model import Model, shipped_model
from retold.search.retrieval import Lead
from retold.search.scrambled import scrambled
from retold.search.trimming import trimmed
from retold.search.wording import telling_words, wording
from retold.text.disguise import undisguise

MARGIN = 1500
"""Characters on each side of a lead that the aligner sees at first."""

_NEAR = 100  # a passage that ends so close to the margin's end may go on beyond it
_LONGEST_SCRAMBLED = 8000


def follow(lead: Lead, text: str, source: str, needed: float) -> list[Passage]:
    """Aligns the text around a lead, and more of it for as long as a passage runs up to its edge.

    A reworded passage must have the `needed` evidence: its shared telling words, times their share squared.
    """
    margin = MARGIN
    while True:
        start, source_start = max(0, lead.start - margin), max(0, lead.source_start - margin)
        ours, theirs = (
            text[start : lead.end + margin],
            undisguise(source[source_start : lead.source_end + margin]),
        )
        here = lead.start - start, lead.end - start
        found = _passages(
            ours, theirs, here, (lead.source_start - source_start, lead.source_end - source_start)
        )
        if not any(
            _is_cut(each.start, each.end, start, len(ours), len(text))
            or _is_cut(each.source_start, each.source_end, source_start, len(theirs), len(source))
            for each in found
        ):
            return [
                Passage(
                    start + p.start,
                    start + p.end,
                    source_start + p.source_start,
                    source_start + p.source_end,
                    p.score,
                )
                for p in (trimmed(each, ours, theirs) for each in found)
                if needed <= 0 or _evidence(*_sides(p, ours, theirs)) >= needed
            ]
        margin *= 4


def overlap(one: Passage, other: Passage | Lead) -> int:
    """In the text. It is negative if they lie apart."""
    return min(one.end, other.end) - max(one.start, other.start)


def _passages(text: str, source: str, here: tuple[int, int], there: tuple[int, int]) -> list[Passage]:
    found = align(text, source, model=_without_summaries())
    if any(
        p.end - p.start > _LONGEST_SCRAMBLED or wording(*_sides(p, text, source)) == "verbatim" for p in found
    ):
        return found
    whole = scrambled(text, source, here, there)
    pieces = [each for each in found if whole and overlap(each, whole) > 0]
    if not whole or sum(each.end - each.start for each in pieces) >= 0.8 * (whole.end - whole.start):
        return found
    return [whole, *(each for each in found if each not in pieces)]


@cache
def _without_summaries() -> Model:
    """A summary rests on a shared topic more than on shared wording, so its judge is made to refuse all."""
    model = shipped_model()
    never = np.append(np.zeros_like(model.summary_judge.output[1:]), np.float32(-30))
    return replace(model, summary_judge=model.summary_judge._replace(output=never))


def _sides(passage: Passage, text: str, source: str) -> tuple[str, str]:
    return text[passage.start : passage.end], source[passage.source_start : passage.source_end]


def _evidence(passage: str, source: str) -> float:
    count, share = telling_words(passage, source)
    return np.inf if wording(passage, source) == "verbatim" else count * share**2


def _is_cut(start: int, end: int, offset: int, size: int, length: int) -> bool:
    """Of a span in an excerpt of `size` characters, which begins at `offset` in a text of `length`."""
    return (offset > 0 and start < _NEAR) or (offset + size < length and end > size - _NEAR)
