"""The collection `modern-reuse`: honest classes, rewrites by teachers and models, revisions and translations.

Every document is named `<kind>/<group>/<number>`. Documents of one group belong on one side of any split.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from retold.errors import RetoldError
from retold.files.documents import read_document
from retold.pan.cases import Case, Span
from retold.studies.corpora.documents import Document

JOURNAL = "journal"
_FILES = ("honest", "rewrites", "revisions", "translations")


def read(folder: Path) -> Iterator[tuple[Document, list[Case]]]:
    """An honest text has no case. A rewrite has one, from end to end, whose `writer` is its group."""
    honest = next(folder.rglob(f"{_FILES[0]}.jsonl"), None)
    if honest is None:
        raise RetoldError(f"the corpus has no {_FILES[0]}.jsonl")
    for file in _FILES:
        for number, line in enumerate(honest.with_stem(file).read_bytes().splitlines()):
            row = json.loads(line)
            name = f"{row['kind']}/{row['group']}/{number}"
            if "text" in row:
                yield Document(name, "suspicious", row["text"]), []
                continue
            languages = _languages(row["kind"])
            original = Document(f"{name}.original", "source", row["original"], languages[0])
            rewritten = Document(name, "suspicious", row["rewritten"], languages[1])
            passage, source = (Span(each.name, 0, len(each.text)) for each in (rewritten, original))
            yield original, []
            yield rewritten, [Case(passage, source, row["kind"], row["group"])]
    for number, path in enumerate(sorted(honest.with_name(JOURNAL).glob("*.pdf"))):
        yield Document(f"{JOURNAL}/{JOURNAL}/{number}", "suspicious", read_document(path)), []


def kind_and_group(name: str) -> tuple[str, str]:
    kind, _, rest = name.partition("/")
    return kind, rest.rpartition("/")[0]


def _languages(kind: str) -> list[str]:
    """Of the original and of the rewrite. A translation's kind names both, as in `machine-de-fr`."""
    translator, *languages = kind.replace("-eng", "-en").split("-")
    return languages if translator in ("person", "machine") else ["en", "en"]
