"""Training the matcher by meaning: each network on what those before it let through."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.learning.network import Matrix, Network, Schedule, blend, fit_judge
from retold.meaning import evidence, extent, leads
from retold.meaning.library import Library, Reader
from retold.meaning.model import Model
from retold.meaning.queries import Sought, look_up
from retold.meaning.regions import Query, Region, align
from retold.meaning.search import WORTH_ENCODING, judged_chains, sketches
from retold.search.common import find_common
from retold.studies.checking.labelled import UNKNOWN, Batch, Labelled
from retold.text.spans import shares_covered
from retold.text.words import words

_FILTER, _SCREEN = Schedule(32, 4, 0.01), Schedule(32, 12, 0.02)
_JUDGE, _TAGGER = Schedule(32, 25, 0.03), Schedule(48, 20, 0.02)
_NETWORKS = 4
_INSIDE, _OUTSIDE = 0.6, 0.1  # shares of a span in reused text; one between the two teaches nothing
_OWN_WORDING = 0.25  # the most that the tokens of a chain between two languages would overlap

Examples = defaultdict[str, list[tuple[Matrix, Matrix]]]
"""Rows and their labels, by the name of the network that learns from them."""


class Case(NamedTuple):
    """A document that has been looked up, with the truth about it."""

    query: Query
    library: Library
    document: Labelled
    sources: Sequence[Labelled]

    def shares(self, spans: NDArray[np.int64], source: int, start: int, end: int) -> NDArray[np.float64]:
        """How much of each span comes from these characters of the source, or NaN if that is unknown."""
        there = self.sources[source].pieces
        here = {each.origin for each in there if each.start < end and start < each.end}
        doubtful = {UNKNOWN, *(each.origin for each in there)} - here
        shares, unknown = (
            shares_covered(spans, [each[:2] for each in self.document.pieces if each.origin in origins])
            for origins in (here, doubtful)
        )
        return np.where(unknown > _OUTSIDE, np.nan, shares)


def train(batches: Sequence[Batch], reader: Reader, seed: int, provenance: Mapping[str, Any]) -> Model:
    random = np.random.default_rng(seed)
    cases = [case for batch in batches for case in looked_up(batch, reader)]
    filter_ = _fitted([_filter_examples(case) for case in cases], _FILTER, random, 1)
    regions = [
        (case, *each)
        for case in cases
        for each in _distinct(sketches(case.query, case.library, reader, filter_))
    ]
    screen = _fitted([_screen_example(*each) for each in regions], _SCREEN, random, 2)
    # Somewhat more than a check would encode.
    passed = [
        (case, region) for case, region, row in regions if screen.probabilities(row)[0] >= WORTH_ENCODING / 3
    ]
    examples: Examples = defaultdict(list)
    align([region for _, region in passed], reader)
    for case, region in passed:
        for name, rows, labels in _region_examples(case, region, reader):
            examples[name].append((rows, np.array(labels, np.float32)))
    counts = {f"{name}_examples": sum(len(labels) for _, labels in each) for name, each in examples.items()}
    return Model(
        filter_,
        screen,
        _fitted(examples["judge"], _JUDGE, random),
        _fitted(examples["translation_judge"], _JUDGE, random),
        _fitted(examples["tagger"], _TAGGER, random),
        {**provenance, **counts, "batches": len(batches), "regions": len(regions), "seed": seed},
    )


def looked_up(batch: Batch, reader: Reader) -> Iterator[Case]:
    """As in a check, text that much of a class has is left out."""
    sources, common = batch.sources or batch.documents, defaultdict(list)
    for holders in [] if batch.sources else find_common([words(each.text) for each in batch.documents]):
        for number, start, end in holders:
            common[number].append((start, end))
    sought = [
        Sought(
            each.text,
            common[number],
            [p[:2] for p in each.pieces if p.origin == UNKNOWN],
            () if batch.sources else [number],
        )
        for number, each in enumerate(batch.documents)
    ]
    library = Library.of_texts([each.text for each in sources], reader)
    for document, queries in zip(batch.documents, look_up(sought, library, reader), strict=True):
        yield from (Case(query, library, document, sources) for query in queries)


def _filter_examples(case: Case) -> tuple[Matrix, Matrix]:
    hits, windows = case.query.hits, case.query.windows
    sources = hits.sources[:, : leads.LEADS]
    shares = np.where(sources < 0, np.nan, 0)
    origins = {each.origin for each in case.document.pieces}
    for source in np.unique(sources[sources >= 0]) if origins else ():
        if origins & {each.origin for each in case.sources[source].pieces}:
            for window, rank in np.argwhere(sources == source):
                shares[window, rank] = case.shares(windows[window][None], source, *hits.spans[window, rank])[
                    0
                ]
    known = (shares >= _INSIDE) | (shares <= _OUTSIDE)
    return leads.describe(hits, windows, case.query.foreign)[known], (shares[known] >= _INSIDE).astype(
        np.float32
    )


def _distinct(regions: Iterable[tuple[Region, Matrix]]) -> Iterable[tuple[Region, Matrix]]:
    """Copies of one source teach nothing more."""
    return {(region.rows, *region.theirs.texts): (region, row) for region, row in regions}.values()


def _screen_example(case: Case, region: Region, row: Matrix) -> tuple[Matrix, Matrix]:
    """Worth encoding if two sentences or so come from the source. One alone is never enough for a passage."""
    shares = case.shares(
        region.ours.spans, region.source, region.theirs.spans[0, 0], region.theirs.spans[-1, 1]
    )
    reused = shares.sum()
    return (row, np.array([reused > 0], np.float32)) if reused == 0 or reused > 1.5 else (row[:0], row[:0, 0])


def _region_examples(case: Case, region: Region, reader: Reader) -> Iterator[tuple[str, Matrix, Any]]:
    """No corpus has honest writers on one prompt in two languages. Those who share few words stand in for them."""
    for chain, translated in judged_chains(region):
        source = (
            region.source,
            region.theirs.spans[chain[:, 1], 0].min(),
            region.theirs.spans[chain[:, 1], 1].max(),
        )
        shares = case.shares(region.ours.spans, *source)
        share = np.average(shares[chain[:, 0]], weights=region.ours.lengths[chain[:, 0]])
        if not (share >= _INSIDE or share <= _OUTSIDE):
            continue
        row, is_reuse = evidence.describe(region, chain)[None], share >= _INSIDE
        if not translated:
            yield "judge", row, [is_reuse]
        if translated or (
            not is_reuse and region.alike.pairs[chain[:, 0], chain[:, 1]].mean() < _OWN_WORDING
        ):
            yield "translation_judge", row[:, : evidence.ANY_LANGUAGE], [is_reuse]
        if is_reuse:
            cells = extent.candidates(region, chain)
            known = ~np.isnan(shares[cells[:, 0]])
            yield "tagger", extent.describe(region, chain, cells, reader)[known], shares[cells[known, 0]]


def _fitted(
    parts: Sequence[tuple[Matrix, Matrix]],
    schedule: Schedule,
    random: np.random.Generator,
    count: int = _NETWORKS,
) -> Network:
    """The mean of `count` networks."""
    if not any(len(labels) for _, labels in parts):
        raise RetoldError("nothing to train the matcher by meaning on: no document resembles a source")
    rows, labels = (np.concatenate(each) for each in zip(*parts, strict=True))
    return blend([fit_judge(rows, labels, schedule, random) for _ in range(count)], [1 / count] * count)
