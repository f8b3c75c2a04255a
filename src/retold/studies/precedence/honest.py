"""Pairs of essays that were written apart on one prompt, and so have no direction."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import pandas as pd

from retold.precedence.variants import nearest
from retold.studies.corpora.modern import kind_and_group
from retold.studies.corpora.store import read_documents
from retold.studies.precedence.split import last_fold
from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans
from retold.text.words import shingles, words

HONEST = "honest"
_RUN = 5


def honest_pairs(corpus: Path, kinds: Collection[str], folds: int, seed: int) -> pd.DataFrame:
    """Each essay with its most similar classmate: once whole, and once as the sentences that they share words in.

    A prompt is a group. Groups are numbered down from -1, apart from those of the rewrites.
    """
    classes = defaultdict(list)
    for document in read_documents(corpus):
        kind, prompt = kind_and_group(document.name)
        if kind in kinds:
            classes[prompt].append(document.text)
    rows = [
        {"original": one, "rewritten": other, "kind": kind, "group": -number}
        for number, essays in enumerate(classes.values(), start=1)
        for pair in _closest(essays)
        for kind, (one, other) in {"essays": pair, "sentences": _shared_sentences(*pair)}.items()
    ]
    table = pd.DataFrame(rows).assign(set=HONEST, independent=True, language="en")
    return table.assign(held_out=last_fold(table, folds, seed))


def _runs(text: str) -> set[int]:
    return set(shingles(words(text).hashes, _RUN).tolist())


def _closest(essays: list[str]) -> Iterator[tuple[str, str]]:
    found = nearest([_runs(essay) for essay in essays], range(len(essays)), most_holders=len(essays))
    pairs = {(min(pair), max(pair)) for pair in found}
    return ((essays[one], essays[other]) for one, other in sorted(pairs))


def _shared_sentences(one: str, other: str) -> tuple[str, str]:
    shared = _runs(one) & _runs(other)

    def chosen(text: str) -> str:
        sentences = (text[start:end] for start, end in sentence_spans(text))
        return " ".join(each for each in sentences if _runs(each) & shared)

    return chosen(normalise(one).text), chosen(normalise(other).text)
