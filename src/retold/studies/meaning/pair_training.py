"""Training the model that aligns two texts by meaning, on pairs whose cases are known."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retold.alignment.aligner import THRESHOLD, Passage, as_cases
from retold.alignment.lexicon import Lexicon, count_lexicon
from retold.alignment.reading import read_undisguised
from retold.errors import RetoldError
from retold.learning.network import Matrix, Network, Schedule, blend, fit_judge
from retold.meaning.encoding.encoder import Remembering
from retold.meaning.hub import load_encoder
from retold.meaning.pair.candidates import Candidate, propose
from retold.meaning.pair.links import Links, in_context
from retold.meaning.pair.model import Model
from retold.meaning.pair.passages import combine, linked, passages_in
from retold.meaning.pair.sentences import Encode, Sentences, prose, read_sentences
from retold.pan.cases import Case, Span
from retold.pan.pairs import Outcome, Pair
from retold.pan.plagdet import coverage, overlaps
from retold.studies.alignment.validation import document_folds
from retold.studies.meaning.pair_exercises import HONEST
from retold.text.disguise import undisguise

_LINKER = Schedule(units=32, epochs=4, decay=0.1)
_JUDGE = Schedule(units=16, epochs=30, decay=0.5)
_LINKER_FITS, _JUDGE_FITS = 2, 5
# In `Links.likeness`: a link that is so near the true one, or so high, is not taught as false. Papers repeat
# themselves and their authors' earlier ones, which no case records.
_AS_GOOD, _NEAR_COPY = 0.05, 1.2
# Accusing an honest writer is the worse error, so a candidate between honest texts is learnt from this many times.
_HONEST_WEIGHT = 20
_LONG_SENTENCES = 100
# F1 is highest if a passage is reported whose expected precision is over half of that F1, which
# is about 0.35 here. The judge's log odds are raised so that this is the default threshold of 0.5.
_RAISE = np.log(0.65 / 0.35)


@dataclass(frozen=True)
class Example:
    pair: Pair
    links: list[Links]


def encoded(pairs: Iterable[Pair]) -> Encode:
    """An encoder that has read all these texts' sentences in one go, which is faster than text by text."""
    texts = dict.fromkeys(text for pair in pairs for text in (pair.text, pair.source))
    encode = Remembering(load_encoder()).encode
    encode([sentence for text in texts for sentence in prose(undisguise(text))[1]])
    return encode


def lexicon_of(pairs: Iterable[Pair]) -> Lexicon:
    return count_lexicon(
        read_undisguised(text).words for text in dict.fromkeys(pair.source for pair in pairs)
    )


def examples_of(pairs: Iterable[Pair], encode: Encode, lexicon: Lexicon) -> list[Example]:
    @cache
    def sentences_of(text: str) -> Sentences:
        return read_sentences(read_undisguised(text), encode, lexicon)

    return [Example(pair, list(linked(sentences_of(pair.text), sentences_of(pair.source)))) for pair in pairs]


def train(examples: Sequence[Example], lexicon: Lexicon, seed: int, provenance: Mapping[str, Any]) -> Model:
    """Train the linkers, and the judge on the candidates that linkers propose.

    Linkers propose hardly any between honest texts that they were trained on, so the judge would see too few
    errors. Each half of the examples therefore gets its candidates from linkers of the other half. Long documents
    are too few to halve, and get theirs from the final linkers.
    """
    random = np.random.default_rng(seed)
    linkers, (one, other) = _fit_linkers(examples, _LINKER_FITS, random), _halves(examples)
    labelled = _proposals(filter(_is_long, examples), linkers)
    for half, rest in ((one, other), (other, one)):
        labelled += _proposals(filterfalse(_is_long, half), _fit_linkers(rest, 1, random))
    judge = _fit(labelled, _JUDGE, _JUDGE_FITS, random)
    judge.output[-1] += _RAISE
    return Model(lexicon, *linkers, judge, provenance)


def _is_long(example: Example) -> bool:
    return any(len(links.source) >= _LONG_SENTENCES for links in example.links)


def _proposals(examples: Iterable[Example], linkers: tuple[Network, Network]) -> list[tuple[Matrix, Matrix]]:
    labelled = []
    for each in examples:
        if candidates := [found for links in each.links for found in propose(links, *linkers)]:
            weight = _HONEST_WEIGHT if each.pair.group.startswith(HONEST) else 1
            labelled += [_labelled_candidates(each.pair, candidates)] * weight
    return labelled


