"""Working space for a job, on the study's own disk, as the system's temporary folder is often too small."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_for(output: Path) -> Iterator[Path]:
    """An empty folder. Its name is fixed, so that a rerun clears what a killed run left."""
    folder = Path(".snakemake", "scratch", output.name).resolve()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
