"""A corpus in PAN-PC's layout as one check: its development or its reporting documents against all its sources."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from retold.pan.cases import Case
from retold.studies.checking.labelled import UNKNOWN, Batch, Labelled, Piece
from retold.studies.corpora.pan_pc import is_development
from retold.studies.corpora.store import read_cases, read_documents

WORDINGS = {"none": "verbatim", "low": "light", "high": "heavy"}
"""The kinds of case that are scored, and the wording that a check should report for each."""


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

    def exercise(self, characters: int) -> Batch:
        """The opening `characters` of each document, with their cases."""
        in_source, documents = defaultdict(list), []
        for name, text in self.documents.items():
            pieces = []
            for case in self.cases[name]:
                origin = f"{name} {case.passage.start}" if case in self.scored[name] else UNKNOWN
                pieces.append(Piece(case.passage.start, case.passage.end, origin))
                if case.source and origin != UNKNOWN:
                    in_source[case.source.document].append(Piece(case.source.start, case.source.end, origin))
            documents.append(Labelled(text[:characters], pieces))
        return Batch(documents, [Labelled(text, in_source[name]) for name, text in self.sources.items()])