def _halves(examples: Sequence[Example]) -> list[list[Example]]:
    """Pairs of one name stay together, and the names of each kind are dealt out in turn."""
    half_of, dealt = dict[str, int](), Counter[str]()
    for each in examples:
        if each.pair.name not in half_of:
            dealt[each.pair.group] += 1
            half_of[each.pair.name] = dealt[each.pair.group] % 2
    return [[each for each in examples if half_of[each.pair.name] == half] for half in (0, 1)]


def _fit_linkers(
    examples: Sequence[Example], fits: int, random: np.random.Generator
) -> tuple[Network, Network]:
    known = [(links, *_labelled_links(each.pair, links)) for each in examples for links in each.links]
    linker = _fit([(links.features[kept], targets) for links, kept, targets in known], _LINKER, fits, random)
    second = [
        (in_context(links, linker.logits(links.features))[kept], targets) for links, kept, targets in known
    ]
    return linker, _fit(second, _LINKER, fits, random)


def out_of_fold(
    examples: Sequence[Example],
    by_words: Sequence[Outcome],
    background: Sequence[Example],
    lexicon: Lexicon,
    folds: int,
    seed: int,
) -> list[Outcome]:
    """Each example's passages, by a model that learnt from `background` and the other folds.

    `by_words` has the aligner's passages, which must be out of fold too. Its `folds` and `seed` give the same folds.
    """
    fold_of = document_folds([each.pair for each in examples], folds, seed)

    @cache
    def model_without(fold: int) -> Model:
        others = [each for each, own in zip(examples, fold_of, strict=True) if own != fold]
        return train([*others, *background], lexicon, seed, {})

    outcomes = []
    for each, known, fold in zip(examples, by_words, fold_of, strict=True):
        pair, found = each.pair, passages_in(each.links, model_without(fold), THRESHOLD)
        passages = combine(pair.text, list(map(_as_passage, known.detections)), found)
        outcomes.append(Outcome(pair.cases, as_cases(passages, pair.name, pair.source_name), pair.group))
    return outcomes


def _as_passage(detection: Case) -> Passage:
    """A stored detection has no score, and none is needed to combine it."""
    assert detection.source is not None
    return Passage(
        detection.passage.start, detection.passage.end, detection.source.start, detection.source.end, 1
    )


def _fit(
    labelled: Sequence[tuple[Matrix, Matrix]], schedule: Schedule, fits: int, random: np.random.Generator
) -> Network:
    if not any(len(targets) for _, targets in labelled):
        raise RetoldError("nothing to train alignment by meaning on: no pair has sentences that match")
    rows, targets = map(np.concatenate, zip(*labelled, strict=True))
    return blend([fit_judge(rows, targets, schedule, random) for _ in range(fits)], [1 / fits] * fits)


def _labelled_links(pair: Pair, links: Links) -> tuple[NDArray[np.bool_], Matrix]:
    """Which links to learn from, and whether each of those is true.

    Cases say which passages match, but not which sentences. So within a case, a link is taken as true if it is
    the best for its sentence of the text, and the others are left out.
    """
    inside, true = np.zeros((2, *links.likeness.shape), bool)
    middles = [side.spans.mean(axis=1) for side in (links.text, links.source)]
    for case in pair.cases:
        assert case.source is not None
        place = tuple(
            slice(*each.searchsorted([span.start, span.end]))
            for each, span in zip(middles, (case.passage, case.source), strict=True)
        )
        if (likeness := links.likeness[place]).size:
            inside[place] = True
            true[place] |= likeness == likeness.max(axis=1, keepdims=True)
    targets = true[links.rows, links.columns]
    doubtful = inside[links.rows, links.columns]
    if not pair.group.startswith(HONEST):
        likeness = links.likeness[links.rows, links.columns]
        of_true = np.where(true, links.likeness, np.inf).min(axis=1)[links.rows]
        doubtful |= likeness > np.minimum(of_true - _AS_GOOD, _NEAR_COPY)
    kept = targets | ~doubtful
    return kept, targets[kept].astype(np.float32)


def _labelled_candidates(pair: Pair, candidates: Sequence[Candidate]) -> tuple[Matrix, Matrix]:
    """The target of each is the share of it that lies in true cases.

    One that is right in the text but not in the source is left out: mostly the source has that passage twice.
    """
    found = [
        Case(Span(pair.name, *each.ends[:2]), Span(pair.source_name, *each.ends[2:])) for each in candidates
    ]
    cases, in_text = list(dict.fromkeys(pair.cases)), [Case(each.passage) for each in found]
    targets, of_text = (
        np.array([coverage(*each) for each in overlaps(cases, side)[1].items()], np.float32)
        for side in (found, in_text)
    )
    kept = (targets > 0) | (of_text < 0.5)
    return np.stack([each.features for each in candidates])[kept], targets[kept]
