from pathlib import Path
from typing import Any

from retold.errors import RetoldError
from retold.pan import pairs as pan_pairs
from retold.studies.corpora import archives, modern, pan_pc, short_answers, webis
from retold.studies.corpora.pair_store import store_pairs
from retold.studies.corpora.store import write_corpus
from retold.studies.scratch import scratch_for


def run(*, source: dict[str, Any], corpus: Path, seven_zip: Path | None = None) -> None:
    found = archives.obtain(source)
    with scratch_for(corpus) as folder:
        archives.unpack(found, folder, seven_zip)
        try:
            _convert(source, folder, corpus)
        except RetoldError as error:  # the unpacked copy is about to go, so name the archive instead
            raise RetoldError(f"{found[0]}: {str(error).replace(f'{folder}/', '')}") from error


def _convert(source: dict[str, Any], folder: Path, corpus: Path) -> None:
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
            documents = _innermost(folder, source["folder"])
            store_pairs(
                corpus,
                pan_pairs.read_pairs(documents, _innermost(folder, source.get("truth") or source["folder"])),
            )


def _innermost(root: Path, name: str) -> Path:
    """A zip inside a zip unpacks to a folder that holds another of the same name."""
    found = sorted(path for path in root.rglob(name) if path.is_dir() and "__MACOSX" not in path.parts)
    if not found:
        raise RetoldError(f"has no folder named {name}")
    return found[-1]
