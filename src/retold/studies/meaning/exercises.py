"""The checks that the matcher by meaning learns from: those of the search by words, and some of its own."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from retold.scanning.planting import excerpt
from retold.studies.checking.books import Books
from retold.studies.checking.exercises import Maker
from retold.studies.checking.labelled import UNKNOWN, Batch, Labelled, Piece, opening, planted
from retold.studies.checking.material import Material
from retold.studies.meaning import translations
from retold.studies.meaning.topics import nearest_texts
from retold.studies.meaning.translations import NEWS

_SMALL_BATCH, _SMALL_BATCHES_KEPT = 6, 0.6
_JOINED = 4
_PASSAGE_WORDS = (60, 100, 150, 150)
_BOOK_CHARACTERS, _OTHER_BOOKS, _OTHER_DOCUMENTS = 30_000, 400, 60
_AROUND_CASE, _ESSAYS_AMONG_BOOKS = 4000, 200


def exercises(
    material: Material,
    stories: Mapping[str, Sequence[translations.Story]],
    seed: int,
) -> Iterator[Batch]:
    rng = random.Random(seed)
    for batch in Maker(material, rng).batches():
        if len(batch.documents) > _SMALL_BATCH or rng.random() < _SMALL_BATCHES_KEPT:
            yield batch
    if news := {
        each.group: " ".join(each.source)
        for kind in stories
        if kind.startswith(NEWS)
        for each in stories[kind]
    }:
        yield from Maker(Material({NEWS: list(news.values())}, []), rng).among_essays()
    yield _long_essays(material)
    yield from _on_topic(material, rng)
    yield from translations.exercises(stories, material.essays(), rng)


def _long_essays(material: Material) -> Batch:
    """Several essays on a prompt as one, so that every document has many near places in each of the others."""
    essays = material.essays()
    return Batch(
        [Labelled(" ".join(essays[first : first + _JOINED])) for first in range(0, len(essays), _JOINED)]
    )


def _on_topic(material: Material, rng: random.Random) -> Iterator[Batch]:
    """A rewrite inside the honest text that is nearest to its subject, so that the subject does not mark it out."""
    originals, rewrites = material.originals(), defaultdict(list)
    for pair in material.rewrites:
        rewrites[pair.writer].append(pair.rewritten)
    groups, texts = list(originals), [*originals.values(), *material.others]
    for group, others in zip(groups, nearest_texts(texts, 12), strict=False):
        if others:
            host, length = others.pop(rng.randrange(min(3, len(others)))), rng.choice(_PASSAGE_WORDS)
            rewrite = rng.choice(rewrites[group])
            passage = opening(rewrite, length) if rng.random() < 0.4 else excerpt(rewrite, length, rng)
            rivals = [Labelled(texts[each]) for each in others[: rng.choice((0, 0, 2, 11))]]
            document = planted(excerpt(texts[host], 250, rng), [(passage, group)], rng)
            yield Batch([document], [Labelled.whole(originals[group], group), *rivals])


def among_books(books: Books, material: Material, seed: int) -> Batch:
    """A large library, with the documents cut to the start of each translated case, or to their opening.

    The books' cases in one language are made by shuffling words, which the search by words finds, so they are not
    labelled. Essays with rewrites take their place, or nothing in the language of so large a library would be reuse.
    """
    rng, in_source = random.Random(seed), defaultdict(list)
    essays = Maker(material, rng).large_library()
    documents = rng.sample(essays.documents, min(len(essays.documents), _ESSAYS_AMONG_BOOKS))
    translated = {name: books.translated(name) for name in books.documents}
    others = [name for name, cases in translated.items() if not cases]
    parts = [(name, 0, _BOOK_CHARACTERS) for name in rng.sample(others, min(len(others), _OTHER_DOCUMENTS))]
    for name, cases in translated.items():
        end = 0
        for start in sorted(case.passage.start for case in cases):
            if start >= end:
                parts.append((name, max(end, start - _AROUND_CASE), end := start + _AROUND_CASE))
    for name, start, end in parts:
        pieces = []
        for case in books.cases[name]:
            origin = f"{name} {case.passage.start}" if case in translated[name] else UNKNOWN
            if case.passage.start < end and start < case.passage.end:
                pieces.append(Piece(max(0, case.passage.start - start), case.passage.end - start, origin))
                if case.source and origin != UNKNOWN:
                    in_source[case.source.document].append(Piece(case.source.start, case.source.end, origin))
        documents.append(Labelled(books.documents[name][start:end], pieces))
    names = {*in_source, *rng.sample(list(books.sources), min(len(books.sources), _OTHER_BOOKS))}
    sources = [Labelled(books.sources[name], in_source[name]) for name in sorted(names)]
    return Batch(documents, sources + essays.sources)
