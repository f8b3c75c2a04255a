from pathlib import Path

from retold.search.indexing import merge_indexes


def run(*, shards: list[Path], stored: Path) -> None:
    """One index, which answers as if it had been built in one run."""
    merge_indexes(shards, stored)
