"""From documents to the passages that follow a source's meaning: look up, filter, screen, encode, judge, delimit."""

from collections.abc import Iterator, Sequence

import numpy as np

from retold.learning.network import Matrix, Network
from retold.meaning import evidence, extent, leads
from retold.meaning.chains import Chain
from retold.meaning.edges import counterparts
from retold.meaning.encoding.sentences import learn_tokens
from retold.meaning.library import Library, Reader
from retold.meaning.model import Model
from retold.meaning.passages import Paraphrase, joined
from retold.meaning.queries import Sought, look_up
from retold.meaning.regions import Query, Region, align
from retold.text.language import language_of

WORTH_ENCODING = 0.04
THRESHOLD, TRANSLATION_THRESHOLD = 0.85, 0.85

_WORTH_A_LOOK, _BEST_LEADS = 0.04, 8
# In windows. Beyond it every hit is unlikely, as each has more rivals, so less is asked of one.
_LARGE_LIBRARY = 10_000
# Leads that are followed, and windows for each one more. Unrelated text has several in a language with few sources.
_MOST_LEADS, _WINDOWS_PER_LEAD = 24, 4
_LIKELY = 0.8  # such a lead is always followed
_BEST_FOREIGN, _SHORT_SOURCE = 2, 30  # regions, and sentences
# A shorter likeness is too often chance. In one language, two stock facts in their usual order would be enough.
_FEWEST_TOKENS, _FEWEST_SENTENCES = 36, 3
_MOST_GROWTH = 4  # a text so much longer than its counterpart only keeps to that one's subject
_BATCH_CHARACTERS = 4_000_000  # of documents, for which the library is scanned once
_BATCH_DOCUMENTS = 16  # whose regions are encoded together


def search(
    documents: Sequence[Sought], library: Library, reader: Reader, model: Model
) -> Iterator[list[Paraphrase]]:
    """For each document, its passages. One source's do not overlap."""
    batches = np.cumsum([len(each.text) for each in documents]) // _BATCH_CHARACTERS
    for batch in np.unique(batches):
        queries = look_up(
            [documents[each] for each in np.flatnonzero(batches == batch).tolist()], library, reader
        )
        for first in range(0, len(queries), _BATCH_DOCUMENTS):
            regions = [
                [each for query in own for each in _screened(query, library, reader, model)]
                for own in queries[first : first + _BATCH_DOCUMENTS]
            ]
            align([each for own in regions for each in own], reader)
            for own in regions:
                yield joined([passage for each in own for passage in _believed(each, reader, model)])


def _screened(query: Query, library: Library, reader: Reader, model: Model) -> Iterator[Region]:
    """Static vectors serve some languages poorly, so a document's best few regions in another one pass in any case."""
    found = [
        (model.screen.probabilities(row)[0], each)
        for each, row in sketches(query, library, reader, model.filter)
    ]
    foreign = 0
    for chance, region in sorted(found, key=lambda each: -each[0]):
        foreign += region.is_foreign
        if chance >= WORTH_ENCODING or (region.is_foreign and foreign <= _BEST_FOREIGN):
            yield region


def sketches(
    query: Query, library: Library, reader: Reader, filter_: Network
) -> Iterator[tuple[Region, Matrix]]:
    """The regions around the hits that pass the filter, each with the evidence for its best chain without the encoder.

    A document's few best hits pass in any case. Of doubtful ones, only the best are followed.
    """
    rows = leads.describe(query.hits, query.windows, query.foreign)
    chances = filter_.probabilities(rows.reshape(-1, leads.FEATURES)).reshape(rows.shape[:2])
    exists = query.hits.sources[:, : leads.LEADS] >= 0
    enough = _WORTH_A_LOOK * _LARGE_LIBRARY / max(_LARGE_LIBRARY, query.hits.searched)
    least = np.sort(chances[exists])[-_BEST_LEADS:].min(initial=enough)
    found = leads.joined(query.hits, query.windows, exists & (chances >= least), chances)
    likely = sum(each.chance >= _LIKELY for each in found)
    most = max(likely, _MOST_LEADS + len(query.windows) // _WINDOWS_PER_LEAD)
    regions = []
    for lead in found[:most]:
        theirs = reader.around(library.text(lead.source), lead.source_start, lead.source_end)
        first, stop = query.sentences.between(lead.start, lead.end)
        low, high = theirs.between(lead.source_start, lead.source_end)
        if low < high:
            rows_, columns = (
                (max(0, first - 1), min(len(query.sentences), stop + 1)),
                (max(0, low - 1), min(len(theirs), high + 1)),
            )
            regions.append(Region(query, lead.source, theirs, rows_, columns))
    learn_tokens([each.source_sentences.part(*each.columns) for each in regions])
    for region in regions:
        region.align(None)
        if region.chains:
            row, count = evidence.describe(region, region.chains[0])[None], len(region.source_sentences)
            if region.is_foreign and count <= _SHORT_SOURCE:  # the hit may be at the wrong place in it
                region.columns = 0, count
            yield region, row


def judged_chains(region: Region) -> Iterator[tuple[Chain, bool]]:
    """Those that are long enough to judge, and whether each is between two languages."""
    for chain in region.chains:
        tokens, in_source = region.ours.lengths[chain[:, 0]], region.theirs.lengths[np.unique(chain[:, 1])]
        if _FEWEST_TOKENS <= tokens.sum() <= _MOST_GROWTH * in_source.sum():
            ours, theirs = (
                language_of(" ".join(side.texts[number] for number in np.unique(numbers)))
                for side, numbers in zip((region.ours, region.theirs), chain.T, strict=True)
            )
            is_translation = bool(ours and theirs and ours != theirs)
            if is_translation or len(chain) >= _FEWEST_SENTENCES:
                yield chain, is_translation


def _believed(region: Region, reader: Reader, model: Model) -> Iterator[Paraphrase]:
    for chain, is_translation in judged_chains(region):
        row = evidence.describe(region, chain)[None]
        if is_translation:
            score = model.translation_judge.probabilities(row[:, : evidence.ANY_LANGUAGE])[0]
        else:
            score = model.judge.probabilities(row)[0]
        if score >= (TRANSLATION_THRESHOLD if is_translation else THRESHOLD):
            cells = extent.candidates(region, chain)
            logits = model.tagger.logits(extent.describe(region, chain, cells, reader))
            if len(kept := extent.chosen(region, cells, logits)):
                yield Paraphrase(region.source, counterparts(region, kept, reader), float(score))
