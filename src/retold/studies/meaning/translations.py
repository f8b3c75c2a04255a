"""Translated texts, and checks in which some of their sentences are planted."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from retold.studies.checking.labelled import Batch, Labelled, planted
from retold.studies.corpora.pairs import cut_pairs
from retold.studies.corpora.store import read_cases, read_documents
from retold.studies.meaning.topics import nearest_texts

NEWS = "person-"
"""The kinds that begin so are the same news stories, as people translated them."""

_KINDS = (NEWS, "machine-")
_SENTENCES = (2, 3, 3, 4, 5, 5, 5, 8)


class Story(NamedTuple):
    """A text in two languages, a sentence in each line."""

    group: str
    source: list[str]
    translation: list[str]

    def reversed(self) -> "Story":
        return Story(self.group, self.translation, self.source)

    def lines(self, count: int, rng: random.Random) -> str:
        """So many of the translation's sentences in a row."""
        first = rng.randrange(max(1, len(self.translation) - count + 1))
        return " ".join(self.translation[first : first + count])


def read_stories(corpus: Path) -> dict[str, list[Story]]:
    """By kind, which names the two languages."""
    cases = [case for case in read_cases(corpus) if case.kind.startswith(_KINDS)]
    stories = defaultdict(list)
    for pair in cut_pairs(cases, read_documents(corpus)).pairs:
        stories[pair.kind].append(Story(pair.writer, pair.original.splitlines(), pair.rewritten.splitlines()))
    return dict(stories)


def exercises(
    kinds: Mapping[str, Sequence[Story]], essays: Sequence[str], rng: random.Random
) -> Iterator[Batch]:
    """The hard negatives are the most similar other story, often of the same event, and the rest of a story."""
    for given in kinds.values():
        nearest = nearest_texts([" ".join(each.source) for each in given], 3)
        for stories in (given, [each.reversed() for each in given]):
            sources = [Labelled.whole(" ".join(each.source), each.group) for each in stories]
            present = [each for each in sources if rng.random() < 0.85] or sources
            yield Batch([_document(each, stories, essays, rng) for each in stories], present)
            for story, source, others in zip(stories, sources, nearest, strict=True):
                if (form := rng.random()) < 0.35:
                    library = [source] * (rng.random() < 0.6) + [
                        sources[each] for each in others[: rng.choice((1, 3))]
                    ]
                    yield Batch([_document(story, stories, essays, rng)], library or [source])
                elif form < 0.7 and len(story.source) == len(story.translation) >= 8:
                    yield _same_story(story, rng)


def _document(story: Story, others: Sequence[Story], essays: Sequence[str], rng: random.Random) -> Labelled:
    if (form := rng.random()) < 0.1:
        return Labelled.whole(" ".join(story.translation), story.group)
    passage = story.lines(rng.choice(_SENTENCES), rng), story.group
    if form < 0.3 and (host := rng.choice(others)).group != story.group:
        return planted("", [(host.lines(5, rng), host.group), passage], rng)
    return planted(rng.choice(essays), [passage], rng)


def _same_story(story: Story, rng: random.Random) -> Batch:
    """The first half of a story, and a translation of the second, with some of the first in it."""
    half = len(story.source) // 2
    opening = story._replace(translation=story.translation[:half])
    passages = [(opening.lines(rng.choice(_SENTENCES), rng), story.group)] * (rng.random() < 0.7)
    document = planted(" ".join(story.translation[half:][:12]), passages, rng)
    return Batch([document], [Labelled.whole(" ".join(story.source[:half]), story.group)])
