"""PAN-PC-09, -10 and -11, whose folder names differ by edition."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.pan.annotations import read_annotation
from retold.pan.cases import Case
from retold.studies.corpora.documents import Document


def read(folder: Path, select: Mapping[str, int]) -> Iterator[tuple[Document, list[Case]]]:
    """Each document of the external part with its cases, by number.

    `select` may keep only the first `sources`, the first `suspicious` documents, and beyond those
    the documents up to `reusing` that reuse a source that is kept.
    """
    everything = float("inf")
    sources = [path for path in _find(folder, "source") if number(path) <= select.get("sources", everything)]
    if not sources:
        raise RetoldError("the corpus has no file named source-document<number>.txt")
    for path in sources:
        language = read_annotation(path.with_suffix(".xml")).language
        yield Document(path.name, "source", read_text(path), language), []

    kept = {path.name for path in sources}
    first = select.get("suspicious", everything)
    for path in _find(folder, "suspicious"):
        if number(path) > max(first, select.get("reusing", 0)):
            break
        annotation = read_annotation(path.with_suffix(".xml"))
        if number(path) <= first or any(c.source and c.source.document in kept for c in annotation.cases):
            yield Document(path.name, "suspicious", read_text(path), annotation.language), annotation.cases


def read_intrinsic(folder: Path, select: Mapping[str, int]) -> Iterator[tuple[Document, list[Case]]]:
    """The part that has no sources. `select` may keep only the first `suspicious` documents."""
    paths = _find(folder, "suspicious", intrinsic=True)
    if not paths:
        raise RetoldError("the corpus has no intrinsic part")
    for path in paths:
        if number(path) <= select.get("suspicious", float("inf")):
            annotation = read_annotation(path.with_suffix(".xml"))
            yield Document(path.name, "suspicious", read_text(path), annotation.language), annotation.cases


def is_development(name: str, has_cases: bool, last_development: int) -> bool:
    """Whether a suspicious document may be tuned on. All others are kept for reporting."""
    count = number(Path(name))
    return count <= last_development if has_cases else count % 2 == 1


def number(path: Path) -> int:
    return int(path.stem.rpartition("document")[2])


def _find(folder: Path, role: str, intrinsic: bool = False) -> list[Path]:
    """The two parts use the same file names for different documents."""
    paths = folder.rglob(f"{role}-document[0-9]*.txt")
    return sorted((p for p in paths if ("intrinsic" in str(p.relative_to(folder))) == intrinsic), key=number)
