"""A corpus in PAN-PC's layout as one check: its development or its reporting documents against all its sources."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from retold.pan.cases import Case
from retold.scanning.planting import excerpt
from retold.studies.checking.labelled import (
    UNKNOWN,
    Batch,
    Labelled,
    Piece,
    planted,
    sentences,
    shuffled,
    with_words_changed,
)
from retold.studies.corpora.pan_pc import is_development
from retold.studies.corpora.store import read_cases, read_documents

WORDINGS = {"none": "verbatim", "low": "light", "high": "heavy"}
"""The kinds of case that are scored, and the wording that a check should report for each."""

_SIZES, _LONGEST = (900, 1200, 1800, 3000), 5000  # characters
_MARGINS = (0, 2000, 10_000, 30_000)


@dataclass(frozen=True)
class Books:
    sources: dict[str, str]
    documents: dict[str, str]
    cases: dict[str, list[Case]]
    """All those of each document."""
    scored: dict[str, list[Case]]
    """Those that are not translated, and whose source is present."""

    @classmethod
    def read(cls, corpus: Path, last_development: int, development: bool) -> "Books":
        cases, sources, documents, english = defaultdict(list), {}, {}, set()
        for case in read_cases(corpus):
            cases[case.passage.document].append(case)
        for each in read_documents(corpus):
            if each.role == "source":
                sources[each.name] = each.text
                english |= {each.name} if each.language == "en" else set()
            elif is_development(each.name, bool(cases[each.name]), last_development) == development:
                documents[each.name] = each.text
        scored = {
            name: [c for c in cases[name] if c.source and c.source.document in english and c.kind in WORDINGS]
            for name in documents
        }
        return cls(sources, documents, cases, scored)

    def translated(self, name: str) -> list[Case]:
        """A document's translated cases whose source is present."""
        cases = (case for case in self.cases[name] if case.kind == "translated")
        return [case for case in cases if case.source and case.source.document in self.sources]

    def exercises(self, characters: int, count: int, seed: int) -> Iterator[Batch]:
        """`count` pairs of neighbouring passages of a book, which share its names but no text; and one large check.

        That has the opening `characters` of each document, and `count` short texts with sentences of the
        sources in them, or a passage shuffled from end to end. Such passages are also checked against their part
        of a book alone, where no other source shows how rare their words are.
        """
        rng, in_source, documents = random.Random(seed), defaultdict(list), []
        long = [name for name, text in self.sources.items() if len(text) > 4 * _LONGEST]
        for name in rng.choices(long, k=count) if long else ():
            text, size = self.sources[name], rng.choice(_SIZES)
            start = rng.randrange(len(text) - 3 * _LONGEST)
            ours, theirs = text[start : start + size], text[start + size : start + size + rng.choice(_SIZES)]
            yield Batch([Labelled(ours)], [Labelled(theirs)])
        for name, text in self.documents.items():
            pieces = []
            for case in self.cases[name]:
                origin = f"{name} {case.passage.start}" if case in self.scored[name] else UNKNOWN
                if case.kind != "translated":  # names that a translation keeps are not shared wording
                    pieces.append(Piece(case.passage.start, case.passage.end, origin))
                if case.source and origin != UNKNOWN:
                    in_source[case.source.document].append(Piece(case.source.start, case.source.end, origin))
            documents.append(Labelled(text[:characters], pieces))
        hosts = [text for name, text in self.documents.items() if not self.cases[name]]
        for number in range(count if long and hosts else 0):
            host, passages = excerpt(rng.choice(hosts), 300, rng), []
            for name in rng.choices(long, k=3 if number % 4 else 1):
                piece, text = self._sentence(name, host, rng) if number % 4 else self._shuffled(name, rng)
                in_source[name].append(piece)
                passages.append((text, piece.origin))
            documents.append(planted(host, passages, rng))
        for name in rng.choices(long, k=count // 4) if long and hosts else ():
            (start, end, origin), text = self._shuffled(name, rng)
            first = max(0, start - rng.choice(_MARGINS))
            source = self.sources[name][first : end + rng.choice(_MARGINS)]
            document = planted(excerpt(rng.choice(hosts), 300, rng), [(text, origin)], rng)
            yield Batch([document], [Labelled(source, [Piece(start - first, end - first, origin)])])
        yield Batch(documents, [Labelled(text, in_source[name]) for name, text in self.sources.items()])

    def _shuffled(self, name: str, rng: random.Random) -> tuple[Piece, str]:
        start = rng.randrange(len(self.sources[name]) - _LONGEST)
        piece = Piece(start, start + rng.choice((300, 600, *_SIZES, _LONGEST)), f"{name} {start}")
        return piece, shuffled(self.sources[name][piece.start : piece.end], rng)

    def _sentence(self, name: str, host: str, rng: random.Random) -> tuple[Piece, str]:
        """One of a source's sentences, with up to two words changed to the host's."""
        start = rng.randrange(len(self.sources[name]) - _LONGEST)
        piece = Piece(start, start + _LONGEST, f"{name} {start}")
        found = sentences(self.sources[name][piece.start : piece.end], 12, rng.choice((15, 15, 25)))[1:-1]
        return piece, with_words_changed(
            rng.choice(found or [""]), rng.choice((0, 1, 2, 2)), host.split(), rng
        )
