"""Training the search on what it retrieves in labelled batches: first the tagger, then the judge of its proposals."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.alignment.lexicon import Lexicon
from retold.alignment.reading import read, read_undisguised
from retold.errors import RetoldError
from retold.learning.network import Matrix, Network, Schedule, blend, fit_judge
from retold.search.candidates import Candidate, held
from retold.search.common import find_common
from retold.search.comparison import compare
from retold.search.copies import find_copies
from retold.search.evidence import describe
from retold.search.library import Library
from retold.search.lookup import Sought, look_up
from retold.search.model import Model
from retold.search.query import Query
from retold.search.rewording import Rewordings
from retold.search.search import MIN_WORDS, proposals
from retold.search.store import index_readings
from retold.search.windows import tagger_rows, windows
from retold.studies.checking.labelled import UNKNOWN, Batch, Labelled

_TAGGER, _JUDGE = Schedule(units=32, epochs=12, decay=0.05), Schedule(units=48, epochs=150, decay=0.05)
_JUDGES = 3
_WORDS_PER_WINDOW = {False: 12, True: 32}  # by whether it holds reuse
# Honest writers who share so long a run took it from their prompt, which only a large class can show.
_SENTENCE_WORDS, _LARGE_CLASS = 12, 20


class _Case(NamedTuple):
    """A document that has been looked up, with the truth about it."""

    query: Query
    document: Labelled
    sources: Sequence[Labelled]

    def labels(self, source: int, start: int, end: int) -> NDArray[np.float32]:
        """For each word: 1 if it comes from these characters of the source, 0 if not, and NaN if that is unknown."""
        starts, there = self.query.reading.words.starts, self.sources[source].pieces
        labels = np.zeros(len(starts), np.float32)
        for piece in self.document.pieces:
            same = [each for each in there if each.origin == piece.origin]
            words = slice(*starts.searchsorted([piece.start, piece.end]))
            if any(each.start < end and start < each.end for each in same):
                labels[words] = 1
            elif same or piece.origin == UNKNOWN:
                labels[words] = np.nan
        return labels


def train(batches: Sequence[Batch], lexicon: Lexicon, seed: int, provenance: Mapping[str, Any]) -> Model:
    """Each batch is looked up twice, since the judge learns from what the tagger proposes."""
    random = np.random.default_rng(seed)
    words = [part for case in _cases(batches, lexicon) for part in _tagger_examples(case, random)]
    tagger = fit_judge(*_stacked(words), _TAGGER, random)
    passages = _stacked([part for case in _cases(batches, lexicon) for part in _judge_examples(case, tagger)])
    judge = blend([fit_judge(*passages, _JUDGE, random) for _ in range(_JUDGES)], [1 / _JUDGES] * _JUDGES)
    counts = {"batches": len(batches), "windows": len(words), "candidates": len(passages[0]), "seed": seed}
    return Model(lexicon, tagger, judge, {**provenance, **counts})


def _cases(batches: Sequence[Batch], lexicon: Lexicon) -> Iterator[_Case]:
    for batch in batches:
        readings = [read(each.text) for each in batch.documents]
        left_out = [np.zeros(len(each.words), bool) for each in readings]
        for holders in [] if batch.sources else find_common([each.words for each in readings]):
            for place, start, end in holders:
                left_out[place][slice(*readings[place].word_range(start, end))] = True
        sources = batch.sources or batch.documents
        indexed = {str(place): read_undisguised(each.text) for place, each in enumerate(sources)}
        library = Library(index_readings(indexed))
        sought = (
            Sought(each, [] if batch.sources else [place], left_out[place])
            for place, each in enumerate(readings)
        )
        queries = chain.from_iterable(look_up(sought, library, lexicon, MIN_WORDS))
        for document, query in zip(batch.documents, queries, strict=True):
            if len(query.reading.words):
                yield _Case(query, document, sources)


def _tagger_examples(case: _Case, random: np.random.Generator) -> Iterator[tuple[Matrix, Matrix]]:
    """A sample of each window's words. Windows that copies account for are wanted too, for their edges."""
    copies = [each for each in find_copies([case.query])[0] if each.words >= _SENTENCE_WORDS]
    for number, window in enumerate(windows(case.query, [])):
        lead, (_, first, stop, excerpt, _) = window.lead, window.sides
        labels = case.labels(lead.source, *excerpt.characters(excerpt.first, excerpt.stop))
        copied = held((each for each in copies if each.source == lead.source), 0, len(labels))
        labels[copied & (labels == 0)] = np.nan
        labels = labels[first:stop]
        known = np.flatnonzero(~np.isnan(labels))
        if len(known) and (number < 3 or len(case.document.text) > 20_000 or random.random() < 0.3):
            chosen = random.choice(known, _WORDS_PER_WINDOW[bool(labels[known].any())])
            yield tagger_rows([window], compare([window.sides]))[0][chosen], labels[chosen]


def _judge_examples(case: _Case, tagger: Network) -> Iterator[tuple[Matrix, Matrix]]:
    copies = find_copies([case.query])[0]
    accepted = [each for each in copies if each.words >= _SENTENCE_WORDS or _label(case, each)]
    proposed = copies + proposals(Rewordings(tagger), [case.query], [accepted])[0]
    for each in {
        (each.first, each.stop): each for each in proposed
    }.values():  # duplicates teach nothing more
        if not each.is_certain and (label := _label(case, each)) is not None:
            yield next(describe([(case.query, each)])).row[None], np.array([label], np.float32)


def _label(case: _Case, candidate: Candidate) -> float | None:
    """None if the truth is unknown, or if the candidate is partly right."""
    labels = case.labels(candidate.source, candidate.source_start, candidate.source_end)
    share = float(labels[candidate.first : candidate.stop].mean())
    if share == 0 and candidate.is_copy and candidate.words * candidate.confidence >= _SENTENCE_WORDS:
        return 0.0 if len(case.sources) >= _LARGE_CLASS and len(case.document.text) < 20_000 else None
    return 1.0 if share > 0.5 else 0.0 if share < 0.1 else None


def _stacked(parts: list[tuple[Matrix, Matrix]]) -> tuple[Matrix, Matrix]:
    if not parts:
        raise RetoldError("nothing to train the search on: no document shares words with a source")
    rows, labels = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(labels)
