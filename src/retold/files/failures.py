"""The system's errors on files, as errors that users can act on."""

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
        raise RetoldError(f"{path}: {error.strerror or error}") from error
