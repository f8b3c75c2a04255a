"""From documents to the passages that follow a source's meaning: look up, filter, encode, judge, delimit."""

from collections.abc import Iterator, Sequence

import numpy as np

from retold.learning.network import Network
from retold.meaning import evidence, extent, leads
from retold.meaning.chains import Chain
from retold.meaning.library import Library, Reader
from retold.meaning.model import Model
from retold.meaning.passages import Paraphrase, delimited, joined
from retold.meaning.queries import Sought, look_up
from retold.meaning.regions import Query, Region, align
from retold.text.language import language_of

WORTH_ENCODING = 0.04
THRESHOLD, TRANSLATION_THRESHOLD = 0.9, 0.9
FEWEST_TOKENS = 36
"""Of a chain's sentences. A shorter likeness is too often chance."""

_BATCH_CHARACTERS = 4_000_000  # of documents, for which the library is scanned once
_BATCH_DOCUMENTS = 16  # whose regions are encoded together


def search(
    documents: Sequence[Sought], library: Library, reader: Reader, model: Model
) -> Iterator[list[Paraphrase]]:
    """For each document, its passages. One source's do not overlap."""
    batches = np.cumsum([len(each.text) for each in documents]) // _BATCH_CHARACTERS
    for batch in np.unique(batches):
        queries = look_up([documents[each] for each in np.flatnonzero(batches == batch)], library, reader)
        for first in range(0, len(queries), _BATCH_DOCUMENTS):
            regions = [
                [
                    each
                    for query in own
                    for each in promising(query, library, reader, model.filter, WORTH_ENCODING)
                ]
                for own in queries[first : first + _BATCH_DOCUMENTS]
            ]
            align([each for own in regions for each in own], reader)
            for own in regions:
                yield joined([passage for each in own for passage in _believed(each, reader, model)])


def promising(
    query: Query, library: Library, reader: Reader, filter: Network, least: float
) -> Iterator[Region]:
    """The regions around the hits to which the filter gives a probability of at least `least`."""
    rows = leads.describe(query.hits, query.windows)
    chances = filter.probabilities(rows.reshape(-1, leads.FEATURES)).reshape(rows.shape[:2])
    chosen = (chances >= least) & (query.hits.sources[:, : leads.LEADS] >= 0)
    for lead in leads.joined(query.hits, query.windows, chosen):
        theirs = reader.around(library.text(lead.source), lead.source_start, lead.source_end)
        first, stop = theirs.between(lead.source_start, lead.source_end)
        if first < stop:
            columns = max(0, first - 1), min(len(theirs), stop + 1)
            yield Region(query, lead.source, theirs, query.sentences.between(lead.start, lead.end), columns)


def long_chains(region: Region) -> list[Chain]:
    return [each for each in region.chains if region.ours.lengths[each[:, 0]].sum() >= FEWEST_TOKENS]


def is_translation(region: Region, chain: Chain) -> bool:
    ours, theirs = (
        language_of(" ".join(side.texts[number] for number in np.unique(numbers)))
        for side, numbers in zip((region.ours, region.theirs), chain.T, strict=True)
    )
    return bool(ours and theirs and ours != theirs)


def _believed(region: Region, reader: Reader, model: Model) -> Iterator[Paraphrase]:
    for chain in long_chains(region):
        row = evidence.describe(region, chain)[None]
        if is_translation(region, chain):
            score, needed = (
                model.translation_judge.probabilities(row[:, : evidence.ANY_LANGUAGE]),
                TRANSLATION_THRESHOLD,
            )
        else:
            score, needed = model.judge.probabilities(row), THRESHOLD
        if score[0] >= needed:
            cells = extent.candidates(region, chain)
            logits = model.tagger.logits(extent.describe(region, chain, cells, reader))
            yield from delimited(region, cells, logits, float(score[0]))
