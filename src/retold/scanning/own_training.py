"""A scanner adapted to a user's own pairs."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from retold.errors import RetoldError
from retold.files.pairs import Pair
from retold.scanning.marking import Mark
from retold.scanning.model import Model
from retold.scanning.planting import Example, excerpts, plant
from retold.scanning.scan import shipped_model
from retold.scanning.tokens import tokenise
from retold.scanning.training import FOLDS, adapt
from retold.text.words import words

FEWEST_PAIRS = 40

_EXAMPLES_PER_FOLD = 150
_HOST_WORDS = (400, 1000, 2500)


@dataclass(frozen=True)
class Trial:
    """Shares of characters that were marked, in examples that the model had not learnt from."""

    rewritten: float
    clean: float


@dataclass(frozen=True)
class Adapted:
    model: Model
    before: Trial
    """The shipped model's."""
    after: Trial


def train_scan(pairs: Sequence[Pair], clean: Sequence[str] = (), seed: int = 0) -> Adapted:
    """Rewrites are planted in the `clean` documents or, without any, stand in for their originals."""
    rng = random.Random(seed)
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

    shipped = shipped_model()
    trained = adapt(shipped, examples, seed)
    provenance = {"pairs": len(pairs), "clean": len(hosts), "seed": seed, "adapted_from": shipped.provenance}
    before = [shipped.scores(tokenise(each.text)).marks(shipped.threshold) for each in trained.examples]
    after = [scores.marks(trained.model.threshold) for scores in trained.scores]
    model = replace(trained.model, provenance=provenance)
    return Adapted(model, _trial(trained.examples, before), _trial(trained.examples, after))


def _wording(text: str) -> bytes:
    return words(text).hashes.tobytes()


def _folds(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """A group stays in one fold. So does an original: its rewrites by other folds' groups are left out."""
    groups: dict[str | bytes, list[Pair]] = {}
    for pair in pairs:
        groups.setdefault(pair.writer or _wording(pair.original), []).append(pair)
    folds: list[list[Pair]] = [[] for _ in range(FOLDS)]
    homes: dict[bytes, int] = {}
    for group in groups.values():
        fold = min(range(FOLDS), key=lambda each: len(folds[each]))
        folds[fold] += [pair for pair in group if homes.setdefault(_wording(pair.original), fold) == fold]
    if not all(folds):
        raise RetoldError(f"training needs at least {FOLDS} groups of pairs, with different originals")
    return folds


def _planted(pairs: list[Pair], documents: list[Example], rng: random.Random) -> Iterator[Example]:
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


def _trial(examples: list[Example], marks: list[list[Mark]]) -> Trial:
    found = planted = false = clean = 0
    for example, marked in zip(examples, marks, strict=True):
        for start, end in example.spans:
            planted += end - start
            found += sum(max(0, min(end, mark.end) - max(start, mark.start)) for mark in marked)
        if not example.spans:
            clean += len(example.text)
            false += sum(mark.end - mark.start for mark in marked)
    return Trial(found / planted, false / clean)
