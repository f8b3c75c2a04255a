"""The passages that two texts share by meaning, and how they join those that they share by words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from retold.alignment.aligner import Passage
from retold.meaning.pair.candidates import propose
from retold.meaning.pair.links import Links, link
from retold.meaning.pair.model import Model
from retold.meaning.pair.sentences import Sentences
from retold.text.references import mostly_inside, reference_list
from retold.text.spans import covered_length

# A long text is compared in parts, so that no matrix has more cells than this.
_MOST_CELLS = 6_000_000
# A passage by meaning is reported only if this share of it, and this many characters, are not found by words.
_NEW_SHARE, _NEW_CHARACTERS = 0.15, 60
_KNOWN_SHARE, _FEWEST_CHARACTERS = 0.2, 150


def linked(text: Sentences, source: Sentences) -> Iterator[Links]:
    """The links of each part of the text. Only a very long one has several."""
    if len(text) and len(source):
        parts = -(-len(text) * len(source) // _MOST_CELLS)
        size = -(-len(text) // parts)
        yield from (link(text.part(first, first + size), source) for first in range(0, len(text), size))


def passages_in(parts: Iterable[Links], model: Model, threshold: float) -> list[Passage]:
    candidates = [each for links in parts for each in propose(links, model.linker, model.context_linker)]
    if not candidates:
        return []
    scores = model.judge.probabilities(np.stack([each.features for each in candidates])).tolist()
    return [
        Passage(*each.ends, score, sentences=tuple(map(tuple, each.sentences.tolist())))
        for each, score in zip(candidates, scores, strict=True)
        if score >= threshold
    ]


def combine(text: str, by_words: Sequence[Passage], by_meaning: Sequence[Passage]) -> list[Passage]:
    """Both kinds, in order and without overlap in the text, and none in its list of references.

    Words give the more exact ends, so a passage by meaning counts only where it adds to them. It then takes in
    those that it overlaps in both texts, and is cut out of any other.
    """
    references = reference_list(text)
    passages = [each for each in by_words if not mostly_inside((each.start, each.end), references, 0.5)]
    for new in by_meaning:
        met = [old for old in passages if old.start < new.end and new.start < old.end]
        if met and not _adds_to(met, new):
            continue
        same = [old for old in met if old.source_start < new.source_end and new.source_start < old.source_end]
        joined = _joined([new, *(old for old in same if not old.summary)])
        passages = [joined, *(part for old in passages for part in _outside(old, joined))]
    return sorted(passages, key=lambda each: each.start)


def _adds_to(known: Sequence[Passage], new: Passage) -> bool:
    """A sentence that is partly known adds nothing, as a copy often runs on from text without a full stop."""
    spans = sorted((max(old.start, new.start), min(old.end, new.end)) for old in known)
    touched = [pair[:2] for pair in new.sentences if mostly_inside(pair[:2], spans, _KNOWN_SHARE)]
    length = new.end - new.start
    return length - covered_length(spans + touched) >= max(_NEW_SHARE * length, _NEW_CHARACTERS)


def _outside(passage: Passage, other: Passage) -> Iterator[Passage]:
    """What is left of a passage beside another, unless that is only a scrap."""
    if passage.end <= other.start or other.end <= passage.start:
        yield passage
        return
    for start, end in ((passage.start, other.start), (other.end, passage.end)):
        if end - start >= _FEWEST_CHARACTERS:
            kept = tuple(pair for pair in passage.sentences if start <= pair[0] and pair[1] <= end)
            yield replace(passage, start=start, end=end, sentences=kept)


def _joined(parts: Sequence[Passage]) -> Passage:
    return replace(
        parts[0],
        start=min(each.start for each in parts),
        end=max(each.end for each in parts),
        source_start=min(each.source_start for each in parts),
        source_end=max(each.source_end for each in parts),
        score=max(each.score for each in parts),
        sentences=tuple(sorted(pair for each in parts for pair in each.sentences)),
    )
