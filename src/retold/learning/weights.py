"""The file of any trained model: a NumPy archive of numbers with a JSON header, read without pickle."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from retold.errors import RetoldError
from retold.files.failures import reported


def write_weights(
    path: Path, kind: str, version: int, header: Mapping[str, Any], arrays: Mapping[str, Any]
) -> None:
    """The same content always gives the same bytes. An older file stays until the new one is whole."""
    described = json.dumps({**header, "kind": kind, "format": version}, sort_keys=True)
    partial = path.with_name(f".{path.name}.partial")
    with reported(path):
        with partial.open("wb") as file:
            np.savez_compressed(file, header=described, **arrays)
        partial.replace(path)


@contextmanager
def read_weights(path: Path, kind: str, version: int) -> Iterator[tuple[dict[str, Any], Mapping[str, Any]]]:
    """The header and the arrays. A missing key or a `ValueError` in the block is reported as damage."""
    try:
        with reported(path), path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].item())
            if header["kind"] != kind:
                raise RetoldError(f"{path}: a model for {header['kind']}, not for {kind}")
            if header["format"] != version:
                raise RetoldError(f"{path}: model format {header['format']}; this release reads {version}")
            yield header, arrays
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise RetoldError(f"{path}: not a model for {kind}, or a damaged one") from error
