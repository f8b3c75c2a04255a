"""The file of any trained model: a NumPy archive of numbers with a JSON header, read without pickle."""

import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np

from retold.errors import RetoldError
from retold.files.failures import reported
from retold.files.writing import replacing

Model = TypeVar("Model")


def resolve_model(
    given: Model | str | PathLike[str] | None, kind: type[Model], load: Callable[[Path], Model], shipped: Path
) -> Model:
    """The model that a caller asked for: a loaded one, the file at a path, or for None the `shipped` file.

    The shipped file is read once in a process. Any other is read anew, as it may have been retrained.
    """
    if isinstance(given, kind):
        return given
    if given is None:
        return _load_once(load, shipped)
    if isinstance(given, str | PathLike):
        return load(Path(given))
    found = type(given)
    raise TypeError(
        f"model must be a path or a {kind.__module__}.{kind.__name__}, not a {found.__module__}.{found.__name__}"
    )


@cache
def _load_once(load: Callable[[Path], Any], path: Path) -> Any:
    return load(path)


def write_weights(
    path: Path, kind: str, version: int, header: Mapping[str, Any], arrays: Mapping[str, Any]
) -> None:
    """Save a model. The same content always gives the same bytes. An older file stays until the new one is whole."""
    described = json.dumps({**header, "kind": kind, "format": version}, sort_keys=True)
    with replacing(path) as file:
        np.savez_compressed(file, header=described, **arrays)


@contextmanager
def read_weights(
    path: Path, kind: str, version: int, older: tuple[int, ...] = ()
) -> Iterator[tuple[dict[str, Any], Mapping[str, Any]]]:
    """The header and the arrays of a file of this format `version`, or of one of the `older` ones.

    A missing key or a `ValueError` in the block is reported as damage.
    """
    try:
        with reported(path), path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].item())
            if header["kind"] != kind:
                raise RetoldError(f"{path}: a model for {header['kind']}, not for {kind}")
            if header["format"] not in (version, *older):
                raise RetoldError(f"{path}: model format {header['format']}; this release reads {version}")
            yield header, arrays
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise RetoldError(f"{path}: not a model for {kind}, or a damaged one") from error
