"""Private temporary folders for users' text, which are removed however the process ends."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from retold.errors import RetoldError

# Waits for the end of its input, which comes when the parent dies. On Windows, a file may still be open then.
_CLEANER = """
import os, sys
os.read(0, 1)
import shutil, time
for _ in range(50):
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if not os.path.exists(sys.argv[1]):
        break
    time.sleep(0.1)
"""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder for the block. If this process is killed inside it, a small second process removes the folder."""
    try:
        folder = TemporaryDirectory(prefix="retold-", ignore_cleanup_errors=True)
    except OSError as error:
        raise RetoldError(f"no temporary folder can be made: {error.strerror}") from error
    with (
        folder,
        subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _CLEANER, folder.name],
            cwd=gettempdir(),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Apart from the terminal, so that what ends this process does not end that one.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as cleaner,
    ):
        try:
            yield Path(folder.name)
        finally:
            folder.cleanup()
            if not Path(folder.name).exists():
                cleaner.kill()
