"""Aligning a text with a source: the entry points, and the order of the steps."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike

import numpy as np

from retold.alignment.candidates import propose
from retold.alignment.indexed_pair import index_pair
from retold.alignment.model import Model, resolve
from retold.alignment.reading import RECENT_TEXTS, Reading, read_undisguised
from retold.alignment.selection import select
from retold.errors import RetoldError
from retold.pan.cases import Case, Span
from retold.pan.pairs import Outcome, Pair

THRESHOLD = 0.5


@dataclass(frozen=True)
class Passage:
    """`text[start:end]` was taken from `source[source_start:source_end]`."""

    start: int
    end: int
    source_start: int
    source_end: int
    score: float
    """The strength of the evidence, from 0 to 1. It is not a probability of misconduct."""
    summary: bool = False
    """Whether the passage condenses the whole source, which is weaker evidence than shared wording."""
    sentences: tuple[tuple[int, int, int, int], ...] = ()
    """Only for a passage found by meaning: the four offsets of each pair of sentences that match."""
    translated_from: str = ""
    """The English name of the source's language, if a passage found by meaning is in another."""

    @property
    def label(self) -> str:
        """What kind of reuse this is, in words for a reader."""
        if self.sentences:
            return f"translated from {self.translated_from}" if self.translated_from else "paraphrased"
        return "summarised" if self.summary else "shared wording"


def align(
    text: str,
    source: str,
    *,
    threshold: float = THRESHOLD,
    model: Model | str | PathLike[str] | None = None,
    summaries: bool = True,
) -> list[Passage]:
    """The passages of `text` that reuse `source`, in order and without overlap.

    Offsets index both strings as they were given. A higher `threshold` gives fewer and surer passages.
    `model` is a trained model or its file. Without `summaries`, only shared wording is looked for.
    Look-alike letters and invisible characters do not hide a passage.
    """
    check_threshold(threshold)
    readings = read_undisguised(text), read_undisguised(source)
    return align_readings(*readings, resolve(model), threshold, summaries=summaries)


def check_threshold(threshold: float) -> None:
    if not 0 < threshold <= 1:
        raise RetoldError(f"the threshold must be above 0 and at most 1, not {threshold}")


def align_readings(
    text: Reading, source: Reading, model: Model, threshold: float = THRESHOLD, *, summaries: bool = True
) -> list[Passage]:
    """As `align`, for callers that compare one text with many and read it once."""
    if not len(text.words) or not len(source.words):
        return []
    if np.array_equal(text.words.hashes, source.words.hashes):
        return [Passage(0, len(text.text), 0, len(source.text), 1.0)]
    candidates = propose(index_pair(text, source, model.lexicon), summaries).screened(model.screen)
    if not len(candidates.spans) and not len(candidates.runs):
        return []
    candidates = candidates.with_refined_ends(*model.boundary_networks)
    split, passages = len(source.words), []
    for piece in select(candidates, candidates.scores(model.judge, model.summary_judge), threshold):
        in_text = text.characters(piece.ends[2] - split, piece.ends[3] - split)
        passages.append(Passage(*in_text, *source.characters(*piece.ends[:2]), piece.score, piece.summary))
    return passages


def as_cases(passages: Iterable[Passage], name: str, source_name: str) -> list[Case]:
    """Passages as PAN's detections, between the documents with these file names."""
    return [
        Case(Span(name, each.start, each.end), Span(source_name, each.source_start, each.source_end))
        for each in passages
    ]


def align_pairs(pairs: Iterable[Pair], model: Model) -> list[Outcome]:
    """Each pair's detections beside its true cases, which the aligner does not see."""
    reading_of, outcomes = lru_cache(RECENT_TEXTS)(read_undisguised), []
    for pair in pairs:
        passages = align_readings(reading_of(pair.text), reading_of(pair.source), model)
        outcomes.append(Outcome(pair.cases, as_cases(passages, pair.name, pair.source_name), pair.group))
    return outcomes
