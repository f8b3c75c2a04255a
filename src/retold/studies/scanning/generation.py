"""Examples made from clean documents: excerpts, excerpts with slips, and excerpts with planted passages."""

import random
from collections.abc import Mapping
from itertools import cycle

from pydantic import BaseModel

from retold.scanning.planting import Example, Spans, excerpt, excerpts, plant
from retold.studies.corpora.obfuscation import text_operations

_HOST_WORDS = (400, 800, 1500, 3000, 6000)
_PASSAGE_WORDS = (60, 120, 250, 500)
_PLANTED_KINDS = ("copied", "paraphrased", "garbled", "garbled_in_place")
_SAME_GENRE = 0.6
_GARBLING_RATES, _SLIP_RATES = (0.1, 0.4), (0.02, 0.2)


class Sizes(BaseModel):
    """How many examples come from each collection of clean documents, for development and again for reporting."""

    documents: int
    characters: int
    excerpts: list[dict[str, int]]
    planted: int


def generate(
    pools: Mapping[str, list[Example]], paraphrases: list[str], sizes: Sizes, rng: random.Random
) -> list[Example]:
    """Whole documents, excerpts of each length, and excerpts with slips or with passages planted in them."""
    examples = []
    for pool in pools.values():
        room = sizes.characters
        for document in rng.sample(pool, len(pool)):
            if room > 0:
                examples.append(document)
                room -= len(document.text)
        for wanted in sizes.excerpts:
            examples += excerpts(pool, wanted["words"], wanted["count"], rng)
        hosts = [
            h
            for length in _HOST_WORDS
            for h in excerpts(pool, length, sizes.planted // len(_HOST_WORDS), rng)
        ]
        examples += [Example(_with_slips(host.text, rng), host.group, "clumsy") for host in hosts[::3]]
        for host, kind in zip(hosts, cycle(_PLANTED_KINDS)):
            donors = pool if rng.random() < _SAME_GENRE else rng.choice([p for p in pools.values() if p])
            texts = [donor.text for donor in donors if donor.group != host.group]
            if texts := paraphrases if kind == "paraphrased" else texts:
                text, spans = _with_passages(host.text, kind, texts, rng)
                examples.append(
                    Example(text, host.group, f"planted.{pool[0].collection}", spans, [kind] * len(spans))
                )
    return examples


def _with_slips(text: str, rng: random.Random) -> str:
    """One writer's slips, all through a text: words out of place, left out or misspelt."""
    rate = rng.uniform(*_SLIP_RATES)
    tokens = _garble(text, rate, rng).split()
    return " ".join(word[:-2] + word[:-3:-1] if rng.random() < rate / 3 else word for word in tokens)


def _with_passages(host: str, kind: str, donors: list[str], rng: random.Random) -> tuple[str, Spans]:
    """The host with passages of one of the `_PLANTED_KINDS` in it, and where they are."""

    def passage(text: str) -> str:
        return excerpt(text, min(len(host) // 18, rng.choice(_PASSAGE_WORDS)), rng)

    rate = rng.uniform(*_GARBLING_RATES)
    if kind == "garbled_in_place":
        before, own, after = host.partition(passage(host))
        garbled = _garble(own, rate, rng)
        return before + garbled + after, [(len(before), len(before) + len(garbled))]
    passages = [
        passage(text) for text in rng.choices(donors, k=rng.randint(1, 1 + min(3, len(host) // 6000)))
    ]
    return plant(
        host, [_garble(each, rate, rng) for each in passages] if kind == "garbled" else passages, rng
    )


def _garble(text: str, rate: float, rng: random.Random) -> str:
    """Replace, move, remove or insert this share of the words."""
    edited = text_operations([(word, "") for word in text.split()], rate, rng)
    return " ".join(word for word, _ in edited)
