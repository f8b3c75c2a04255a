"""Pairs of texts, with and without reuse, on which alignment by meaning is trained and measured.

A pair's `group` is `honest.<kind>` if neither text was taken from the other, and else `<task>.<form>.<kind>`:
a rewrite or a translation, whole or planted in another text. Its `name` is its prompt or its original's group.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from retold.files.pairs import Pair as Rewrite
from retold.meaning.encoding.units import units
from retold.pan.cases import Case, Span
from retold.pan.pairs import Pair
from retold.scanning.planting import insert
from retold.studies.checking.material import is_held_out, read_journal, read_material, training_material
from retold.studies.corpora.overlap import SharedContent
from retold.studies.corpora.pairs import cut_pairs
from retold.studies.corpora.sampling import sample
from retold.studies.corpora.store import read_cases, read_documents, stored_pairs

HONEST = "honest"
_PEOPLE, _MACHINES = "person-", "machine-"
# Encoding takes most of the time, so each kind gives only so many characters, both sides together.
_REWRITE_CHARACTERS, _TRANSLATION_CHARACTERS = 36_000, 18_000
_PLANTED_WORDS, _PLANTED_SENTENCES = 150, 5
_CLASS, _HELD_OUT_CLASS, _FEWEST_OF_KIND = 6, 13, 6
_ALIKE_CLASSMATES, _ALIKE_PUPILS, _ALIKE_PAPERS = 3, 20, 8
_ARTICLE_SENTENCES, _SHARED_RUN = 12, 20


def exercises(corpus: Path, held_out: bool, seed: int) -> list[Pair]:
    """From the prompts and groups of a corpus like `modern-reuse` that are held out, or from the others."""
    material = (
        read_material(corpus).part(is_held_out) if held_out else training_material(corpus, None, 0, seed)
    )
    count, rng = _HELD_OUT_CLASS if held_out else _CLASS, random.Random(seed)
    classes = {prompt: sample(essays, count, seed) for prompt, essays in material.classes.items()}
    pairs = []
    for prompt, essays in classes.items():
        closest = _most_alike("closest_classmates", material.classes[prompt], _ALIKE_CLASSMATES, prompt)
        # These are encoded anyway, so to learn from they are paired with all the others too.
        more = [] if held_out else [text for pair in closest for text in (pair.text, pair.source)]
        together = combinations(dict.fromkeys(essays + more), 2)
        pairs += closest + [_honest("classmates", prompt, *texts) for texts in together]
    if held_out:
        pairs += _most_alike("papers", read_journal(corpus), _ALIKE_PAPERS)
    else:
        pairs += _most_alike("pupils", material.others, _ALIKE_PUPILS)
    maker = _Maker([essay for essays in classes.values() for essay in essays], held_out, rng)
    for rewrites in _by_kind(material.rewrites).values():
        pairs += maker.of_rewrites(_within(rewrites, _REWRITE_CHARACTERS, rng))
    cases = [
        case
        for case in read_cases(corpus)
        if case.kind.startswith((_PEOPLE, _MACHINES)) and is_held_out(case.writer) == held_out
    ]
    translations = _by_kind(cut_pairs(cases, read_documents(corpus)).pairs)
    news = {
        each.original: None
        for kind in translations
        if kind.startswith(_PEOPLE)
        for each in translations[kind]
    }
    pairs += _most_alike("news", list(news), len(news))
    for kind in translations.values():
        pairs += maker.of_translations(_within(kind, _TRANSLATION_CHARACTERS, rng), kind)
    return [pair for pair in pairs if held_out or pair.cases or _are_unrelated(pair.text, pair.source)]


def _are_unrelated(text: str, source: str) -> bool:
    """Honest texts may quote one speech or reading. They are measured, but must not teach that copying is honest."""
    return not SharedContent([source], _SHARED_RUN).found_in(text)


def honest_answers(corpus: Path | None, held_out: bool) -> list[Pair]:
    """Students' answers that were written without the set source, against it and against each other.

    They explain the same facts in much the same order. There are few, so each pair is learnt from both ways round.
    """
    texts: dict[str, list[str]] = {}
    for each in stored_pairs(corpus) if corpus else ():
        if each.group == "non" and is_held_out(each.source_name) == held_out:
            texts.setdefault(each.source_name, [each.source]).append(each.text)
    return [
        _honest("answers", question, text, source)
        for question, own in texts.items()
        for source, text in (combinations(own, 2) if held_out else permutations(own, 2))
    ]


def _by_kind(rewrites: Sequence[Rewrite]) -> dict[str, list[Rewrite]]:
    kinds = defaultdict(list)
    for each in rewrites:
        kinds[each.kind].append(each)
    return kinds


def _within(rewrites: Sequence[Rewrite], characters: int, rng: random.Random) -> list[Rewrite]:
    """A random choice of about this many characters."""
    shuffled = rng.sample(list(rewrites), len(rewrites))
    sizes = np.cumsum([len(each.original) + len(each.rewritten) for each in shuffled])
    return shuffled[: max(_FEWEST_OF_KIND, int(sizes.searchsorted(characters)) + 1)]


def _similarities(texts: Sequence[str]) -> NDArray[np.float64]:
    """Cosines of TF-IDF, with 0 on the diagonal."""
    vectors = TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
    return np.multiply((vectors @ vectors.T).toarray(), 1 - np.eye(len(texts)))


def _most_alike(kind: str, texts: Sequence[str], count: int, name: str = "") -> list[Pair]:
    """Of all pairs of these independent texts, the few that share most words."""
    if len(texts) < 2:
        return []
    similarities = _similarities(texts)
    ranked = sorted(combinations(range(len(texts)), 2), key=lambda pair: -similarities[pair])
    return [_honest(kind, name or str(one), texts[one], texts[other]) for one, other in ranked[:count]]


def _honest(kind: str, name: str, text: str, source: str) -> Pair:
    return Pair(name, name, text, source, group=f"{HONEST}.{kind}")


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in units(text).tolist()]


class _Maker:
    """Held-out passages have fixed lengths. Those to learn from vary, and each gives more than one exercise."""

    def __init__(self, essays: list[str], held_out: bool, rng: random.Random) -> None:
        self._essays, self._held_out, self._rng = essays, held_out, rng

    def of_rewrites(self, rewrites: list[Rewrite]) -> Iterator[Pair]:
        for each, other in zip(rewrites, _nearest(rewrites, rewrites), strict=True):
            found = _sentences(each.rewritten)
            words = np.cumsum([len(sentence.split()) for sentence in found])
            yield self._reuse("rewrites", each, each.rewritten, each.original)
            opening = " ".join(found[: words.searchsorted(_PLANTED_WORDS) + 1])
            yield self._reuse("rewrites", each, opening, each.original, self._rng.choice(self._essays))
            if not self._held_out:
                host = other.rewritten if other else self._rng.choice(self._essays)
                yield self._reuse("rewrites", each, self._some(found), each.original, host)
            if other:
                yield _honest("one_subject", each.writer, each.rewritten, other.original)
            yield from _halves(each, found)

    def of_translations(self, chosen: list[Rewrite], kind: list[Rewrite]) -> Iterator[Pair]:
        """People translated from English, whose side is then planted in an essay, as if it were the translation."""
        for each, other in zip(chosen, _nearest(chosen, kind), strict=True):
            yield self._reuse("translations", each, each.rewritten, each.original)
            host = self._rng.choice(self._essays)
            if each.kind.startswith(_PEOPLE):
                yield self._reuse(
                    "translations", each, self._some(_sentences(each.original)), each.rewritten, host
                )
            passage = self._some(_sentences(each.rewritten))
            if each.kind.endswith("-en"):
                yield self._reuse("translations", each, passage, each.original, host)
            elif hosts := [host.rewritten for host in chosen if host.writer != each.writer]:
                yield self._reuse("translations", each, passage, each.original, self._rng.choice(hosts))
            if other and (self._held_out or _are_unrelated(other.original, each.original)):
                yield _honest("other_language", each.writer, other.original, each.rewritten)
            yield from _halves(each, _sentences(each.rewritten))

    def _some(self, sentences: list[str]) -> str:
        count = _PLANTED_SENTENCES if self._held_out else self._rng.randint(2, 7)
        first = self._rng.randint(0, max(0, len(sentences) - count))
        return " ".join(sentences[first : first + count])

    def _reuse(self, task: str, rewrite: Rewrite, passage: str, source: str, host: str = "") -> Pair:
        """Which part of the source a planted passage came from is not known, so the case claims all of it."""
        text, name = passage, rewrite.writer
        span = (0, len(passage))
        if host:
            text, [span] = insert(host, [passage], [self._rng.choice([0, *units(host)[:, 0].tolist()])], " ")
        case = Case(Span(name, *span), Span(name, 0, len(source)))
        return Pair(
            name, name, text, source, [case], f"{task}.{'planted' if host else 'whole'}.{rewrite.kind}"
        )


def _nearest(chosen: list[Rewrite], among: list[Rewrite]) -> list[Rewrite | None]:
    """For each, the rewrite of another group whose original is most like its own."""
    similarities = _similarities([each.original for each in (*chosen, *among)])[:, len(chosen) :]
    return [
        next(
            (among[place] for place in (-row).argsort(kind="stable") if among[place].writer != each.writer),
            None,
        )
        for each, row in zip(chosen, similarities, strict=False)
    ]


def _halves(rewrite: Rewrite, rewritten: list[str]) -> Iterator[Pair]:
    """The end of a rewritten article and the start of its original: one subject and the same names, but no reuse."""
    original = _sentences(rewrite.original)
    if min(len(original), len(rewritten)) >= _ARTICLE_SENTENCES:
        texts = " ".join(rewritten[-len(rewritten) // 3 :]), " ".join(original[: len(original) * 2 // 5])
        yield _honest("one_article", rewrite.writer, *texts)
