"""The checks that the search learns from: honest classes and libraries, with reuse of many kinds planted in them.

The hard negatives are essays on the same prompt, the most similar other original, and other parts of the same
article. Batches run from two documents to thousands, as what the topic explains is judged by the other documents.
"""

import codecs
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sklearn.feature_extraction.text import TfidfVectorizer

from retold.files.pairs import Pair
from retold.scanning.planting import excerpt
from retold.studies.checking.labelled import (
    Batch,
    Labelled,
    opening,
    planted,
    sentences,
    shuffled,
    with_words_changed,
)
from retold.studies.checking.material import Material
from retold.studies.corpora.obfuscation import text_operations
from retold.studies.corpora.overlap import sharing

_CLASS_SIZES = (2, 2, 3, 3, 3, 3, 5, 5, 8, 14, 20, 40, 90)
_LIBRARY_SIZES = (1, 1, 2, 4, 12)
_PASSAGE_WORDS = (40, 70, 110, 150, 150, 250)
_ARTICLE_WORDS, _STOCK_WORDS = 450, 7
_CIPHERED_SHARE = 0.18
_SYLLABLE = re.compile(r"(?:\w{2,3}?[aeiou]\w|\w{4})(?=\w\w)")


def exercises(material: Material, news: Mapping[str, list[str]], seed: int) -> Iterator[Batch]:
    """`news` has honest text in several languages, but no rewrites.

    So a part of the material is given twice more in a cipher, once cut into syllables, as other languages look.
    """
    rng = random.Random(seed)
    yield from Maker(material, rng).batches()
    for language, stories in news.items():
        yield from Maker(Material({language: stories}, []), rng).among_essays()
    for spell in (_cipher, _syllables):
        part = material.part(lambda _: rng.random() < _CIPHERED_SHARE)
        if part.classes and part.rewrites:
            yield from Maker(replace(part, others=()).respelt(spell), rng).batches()


def _cipher(text: str) -> str:
    return codecs.encode(text, "rot13")


def _syllables(text: str) -> str:
    return _SYLLABLE.sub(r"\g<0> ", _cipher(text))


