"""Real people's text for training and measuring the check, split so that no prompt or original is on both sides."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

from retold.files.pairs import Pair
from retold.studies.corpora.modern import JOURNAL, kind_and_group
from retold.studies.corpora.pairs import cut_pairs
from retold.studies.corpora.sampling import sample
from retold.studies.corpora.store import read_cases, read_documents

_HELD_OUT = 0.34
_SAME_PROMPT, _SAME_TEXT = 0.3, 0.9  # as the cosine of two texts
_LEARNERS, _PUPILS, _REVISED, _TRANSLATED = "learner", "school", "revised", ("person-", "machine-")


@dataclass(frozen=True)
class Material:
    classes: dict[str, list[str]]
    """Essays that were each written alone, by prompt."""
    rewrites: list[Pair]
    """The `writer` of each is its group, which rewrites of one original share."""
    others: Sequence[str] = ()
    """Honest essays that belong to no known class."""

    def part(self, keeps: Callable[[str], bool]) -> "Material":
        """The prompts and groups whose names `keeps` accepts."""
        classes = {prompt: essays for prompt, essays in self.classes.items() if keeps(prompt)}
        return Material(classes, [pair for pair in self.rewrites if keeps(pair.writer)], self.others)

    def respelt(self, spell: Callable[[str], str]) -> "Material":
        return Material(
            {prompt: list(map(spell, essays)) for prompt, essays in self.classes.items()},
            [
                replace(pair, original=spell(pair.original), rewritten=spell(pair.rewritten))
                for pair in self.rewrites
            ],
            list(map(spell, self.others)),
        )

    def originals(self) -> dict[str, str]:
        """By group."""
        return {pair.writer: pair.original for pair in self.rewrites}

    def essays(self) -> list[str]:
        return [essay for essays in self.classes.values() for essay in essays]


def is_held_out(group: str) -> bool:
    return random.Random(group).random() < _HELD_OUT


def read_material(corpus: Path) -> Material:
    """The learners' classes and the rewrites by teachers and models, from a corpus like `modern-reuse`."""
    classes = defaultdict(list)
    for document in read_documents(corpus):
        kind, prompt = kind_and_group(document.name)
        if kind == _LEARNERS:
            classes[prompt].append(document.text)
    cases = [case for case in read_cases(corpus) if not case.kind.startswith((_REVISED, *_TRANSLATED))]
    return Material(dict(classes), cut_pairs(cases, read_documents(corpus)).pairs)


def training_material(corpus: Path, paraphrases: Path | None, count: int, seed: int) -> Material:
    """The prompts and groups that are not held out, with pupils' essays and `count` of people's paraphrases.

    A few originals are in the corpus twice, as two groups. They would sit on both sides, or pass for unrelated texts.
    """
    whole = read_material(corpus)
    originals = whole.originals()
    vectors = TfidfVectorizer().fit_transform(originals.values())
    twice = ((vectors @ vectors.T) > _SAME_TEXT).sum(axis=1).A1 > 1
    doubled = {group for group, is_twice in zip(originals, twice, strict=True) if is_twice}
    material = whole.part(lambda group: not is_held_out(group) and group not in doubled)
    more = read_paraphrases(paraphrases, count, seed) if paraphrases else []
    return Material(material.classes, material.rewrites + more, read_pupils(corpus, whole.classes))


def read_paraphrases(corpus: Path, count: int, seed: int) -> list[Pair]:
    """People's paraphrases of different originals, from a corpus like Webis-CPC-11."""
    cases = [case for case in read_cases(corpus) if case.kind == "simulated"]
    pairs = {
        pair.original: pair for pair in cut_pairs(sample(cases, count, seed), read_documents(corpus)).pairs
    }
    return [replace(pair, writer=pair.source) for pair in pairs.values()]


def read_pupils(corpus: Path, classes: Mapping[str, Sequence[str]]) -> list[str]:
    """Honest essays on set readings, which share many facts and names.

    Their prompts are not named, so any essay that reads like one of the held-out `classes` is left out.
    """
    essays = [each.text for each in read_documents(corpus) if kind_and_group(each.name)[0] == _PUPILS]
    held_out = [essay for prompt in classes if is_held_out(prompt) for essay in classes[prompt]]
    if not essays or not held_out:
        return essays
    vectors = TfidfVectorizer(stop_words="english").fit_transform(essays + held_out)
    nearest = (vectors[: len(essays)] @ vectors[len(essays) :].T).max(axis=1).toarray().ravel()
    return [essay for essay, similarity in zip(essays, nearest, strict=True) if similarity < _SAME_PROMPT]


def read_journal(corpus: Path) -> list[str]:
    return [each.text for each in read_documents(corpus) if kind_and_group(each.name)[0] == JOURNAL]


def read_news(corpus: Path, held_out: bool) -> dict[str, list[str]]:
    """By language: news stories from different outlets, some on one event, in English and as people translated them."""
    stories = defaultdict[str, dict[str, str]](dict)
    for document in read_documents(corpus):
        kind, group = kind_and_group(document.name)
        if kind.startswith(_TRANSLATED[0]) and is_held_out(group) == held_out:
            stories[document.language][group] = document.text
    return {language: list(texts.values()) for language, texts in stories.items()}
