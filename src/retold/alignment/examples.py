"""Labelled pairs as examples to learn from: candidates, with the truth about each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retold.alignment.candidates import Candidates, propose
from retold.alignment.joint import Spans, join
from retold.alignment.lexicon import Lexicon
from retold.alignment.reading import Reading, read
from retold.learning.network import Matrix, Network
from retold.pan.pairs import Pair

# A case whose source is this many times as long as its passage is a summary.
_CONDENSED = 3.0
# A case bears on a span's ends if this share of either lies in the other.
_BELONGS = 0.3
_EXCERPT_MARGINS = (0, 0, 20, 60)


@dataclass(frozen=True)
class Example:
    candidates: Candidates
    truth: Spans

    def graded(self) -> tuple[Matrix, Matrix]:
        """The evidence for each span, and the share of it that is true reuse of its own sort.

        Part of a summary is neither a passage nor innocent, so nothing is learnt from it.
        """
        telling = self.candidates.summaries | ~(self._shared() * _is_condensed(self.truth)).any(axis=1)
        return self.candidates.evidence[telling], self._grades()[telling]

    def graded_summary(self, judge: Network) -> tuple[Matrix, Matrix]:
        return self.candidates.summary_evidence(judge), self._grades()[self.candidates.summaries]

    def true_ends(self) -> Iterator[tuple[Matrix, Matrix]]:
        """For each end of each span that meets a case: its choices, and how near each is to the truth."""
        spans = self.candidates.spans
        belongs = self._shared() > _BELONGS * np.minimum(_sizes(spans)[:, None], _sizes(self.truth))
        belongs &= self._same_sort()
        for number in np.flatnonzero(belongs.any(axis=1)).tolist():
            cases = self.truth[belongs[number]]
            for end in self.candidates.movable_ends(number):
                places, rows = self.candidates.choices(number, end)
                distances = np.abs(places - (cases[:, end].max() if end % 2 else cases[:, end].min()))
                nearness = np.exp(distances.min() - distances, dtype=np.float32)
                yield rows.copy(), nearness / nearness.sum()

    def _grades(self) -> Matrix:
        correct = (self._shared() * self._same_sort()).sum(axis=1)
        return (correct / _sizes(self.candidates.spans)).clip(max=1).astype(np.float32)

    def _same_sort(self) -> NDArray[np.bool_]:
        return self.candidates.summaries[:, None] == _is_condensed(self.truth)

    def _shared(self) -> NDArray[np.int64]:
        """By span and case: the words in both, on both sides together, if they meet on both."""
        spans, truth = self.candidates.spans[:, None], self.truth
        sides = np.minimum(spans[..., 1::2], truth[:, 1::2]) - np.maximum(spans[..., ::2], truth[:, ::2])
        return sides.sum(axis=-1) * (sides > 0).all(axis=-1)


def examples_of(
    pair: Pair, text: Reading, source: Reading, lexicon: Lexicon, random: np.random.Generator
) -> Iterator[Example]:
    """The pair, and then an excerpt of its text around one candidate.

    Excerpts teach what corpora of long documents do not: that a short text may be reused from end to end,
    or be on the source's topic from end to end and innocent.
    """
    split = len(source.words)
    ranges = [
        source.word_range(case.source.start, case.source.end)
        + text.word_range(case.passage.start, case.passage.end)
        for case in pair.cases
        if case.source
    ]
    truth = np.array(ranges, dtype=np.int64).reshape(-1, 4) + _in_text(split)
    whole = Example(propose(join(text, source, lexicon)), truth)
    if not len(whole.candidates.spans):
        return
    yield whole

    span = random.choice(whole.candidates.spans)
    before, after = random.choice(_EXCERPT_MARGINS, 2)
    start, stop = max(split, span[2] - before), min(split + len(text.words), span[3] + after)
    met = truth[(truth[:, 2] < stop) & (start < truth[:, 3])]
    if not _is_condensed(met).any():
        start, stop = met[:, 2].min(initial=start), met[:, 3].max(initial=stop)
        excerpt = read(text.text[slice(*text.characters(start - split, stop - split))])
        inside = truth[(truth[:, 2] < stop) & (start < truth[:, 3])]
        yield Example(propose(join(excerpt, source, lexicon)), inside - _in_text(start - split))


def _in_text(words: int) -> Spans:
    return np.array([0, 0, words, words])


def _sizes(spans: Spans) -> NDArray[np.int64]:
    return (spans[:, 1::2] - spans[:, ::2]).sum(axis=1)


def _is_condensed(spans: Spans) -> NDArray[np.bool_]:
    return spans[:, 1] - spans[:, 0] > _CONDENSED * (spans[:, 3] - spans[:, 2])
