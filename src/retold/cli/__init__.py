"""The `retold` command."""

import argparse
import atexit
import gc
import glob
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from retold.cli import (
    align,
    check,
    compare,
    direction,
    index,
    reproduce,
    scan,
    score,
    serve,
    train_direction,
    train_scan,
)
from retold.cli.common import FAILED, complain, output_arrived
from retold.cli.signals import Stopped, stopping_on_signals
from retold.errors import RetoldError

_INTERRUPTED = 130
# Numba makes millions as it loads and compiles. At Python's default, collecting takes a tenth of a short run.
_OBJECTS_PER_COLLECTION = 1_000_000
# The matrices are small, and idle threads spin.
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = _expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    try:
        status = _run(_parser().parse_args(arguments))
    finally:
        arrived = output_arrived()
    return status if arrived else status or FAILED


def _expanded(arguments: Sequence[str]) -> list[str]:
    """The shells of Windows leave `*.docx` to the program. No name there has `*` or `?`, but many have `[`."""
    found = [
        sorted(glob.glob(each.replace("[", "[[]"))) if "*" in each or "?" in each else []  # noqa: PTH207
        for each in arguments
    ]
    return [name for each, names in zip(arguments, found, strict=True) for name in names or [each]]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="retold", description="Find reused text and tell which version came first."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (
        check,
        serve,
        index,
        align,
        direction,
        train_direction,
        scan,
        train_scan,
        score,
        compare,
        reproduce,
    ):
        command.add(commands)
    return parser


def _run(options: argparse.Namespace) -> int:
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(
        gc.freeze
    )  # or Python would search them all for garbage as it exits, for a quarter of a second
    is_study = options.run is reproduce.run  # Snakemake sets the threads of its jobs, and stops them itself
    for variable in () if is_study else _BLAS_THREADS:
        os.environ.setdefault(variable, "1")
    try:
        with nullcontext() if is_study else stopping_on_signals():
            return options.run(options)
    except RetoldError as error:
        complain(str(error))
        return FAILED
    except MemoryError:
        complain("out of memory: close other programs, or give fewer or smaller files")
        return FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Stopped as stop:
        return stop.status
