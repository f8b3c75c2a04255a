"""Training examples for the aligner: the candidates in a labelled pair, each with its targets."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retold.alignment.candidates import Candidates, propose
from retold.alignment.indexed_pair import Spans, index_pair
from retold.alignment.lexicon import Lexicon
from retold.alignment.reading import Reading, read
from retold.learning.network import Matrix, Network
from retold.pan.pairs import Pair

# A case whose source is this many times as long as its passage is a summary.
_SUMMARY_RATIO = 3.0
# A case bears on a span's ends if this share of either lies in the other.
_LEAST_OVERLAP = 0.3
_EXCERPT_MARGINS = (0, 0, 20, 60)


@dataclass(frozen=True)
class Example:
    """The candidates in a pair of documents, and the spans of its true cases."""

    candidates: Candidates
    truth: Spans

    def labelled(self) -> tuple[Matrix, Matrix]:
        """Each span's features, and as its target the share of it in cases of its kind: passage or summary.

        Part of a summary is neither a passage nor innocent, so nothing is learnt from it.
        """
        usable = self.candidates.summaries | ~(self._shared() * _is_summary(self.truth)).any(axis=1)
        return self.candidates.evidence[usable], self._targets()[usable]

    def labelled_summary(self, judge: Network) -> tuple[Matrix, Matrix]:
        """The same for the candidate summary, if there is one."""
        return self.candidates.summary_evidence(judge), self._targets()[self.candidates.summaries]

    def true_ends(self) -> Iterator[tuple[Matrix, Matrix]]:
        """For each end of each span that meets a case: its choices, and how near each is to the truth."""
        spans = self.candidates.spans
        belongs = self._shared() > _LEAST_OVERLAP * np.minimum(_sizes(spans)[:, None], _sizes(self.truth))
        belongs &= self._same_kind()
        for number in np.flatnonzero(belongs.any(axis=1)).tolist():
            cases = self.truth[belongs[number]]
            for end in self.candidates.movable_ends(number):
                places, rows = self.candidates.choices(number, end)
                distances = np.abs(places - (cases[:, end].max() if end % 2 else cases[:, end].min()))
                nearness = np.exp(distances.min() - distances, dtype=np.float32)
                yield rows.copy(), nearness / nearness.sum()

    def _targets(self) -> Matrix:
        correct = (self._shared() * self._same_kind()).sum(axis=1)
        return (correct / _sizes(self.candidates.spans)).clip(max=1).astype(np.float32)

    def _same_kind(self) -> NDArray[np.bool_]:
        return self.candidates.summaries[:, None] == _is_summary(self.truth)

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
    whole = Example(propose(index_pair(text, source, lexicon)), truth)
    if not len(whole.candidates.spans):
        return
    yield whole

    span = random.choice(whole.candidates.spans)
    before, after = random.choice(_EXCERPT_MARGINS, 2)
    start, stop = max(split, span[2] - before), min(split + len(text.words), span[3] + after)
    met = truth[(truth[:, 2] < stop) & (start < truth[:, 3])]
    if not _is_summary(met).any():
        start, stop = met[:, 2].min(initial=start), met[:, 3].max(initial=stop)
        excerpt = read(text.text[slice(*text.characters(start - split, stop - split))])
        inside = truth[(truth[:, 2] < stop) & (start < truth[:, 3])]
        yield Example(propose(index_pair(excerpt, source, lexicon)), inside - _in_text(start - split))


def _in_text(words: int) -> Spans:
    return np.array([0, 0, words, words])


def _sizes(spans: Spans) -> NDArray[np.int64]:
    return (spans[:, 1::2] - spans[:, ::2]).sum(axis=1)


def _is_summary(spans: Spans) -> NDArray[np.bool_]:
    return spans[:, 1] - spans[:, 0] > _SUMMARY_RATIO * (spans[:, 3] - spans[:, 2])