class Maker:
    def __init__(self, material: Material, rng: random.Random) -> None:
        self._material, self._rng = material, rng
        self._essays, self._originals = material.essays(), material.originals()
        self._rewrites = defaultdict[str, list[Pair]](list)
        for pair in material.rewrites:
            self._rewrites[pair.writer].append(pair)
        texts = self._originals.values() or self._essays
        self._vocabulary = [word for text in texts for word in text.split()[:60] if len(word) > 3]

    def batches(self) -> Iterator[Batch]:
        yield from self.among_essays()
        yield from self._stock_phrases()
        yield self.large_library()
        yield from self._small_libraries()

    def among_essays(self) -> Iterator[Batch]:
        for essays in self._material.classes.values():
            sizes = [size for size in _CLASS_SIZES if size < len(essays)]
            yield from (self._class(essays, size) for size in (*sizes, min(len(essays), _CLASS_SIZES[-1])))
            yield from (self._earlier_class(essays) for _ in range(3))
        yield from self._look_alikes()

    def _class(self, essays: list[str], size: int) -> Batch:
        rng, shuffled = self._rng, self._rng.sample(essays, len(essays))
        hosts, outsiders = shuffled[:size], shuffled[size:] or self._essays
        passages = defaultdict[int, list[tuple[str, str]]](list)
        for number in range(round(size * rng.uniform(0, 0.3))):
            members = rng.sample(range(size), min(size, rng.choice((2, 2, 2, 2, 3, 6, 12))))
            origin, versions = self._shared(outsiders, len(members))
            for member, parts in zip(members, versions, strict=True):
                if len(passages[member]) < 3:
                    passages[member] += [(part, origin or f"class {number}") for part in parts]
        if size < 8 and rng.random() < 0.4:
            hosts = [excerpt(host, 100, rng) for host in hosts]
        return Batch([planted(host, passages[number], rng) for number, host in enumerate(hosts)])

    def _shared(self, outsiders: list[str], count: int) -> tuple[str, list[list[str]]]:
        """A passage's origin, and its version for each member of a ring, in one part or two."""
        rng, kind = self._rng, self._rng.random()
        if kind < 0.35 and self._rewrites:
            group = rng.choice(list(self._rewrites))
            rewrites = [
                opening(pair.rewritten, 200) for pair in rng.choices(self._rewrites[group], k=count - 1)
            ]
            return group, [[text] for text in (opening(self._originals[group], 300), *rewrites)]
        donor = rng.choice(outsiders)
        if kind < 0.6 and (found := sentences(donor, 12, 35)):
            sentence = rng.choice(found)
            return donor, [[sentence], *([self._touched(sentence)] for _ in range(count - 1))]
        passage = excerpt(donor, rng.choice(_PASSAGE_WORDS), rng)
        return donor, [[passage], *(self._in_parts(self._edited(passage, donor)) for _ in range(count - 1))]

    def _earlier_class(self, essays: list[str]) -> Batch:
        """Parts of essays, put in essays on other prompts: a topic that stands out, and yet is no reuse."""
        rng, shuffled = self._rng, self._rng.sample(essays, len(essays))
        size = min(len(essays) // 2 + 1, rng.choice((1, 3, 10, 40)))
        parts = [excerpt(essay, rng.choice(_PASSAGE_WORDS), rng) for essay in shuffled[size : size + 12]]
        others = rng.sample(list(self._originals.values()), min(len(self._originals), rng.choice((0, 30))))
        documents = [planted(self._host(essays), [(part, "own")], rng) for part in parts]
        return Batch(documents, [Labelled(text) for text in shuffled[:size] + others])

    def _look_alikes(self) -> Iterator[Batch]:
        """Of all the honest text, the parts that are most alike: as short essays, in others, or with their own."""
        rng, essays = self._rng, [*self._essays, *self._material.others]
        parts = [(essay, excerpt(essay, rng.choice(_PASSAGE_WORDS[2:]), rng)) for essay in essays * 2]
        vectors = TfidfVectorizer(sublinear_tf=True).fit_transform(part for _, part in parts)
        for number in rng.sample(range(len(parts)), 2 * len(self._essays)):
            similarity = vectors @ vectors[number].toarray().ravel()
            nearest = dict(parts[each] for each in (-similarity).argsort(kind="stable")[:12])
            chosen, form = list(nearest.items())[: rng.choice((2, 2, 3, 3, 4, 6))], rng.random()
            if form < 0.55:
                yield Batch([Labelled(part) for _, part in chosen])
            elif form < 0.75:
                yield Batch([Labelled(essay) for essay, _ in chosen])
            else:
                document = planted(self._host(list(nearest)), [(chosen[0][1], "own")], rng)
                yield Batch([document], [Labelled(each[rng.randrange(2)]) for each in chosen[1:]])

    def _stock_phrases(self) -> Iterator[Batch]:
        """Two unrelated texts that have a run of words in common."""
        classes, rng = self._material.classes, self._rng
        texts = [(prompt, essay) for prompt in classes for essay in classes[prompt]]
        texts += [(pair.writer, pair.rewritten) for pair in self._material.rewrites]
        links = [
            pair
            for pair in sharing([text for _, text in texts], _STOCK_WORDS)
            if len({texts[n][0] for n in pair}) > 1
        ]
        for one, other in rng.sample(links, min(len(links), len(self._essays))):
            yield Batch([Labelled(texts[one][1])], [Labelled(texts[other][1])])

    def large_library(self) -> Batch:
        present = [group for group in self._originals if self._rng.random() < 0.85] or list(self._originals)
        documents = [self._document(pair, self._rng.choice(present)) for pair in self._material.rewrites]
        return Batch(documents, [Labelled.whole(self._originals[group], group) for group in present])

    def _small_libraries(self) -> Iterator[Batch]:
        rng, groups = self._rng, list(self._originals)
        vectors = TfidfVectorizer(sublinear_tf=True).fit_transform(self._originals.values())
        for number in rng.sample(range(len(groups)), len(groups) * 2 // 3):
            nearest = (-(vectors @ vectors[number].T).toarray().ravel()).argsort(kind="stable")[:14]
            group, others = groups[number], [groups[each] for each in nearest if each != number]
            present = [group, *others[1 : rng.choice(_LIBRARY_SIZES)]]
            sources = [Labelled.whole(self._originals[each], each) for each in present]
            documents = [
                self._document(rng.choice(self._rewrites[each]), group) for each in (group, *others[:1])
            ]
            if len(sources[0].text.split()) > _ARTICLE_WORDS and rng.random() < 0.6:
                sources[0], documents[0] = self._same_article(rng.choice(self._rewrites[group]))
                del documents[1:]
            if rng.random() < 0.12:
                sources += [sources[0]] * rng.choice((1, 3, 10, 40))
            yield Batch(documents, sources)
            if len(found := sentences(self._originals[group])) >= 10 and rng.random() < 0.5:
                halves = " ".join(found[: len(found) // 2]), " ".join(found[len(found) // 2 :])
                yield Batch([Labelled(opening(half, 300)) for half in halves])

    def _same_article(self, pair: Pair) -> tuple[Labelled, Labelled]:
        """The start of an article, and a rewrite of its end, with or without one of that start."""
        original, rewritten = sentences(pair.original), sentences(pair.rewritten)
        source, ending = (
            " ".join(original[: len(original) * 2 // 5]),
            " ".join(rewritten[-len(rewritten) // 3 :]),
        )
        start = " ".join(rewritten[: max(1, len(rewritten) // 4)])
        passages = [(start, pair.writer)] * (self._rng.random() < 0.5)
        return Labelled.whole(source, pair.writer), planted(ending, passages, self._rng)

    def _document(self, pair: Pair, other: str) -> Labelled:
        """A rewrite, alone or in an honest essay, and often a sentence or a clause of another original."""
        rng, kind, length = self._rng, self._rng.random(), self._rng.choice(_PASSAGE_WORDS)
        if kind < 0.15:
            return Labelled.whole(pair.rewritten, pair.writer)
        text = pair.original if rng.random() < 0.1 else pair.rewritten
        passage = opening(text, length) if kind < 0.55 else excerpt(text, length, rng)
        if rng.random() < 0.05:
            passage = shuffled(opening(pair.original, 3 * length), rng)
        passages = [(part, pair.writer) for part in self._in_parts(passage)]
        if found := sentences(self._originals[other], 9, 32):
            sentence = rng.choice(found)
            if rng.random() < 0.2:
                sentence = " ".join(sentence.split()[rng.randrange(4) :][: rng.randint(12, 20)])
            for _ in range(rng.choice((0, 1, 1, 1, 1, 3))):
                passages.insert(rng.choice((0, len(passages))), (self._touched(sentence), other))
        host = self._host()
        return planted(
            excerpt(host, rng.choice((15, 30, 60)), rng) if rng.random() < 0.3 else host, passages, rng
        )

    def _host(self, avoided: list[str] | None = None) -> str:
        essays = self._rng.choices(self._essays, k=8)
        return next((essay for essay in essays if essay not in (avoided or ())), "")

    def _touched(self, sentence: str) -> str:
        count = self._rng.choice((0, 1, 2, 2)) * (len(sentence.split()) >= 12)
        return with_words_changed(sentence, count, self._vocabulary, self._rng)

    def _edited(self, passage: str, donor: str) -> str:
        """As it is, or with up to a third of its words replaced, moved, dropped or added."""
        rng, rate = self._rng, self._rng.choice((0, 0, 0, 0.1, 0.2, 0.35))
        tokens = text_operations([(word, "") for word in passage.split()], rate / 2, rng)
        edited = " ".join(word for word, _ in tokens)
        return with_words_changed(
            edited, round(rate * len(tokens) / 2), donor.split() + self._vocabulary[:500], rng
        )

    def _in_parts(self, passage: str) -> list[str]:
        """Now and then in two, so that the writer's own words come between."""
        found = sentences(passage)
        if len(found) < 4 or self._rng.random() < 0.6:
            return [passage]
        cut = self._rng.randint(2, len(found) - 2)
        return [" ".join(found[:cut]), " ".join(found[cut:])]
