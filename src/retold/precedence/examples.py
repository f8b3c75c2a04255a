"""What a direction model learns from: the given pairs, and variants of them, each with its class."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from retold.precedence.comparison import Comparison, compare_texts
from retold.precedence.language import Language
from retold.precedence.variants import Aligned, Texts, distant_parts, nearest, shortened
from retold.text.words import words

Relation = Literal["rewrite", "siblings", "crossed", "same topic", "independent"]
"""The second text was made from the first; both from a third, really or by `Aligned.crossed`; or neither, as
mismatched texts and those that were written apart."""

FOLDS = 4
# For each kind: how many pairs get variants, and how many are joined in a fold.
_MOST_VARIED, _MOST_JOINED = 400, 60
_CHARACTERS_PER_PASSAGE, _MOST_PASSAGES, _LONG_CHARACTERS = 1000, 5, 1800
_MOST_REWRITES, _MOST_HOLDERS = 5, 30


class Given(NamedTuple):
    """A pair to learn from. Pairs of one `group` are related, and so never check a fit to each other."""

    original: str
    rewritten: str
    kind: str
    group: int
    independent: bool = False
    """Whether the two were in fact written apart."""
    documents: tuple[str, str] | None = None


class Draft(NamedTuple):
    """Two texts with their class, not yet compared."""

    texts: Texts
    relation: Relation
    kinds: tuple[str, str]
    """Twice the same, but for siblings of different kinds."""
    group: int
    form: Literal["whole", "passage", "shortened", "joined"] = "whole"
    documents: tuple[str, str] | None = None


class Example(NamedTuple):
    pair: Comparison
    relation: Relation
    kinds: tuple[str, str]
    fold: int
    whole: bool


def examples(drafted: Iterator[Draft], language: Language) -> Iterator[Example]:
    """The drafts that can be compared."""
    for each in drafted:
        if not isinstance(pair := compare_texts(*each.texts, language, each.documents), str):
            yield Example(pair, each.relation, each.kinds, each.group % FOLDS, each.form == "whole")


def drafts(pairs: Sequence[Given], seed: int, most: int | None = None) -> Iterator[Draft]:
    """The pairs, at `most` so many of a kind, with their siblings and variants.

    What is drafted from one kind, or from the siblings of two, does not depend on which others are given.
    """
    batches = defaultdict(list)
    for each in pairs:
        relation: Relation = "independent" if each.independent else "rewrite"
        kinds = each.kind, each.kind
        batches[relation, kinds].append(
            Draft(each[:2], relation, kinds, each.group, documents=each.documents)
        )
    for draft in siblings(pairs):
        batches[draft.relation, draft.kinds].append(draft)
    for key, batch in sorted(batches.items()):
        random = np.random.default_rng([seed, zlib.crc32(repr(key).encode())])
        chosen = [batch[place] for place in random.permutation(len(batch))[:most]]
        yield from chosen
        if key[0] != "independent":
            for draft in chosen[:_MOST_VARIED]:
                yield from _variants(draft, random)
            for fold in range(FOLDS):
                part = [each for each in chosen if each.group % FOLDS == fold]
                yield from _joined(part, random)
                if key[0] == "rewrite":
                    yield from mismatched(part[: _MOST_VARIED // FOLDS])


def siblings(pairs: Sequence[Given]) -> Iterator[Draft]:
    """Every two different rewrites of one original, in the order of their kinds' names."""
    rewrites: dict[bytes, dict[tuple[str, str], Given]] = defaultdict(dict)
    for each in sorted(pairs, key=lambda each: each.kind):
        if not each.independent:
            rewrites[words(each.original).hashes.tobytes()].setdefault((each.kind, each.rewritten), each)
    found = [
        Draft((one.rewritten, other.rewritten), "siblings", (one.kind, other.kind), one.group)
        for family in rewrites.values()
        for one, other in combinations(list(family.values())[:_MOST_REWRITES], 2)
    ]
    return iter(sorted(found))


def mismatched(batch: Sequence[Draft]) -> Iterator[Draft]:
    """Each original with the rewrite of the most similar original of another group."""
    stems = [set(words(each.texts[0]).stems.tolist()) for each in batch]
    for one, other in nearest(stems, [each.group for each in batch], _MOST_HOLDERS):
        texts = batch[one].texts[0], batch[other].texts[1]
        yield Draft(texts, "same topic", batch[one].kinds, batch[one].group)


def _variants(draft: Draft, random: np.random.Generator) -> Iterator[Draft]:
    aligned, size = Aligned(*draft.texts), len(draft.texts[0])
    draft = draft._replace(documents=None, form="passage")
    for _ in range(np.clip(size // _CHARACTERS_PER_PASSAGE, 1, _MOST_PASSAGES)):
        yield draft._replace(texts=aligned.passage(random))
    if draft.relation == "rewrite":
        texts = aligned.passage(random) if size > _LONG_CHARACTERS else draft.texts
        yield draft._replace(texts=shortened(texts, random), form="shortened")
        if random.random() < 0.5:
            yield draft._replace(texts=distant_parts(draft.texts), relation="same topic")
        if random.random() < 0.3:
            texts = aligned.crossed(random)
            texts = Aligned(*texts).passage(random) if random.random() < 0.5 else texts
            yield draft._replace(texts=texts, relation="crossed")


def _joined(batch: Sequence[Draft], random: np.random.Generator) -> Iterator[Draft]:
    """Several short pairs as one, so that a kind is not known by the length that its corpus was cut to."""
    short = [each for each in batch if len(each.texts[0]) < _LONG_CHARACTERS][:_MOST_JOINED]
    for start in range(0, len(short) - 2, 3):
        parts = short[start : start + random.integers(3, 6)]
        first, second = (" ".join(each.texts[side] for each in parts) for side in (0, 1))
        yield parts[0]._replace(texts=(first, second), form="joined", documents=None)
