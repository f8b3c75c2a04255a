"""Training the aligner's model on pairs whose cases are known."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from importlib.metadata import version
from operator import methodcaller
from typing import Any

import numpy as np

from retold.alignment import summaries
from retold.alignment.candidates import Candidates
from retold.alignment.examples import Example, examples_of
from retold.alignment.lexicon import Lexicon, count_lexicon
from retold.alignment.model import Model
from retold.alignment.reading import RECENT_TEXTS, read
from retold.errors import RetoldError
from retold.learning.network import Matrix, Network, Schedule, blend, fit_judge, fit_ranker
from retold.pan.pairs import Pair

_ROUNDS = 3
# A judge is the mean of several fits. One alone turns close calls on as little as a processor's rounding.
_FITS = 5
# These pairs are read a second time with no lexicon, which is how text in another language looks.
_FOREIGN_SHARE = 0.25
_SCREEN = Schedule(units=16, epochs=20, decay=0.1)
_BOUNDARIES = Schedule(units=48, epochs=10, decay=0.1)
_JUDGE = Schedule(units=64, epochs=60, decay=0.2)
_SUMMARY_JUDGE = Schedule(units=16, epochs=60, decay=0.5)


def train(pairs: Sequence[Pair], seed: int = 0, provenance: Mapping[str, Any] | None = None) -> Model:
    """Train the networks in the order of their use, each on the candidates that those before it give.

    The pairs' names, groups and kinds are not used.
    `provenance` is anything that JSON can hold, such as the corpora's names. It is kept in the model.
    """
    random = np.random.default_rng(seed)
    lexicon = count_lexicon(read(text).words for text in dict.fromkeys(pair.source for pair in pairs))
    examples = _examples(pairs, lexicon, random)
    screen = fit_judge(*_stacked(example.labelled() for example in examples), _SCREEN, random)
    examples = _apply(partial(Candidates.screened, screen=screen), examples)
    boundary_networks = []
    for _ in range(_ROUNDS):
        boundary_networks.append(_fit_boundary_network(examples, random))
        examples = _apply(methodcaller("with_refined_ends", boundary_networks[-1]), examples)
    judge = _mean_judge((example.labelled() for example in examples), _JUDGE, random)
    labelled = [example.labelled_summary(judge) for example in examples]
    # With no summary to learn from, this one row teaches that there are none.
    labelled.append((np.zeros((1, summaries.FEATURES), np.float32), np.zeros(1, np.float32)))
    summary_judge = _mean_judge(labelled, _SUMMARY_JUDGE, random)
    origin = {**(provenance or {}), **_origin(pairs, seed)}
    return Model(lexicon, screen, tuple(boundary_networks), judge, summary_judge, origin)


def _examples(pairs: Sequence[Pair], lexicon: Lexicon, random: np.random.Generator) -> list[Example]:
    reading_of, no_lexicon = lru_cache(RECENT_TEXTS)(read), count_lexicon([])
    examples: list[Example] = []
    for pair in pairs:
        text, source = reading_of(pair.text), reading_of(pair.source)
        examples += examples_of(pair, text, source, lexicon, random)
        if random.random() < _FOREIGN_SHARE:
            examples += examples_of(pair, text, source, no_lexicon, random)
    return examples


def _mean_judge(
    labelled: Iterable[tuple[Matrix, Matrix]], schedule: Schedule, random: np.random.Generator
) -> Network:
    rows, targets = _stacked(labelled)
    return blend([fit_judge(rows, targets, schedule, random) for _ in range(_FITS)], [1 / _FITS] * _FITS)


def _fit_boundary_network(examples: Sequence[Example], random: np.random.Generator) -> Network:
    ends = [end for example in examples for end in example.true_ends()]
    sizes, (rows, targets) = np.array([len(rows) for rows, _ in ends]), _stacked(ends)
    ends.clear()
    return fit_ranker(rows, targets, sizes, _BOUNDARIES, random)


def _apply(step: Callable[[Candidates], Candidates], examples: Iterable[Example]) -> list[Example]:
    """The examples after a step of the aligner, without those that have no candidate left."""
    stepped = (Example(step(example.candidates), example.truth) for example in examples)
    return [example for example in stepped if len(example.candidates.spans)]


def _stacked(parts: Iterable[tuple[Matrix, Matrix]]) -> tuple[Matrix, Matrix]:
    filled = [part for part in parts if len(part[0])]
    if not filled:
        raise RetoldError("nothing to train the aligner on: no pair has a case whose two sides share words")
    rows, targets = zip(*filled, strict=True)
    return np.concatenate(rows), np.concatenate(targets)


def _origin(pairs: Sequence[Pair], seed: int) -> dict[str, Any]:
    """What identifies the training data and the run, without any of its text."""
    digest = hashlib.sha256()
    for pair in pairs:
        spans = [
            (span.start, span.end) for case in pair.cases for span in (case.passage, case.source) if span
        ]
        digest.update(ascii((pair.text, pair.source, spans)).encode())
    return {
        "pairs": len(pairs),
        "cases": sum(len(pair.cases) for pair in pairs),
        "data_sha256": digest.hexdigest(),
        "seed": seed,
        "retold": version("retold"),
    }
