"""The formats that a corpus's entry in the config may name, and the reader of each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.pan.pairs import read_pairs
from retold.studies.corpora import modern, pan_pc, short_answers, webis
from retold.studies.corpora.store import contents, store_pairs, write_corpus


def convert(source: Mapping[str, Any], folder: Path, corpus: Path) -> None:
    """Read the unpacked `folder` as the config's entry `source` describes it, and store it in `corpus`."""
    match source["format"]:
        case "pan-pc":
            write_corpus(corpus, pan_pc.read(folder, source.get("select", {})))
        case "pan-pc-intrinsic":
            write_corpus(corpus, pan_pc.read_intrinsic(folder, source.get("select", {})))
        case "webis-cpc":
            write_corpus(corpus, webis.read(folder))
        case "modern-reuse":
            write_corpus(corpus, modern.read(folder))
        case "short-answers":
            store_pairs(corpus, short_answers.read(folder))
        case "pan-pairs":
            documents, truth = source["folder"], source.get("truth") or source["folder"]
            store_pairs(corpus, read_pairs(_innermost(folder, documents), _innermost(folder, truth)))


def check_contents(corpus: Path, expected: Mapping[str, int]) -> None:
    """A checksum does not show that a download and a repack, in their own layouts, give the same documents."""
    found = contents(corpus)
    if wrong := [
        f"{name}: {found.get(name, 0)}, not {n}" for name, n in expected.items() if found.get(name, 0) != n
    ]:
        raise RetoldError(
            f"does not hold the documents that the study expects ({'; '.join(wrong)}). "
            "If you mean to use others, set the corpus's `holds` to null in the config."
        )


def _innermost(root: Path, name: str) -> Path:
    """A zip inside a zip unpacks to a folder that holds another of the same name."""
    found = sorted(path for path in root.rglob(name) if path.is_dir() and "__MACOSX" not in path.parts)
    if not found:
        raise RetoldError(f"has no folder named {name}")
    return found[-1]
