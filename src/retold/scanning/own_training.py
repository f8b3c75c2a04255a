"""Adapting the scanner to a user's own pairs of originals and rewrites."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike

from retold.errors import RetoldError
from retold.files.pairs import Pair
from retold.learning.folds import assign_folds, connected_groups
from retold.scanning.marking import Mark, characters
from retold.scanning.model import Model
from retold.scanning.planting import Example, excerpts, plant
from retold.scanning.scan import resolve
from retold.scanning.tokens import tokenise
from retold.scanning.training import FOLDS, adapt
from retold.text.words import words

FEWEST_PAIRS = 40

_EXAMPLES_PER_FOLD = 150
_HOST_WORDS = (400, 1000, 2500)


@dataclass(frozen=True)
class MarkedShares:
    """Shares of characters that were marked, in examples that the model had not learnt from."""

    rewritten: float
    clean: float


@dataclass(frozen=True)
class Adapted:
    """An adapted model, and how much it and the one that it started from marked."""

    model: Model
    before: MarkedShares
    """By the model that was adapted."""
    after: MarkedShares


def train_scan(
    pairs: Sequence[Pair],
    clean: Sequence[str] = (),
    seed: int = 0,
    model: Model | str | PathLike[str] | None = None,
) -> Adapted:
    """Adapt `model`, by default the package's, to find rewrites like those of `pairs`.

    The rewrites are planted in the `clean` documents or, without any, stand in for their originals.
    """
    base, rng = resolve(model), random.Random(seed)
    pairs = [pair for pair in pairs if _wording(pair.original) != _wording(pair.rewritten)]
    if len(pairs) < FEWEST_PAIRS:
        raise RetoldError(
            f"training needs {FEWEST_PAIRS} pairs whose words differ, and there are {len(pairs)}"
        )
    hosts = list({_wording(text): text for text in clean}.values())
    if 0 < len(hosts) < FOLDS:
        raise RetoldError(f"training needs {FOLDS} different clean documents, and there are {len(hosts)}")
    examples: list[Example] = []
    for fold, own in enumerate(_folds(pairs)):
        documents = [Example(text, str(fold), "clean") for text in hosts[fold::FOLDS]]
        examples += _planted(own, documents, rng) if hosts else _swapped(own, str(fold), rng)

    trained = adapt(base, examples, seed)
    provenance = {"pairs": len(pairs), "clean": len(hosts), "seed": seed, "adapted_from": base.provenance}
    before = [base.scores(tokenise(each.text)).marks(base.threshold) for each in trained.examples]
    after = [scores.marks(trained.model.threshold) for scores in trained.scores]
    adapted = replace(trained.model, provenance=provenance)
    return Adapted(adapted, _marked_shares(trained.examples, before), _marked_shares(trained.examples, after))


def _wording(text: str) -> bytes:
    """A key that is the same for texts with the same words, whatever their case and layout."""
    return words(text).hashes.tobytes()


def _folds(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """A group stays in one fold. So does an original: its rewrites by other folds' groups are left out.

    Groups are dealt in turn, not shuffled, so that originals which are joined into a document lay close together.
    """
    originals = [_wording(pair.original) for pair in pairs]
    groups = connected_groups(
        len(pairs), [[pair.writer or key for pair, key in zip(pairs, originals, strict=True)]]
    )
    folds: list[list[Pair]] = [[] for _ in range(FOLDS)]
    homes: dict[bytes, int] = {}
    fold_of = assign_folds(groups, min(FOLDS, groups.max() + 1), seed=None).tolist()
    for pair, original, fold in zip(pairs, originals, fold_of, strict=True):
        if homes.setdefault(original, fold) == fold:
            folds[fold].append(pair)
    if not all(folds):
        raise RetoldError(f"training needs at least {FOLDS} groups of pairs, with different originals")
    return folds


def _planted(pairs: list[Pair], documents: list[Example], rng: random.Random) -> Iterator[Example]:
    """The clean documents and excerpts of them, as they are and with rewrites planted in them."""
    hosts = documents + [each for size in _HOST_WORDS for each in excerpts(documents, size, 50, rng)]
    hosts = [replace(host, collection="clean") for host in hosts]
    yield from hosts
    short = sorted(hosts, key=lambda host: len(host.text))[: max(1, len(hosts) - len(documents))]
    for host in rng.choices(short, k=_EXAMPLES_PER_FOLD):
        chosen = rng.choices(pairs, k=rng.randint(1, 1 + min(3, len(host.text) // 6000)))
        text, spans = plant(host.text, [pair.rewritten for pair in chosen], rng)
        yield replace(host, text=text, spans=spans)


def _swapped(pairs: list[Pair], group: str, rng: random.Random) -> Iterator[Example]:
    """Originals that follow each other are joined into a document, once as they are and once with a rewrite."""
    pairs = list({pair.original: pair for pair in pairs}.values())
    for _ in range(_EXAMPLES_PER_FOLD):
        first, room, texts = rng.randrange(len(pairs)), rng.choice(_HOST_WORDS), list[str]()
        while len(texts) < len(pairs) and (room > 0 or len(texts) < 3):
            texts.append(pairs[(first + len(texts)) % len(pairs)].original + " ")
            room -= len(texts[-1].split())
        yield Example("".join(texts), group, "clean")
        place = rng.randrange(len(texts))
        rewritten, start = pairs[(first + place) % len(pairs)].rewritten, len("".join(texts[:place]))
        texts[place] = rewritten + " "
        yield Example("".join(texts), group, "clean", [(start, start + len(rewritten))])


def _marked_shares(examples: list[Example], marks: list[list[Mark]]) -> MarkedShares:
    found = planted = false = clean = 0
    for example, marked in zip(examples, marks, strict=True):
        for start, end in example.spans:
            planted += end - start
            found += sum(max(0, min(end, mark.end) - max(start, mark.start)) for mark in marked)
        if not example.spans:
            clean += len(example.text)
            false += characters(marked)
    return MarkedShares(found / planted, false / clean)
