from pathlib import Path

from retold.search.indexing import update_index
from retold.studies.archive.shards import read_sources


def run(*, sources: list[Path], listed: Path, ocr: bool, stored: Path) -> None:
    """An index of one shard of the sources."""
    changes = update_index(sources, stored, ocr, only=read_sources(listed))
    for path, cause in changes.failures.items():
        print(f"{path!r}: not indexed: {cause}")
    print(f"{changes.added:,} indexed")
