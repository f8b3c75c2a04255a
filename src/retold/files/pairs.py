"""A researcher's own material: pairs in CSV or JSON Lines, and a folder of text."""

import logging
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from retold.errors import RetoldError
from retold.files.tables import column_name, read_rows

_SIDES = ("original", "rewritten")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pair:
    name: str
    original: str
    rewritten: str
    kind: str = ""
    source: str = ""
    """The document that the original was taken from."""
    writer: str = ""
    """Who rewrote it, or any other group whose pairs belong together."""


@dataclass
class Dataset:
    pairs: list[Pair] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many cases could not be used, by cause."""

    def add(self, pair: Pair) -> None:
        for side in ("original", "rewritten"):
            if not any(character.isalnum() for character in getattr(pair, side)):
                return self.skip(pair.name, "empty segment", f"the {side} text has no words")
        return self.pairs.append(pair)

    def skip(self, name: str, cause: str, detail: str) -> None:
        log.warning("skipped %s: %s (%s)", name, cause, detail)
        self.skipped[cause] += 1


def read_pairs(path: Path, columns: Mapping[str, str] | None = None) -> Dataset:
    """Read the fields `original` and `rewritten`, and `group` and `kind` if they are there.

    `columns` gives the file's own names for any of the four.
    """
    named = {side: side for side in _SIDES} | dict(columns or {})
    if column_name(named["original"]) == column_name(named["rewritten"]):
        raise RetoldError(f"{path}: `{named['original']}` cannot be both the original and the rewritten text")
    fields = {key: column_name(named.get(key, key)) for key in (*_SIDES, "group", "kind")}
    dataset = Dataset()
    for line, row in read_rows(path, list(named.values()), fields.values()):
        original, rewritten, group, kind = (
            "" if row.get(name) is None else row[name] for name in fields.values()
        )
        if not isinstance(original, str) or not isinstance(rewritten, str):
            raise RetoldError(
                f"{path}, line {line}: `{named['original']}` and `{named['rewritten']}` must be text"
            )
        # A kind becomes a level of a study's metrics, where a dot would start another.
        kind = (
            " ".join(unicodedata.normalize("NFKC", str(kind)).casefold().split()).strip(".").replace(".", "_")
        )
        name, writer = f"{path.name}, line {line}", str(group).strip().casefold()
        dataset.add(Pair(name, original.strip(), rewritten.strip(), kind, writer=writer))
    if any(pair.kind for pair in dataset.pairs):
        dataset.pairs = [replace(pair, kind=pair.kind or "unlabelled") for pair in dataset.pairs]
    return dataset


def text_files(folder: Path) -> list[Path]:
    """Every `.txt` file below a folder, but for hidden ones."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() == ".txt" and path.is_file())
    return sorted(p for p in found if not any(part[0] == "." for part in p.relative_to(folder).parts))
