"""Families of three or more versions to put in order: originals with several rewrites, and generated chains."""

import random
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from retold.precedence.judgement import Model
from retold.precedence.ordering import order
from retold.studies.annotation.spacing import detokenise
from retold.studies.annotation.table import Annotator
from retold.studies.corpora.obfuscation import obfuscate, related_words
from retold.studies.corpora.sampling import sample
from retold.text.sentences import sentences
from retold.text.words import words

# Rewrites beside each original, and the longest original of a chain, in characters.
_REWRITES, _LONGEST = 2, 3000


class Family(NamedTuple):
    name: str
    group: int
    texts: list[str]
    """The original first."""
    chain: bool
    """Whether each was made from the one before it, rather than from the original."""


def siblings(table: pd.DataFrame, modern: Collection[str]) -> Iterator[Family]:
    """Originals with two of their rewrites, which are of one set or else both modern."""
    originals = table["original"].map(lambda text: words(text).hashes.tobytes())
    for (name, _), part in table.groupby(
        [table["set"].mask(table["set"].isin(modern), "modern"), originals], sort=False
    ):
        rewrites = list(dict.fromkeys(part["rewritten"]))
        for start in range(0, len(rewrites) - _REWRITES + 1, _REWRITES):
            texts = [part["original"].iloc[0], *rewrites[start : start + _REWRITES]]
            yield Family(f"siblings.{name}", part["group"].iloc[0], texts, False)


def generated_chains(
    table: pd.DataFrame, tagger: Annotator, count: int, rate: float, seed: int
) -> Iterator[Family]:
    """PAN's automatic edits, three times over an original or once over a corpus's own rewrite."""
    table, rng = table[table["original"].str.len() <= _LONGEST], random.Random(seed)
    related = related_words([sentence for text in table["original"] for sentence in sentences(text)])

    def edited(text: str) -> str:
        tagged = [(token.word, token.upos) for line in tagger(sentences(text)) for token in line]
        return detokenise(obfuscate(tagged, rate, rng, related))

    for pair in sample(list(table.itertuples()), count, seed):
        texts = [pair.original]
        for _ in range(3):
            texts.append(edited(texts[-1]))
        yield Family("chains.edited_thrice", pair.group, texts, True)
        texts = [pair.original, pair.rewritten, edited(pair.rewritten)]
        yield Family("chains.rewritten_then_edited", pair.group, texts, True)


def judge_family(family: Family, model: Model) -> dict[str, object]:
    """How much of the true order `order` finds."""
    found = order(family.texts, model=model)
    known = [(a, b) for a, b in combinations(range(len(family.texts)), 2) if family.chain or a == 0]
    in_order = sum(found.order.index(a) < found.order.index(b) for a, b in known)
    return {
        "name": family.name,
        "group": family.group,
        "right": found.original == 0,
        "wrong": found.original not in (0, None),
        "first": found.order[0] == 0,
        "exact": in_order == len(known) if family.chain else None,
        "in_order": in_order,
        "known": len(known),
    }
