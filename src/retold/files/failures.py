"""The system's errors on files, as errors that users can act on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from retold.errors import RetoldError


@contextmanager
def reported(path: str | PathLike[str]) -> Iterator[None]:
    """Turns an `OSError` in the block into a `RetoldError` that names `path`."""
    try:
        yield
    except OSError as error:
        raise RetoldError(f"{path}: {cause_of(error)}") from error


def cause_of(error: OSError) -> str:
    """The system's message. Windows denies access to a file that is open in Word or Excel, without saying so."""
    locked = sys.platform == "win32" and isinstance(error, PermissionError)
    return f"{error.strerror or error}" + "; if it is open in another program, close it there" * locked
