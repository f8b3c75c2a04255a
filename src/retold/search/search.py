"""From a document to the passages that it shares with indexed sources: propose, judge, join."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from retold.alignment.aligner import Passage
from retold.search.candidates import Candidate, Matcher, remainders
from retold.search.copies import find_copies
from retold.search.evidence import describe
from retold.search.joining import in_blocks, joined
from retold.search.library import Library
from retold.search.lookup import Sought, look_up
from retold.search.model import Model
from retold.search.query import Query
from retold.search.rewording import Rewordings

MIN_WORDS = 8

# A passage that stands alone on reworded text is the likeliest to accuse an honest writer, so it must be surest.
_THRESHOLD, _REWORDING_THRESHOLD = 0.5, 0.85
_CLAUSE_WORDS = 25
# Text that several sources hold has as many chances of a false match, which would tie its writer to all of them.
_SEVERAL, _SEVERAL_THRESHOLD = 3, 0.98


class Found(NamedTuple):
    source: str
    """Its path."""
    passage: Passage
    source_text: str
    gaps: tuple[tuple[int, int], ...] = ()
    """Spans of the document, inside the passage, that have no counterpart in the source."""
    sentences: tuple[tuple[int, int, int, int], ...] = ()
    """Only of a passage found by meaning: start, end, source start and source end of each pair of sentences."""


def matchers(model: Model) -> Sequence[Matcher]:
    """Surest first."""
    return find_copies, Rewordings(model.tagger)


def search(
    documents: Iterable[Sought], library: Library, model: Model, min_words: int = MIN_WORDS
) -> list[list[Found]]:
    """Each document's passages, in order. One source's passages do not overlap."""
    passages: list[list[Found]] = []
    for queries in look_up(documents, library, model.lexicon, min_words):
        accepted: list[list[Candidate]] = [[] for _ in queries]
        for matcher in matchers(model):
            for kept, believed in zip(
                accepted, judged(queries, proposals(matcher, queries, accepted), model), strict=True
            ):
                kept += believed
        passages += map(_passages, queries, accepted)
    return passages


def proposals(
    matcher: Matcher, queries: Sequence[Query], accepted: Sequence[list[Candidate]]
) -> list[list[Candidate]]:
    """A matcher's proposals for each document, without what is already accepted from their source."""
    return list(map(_new_parts, matcher(queries, accepted), accepted))


def _new_parts(proposed: list[Candidate], accepted: list[Candidate]) -> list[Candidate]:
    by_source = defaultdict(list)
    for each in accepted:
        by_source[each.source].append(each)
    return [part for each in proposed for part in remainders(each, by_source[each.source])]


def judged(
    queries: Sequence[Query], proposed: Sequence[list[Candidate]], model: Model
) -> Iterator[list[Candidate]]:
    """For each document, the candidates that the judge believes, with its confidence."""
    evidence = describe(
        [
            (query, each)
            for query, own in zip(queries, proposed, strict=True)
            for each in own
            if not each.is_certain
        ]
    )
    for candidates in proposed:
        believed = []
        for each in candidates:
            if each.is_certain:
                believed.append(each._replace(confidence=1.0))
                continue
            # One at a time, or the last digits would depend on what else is in the batch.
            row, holders = next(evidence)
            if (score := float(model.judge.probabilities(row[None])[0])) >= _needed(each, holders):
                believed.append(each._replace(confidence=score))
        yield believed


def _needed(each: Candidate, holders: int) -> float:
    if each.is_copy or (len(each.beside) > 1 and each.words <= _CLAUSE_WORDS):
        return _THRESHOLD
    return _REWORDING_THRESHOLD if holders < _SEVERAL else _SEVERAL_THRESHOLD


def _passages(query: Query, accepted: list[Candidate]) -> list[Found]:
    starts = query.reading.words.starts
    whole = (each for each in in_blocks(joined(accepted, starts), starts) if each.words >= query.min_words)
    return sorted((_found(query, each) for each in whole), key=lambda each: (each.passage.start, each.source))


def _found(query: Query, each: Candidate) -> Found:
    characters, library = query.reading.characters, query.library
    passage = Passage(*characters(each.first, each.stop), each.source_start, each.source_end, each.confidence)
    taken = library.text(each.source)[each.source_start : each.source_end]
    return Found(library.name(each.source), passage, taken, tuple(characters(*gap) for gap in each.gaps))
