"""What the subcommands share."""

import argparse
import errno
import os
import sys
from typing import TextIO, TypeAlias

from retold.files.printable import printable

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

FAILED = 1
OCR_HELP = "read scanned pages too; slow, and needs the extra 'ocr'"

_READER_GONE = (errno.EPIPE, errno.EINVAL)  # the second on Windows
_failures: list[OSError] = []


def complain(message: str) -> None:
    _write(sys.stderr, f"retold: {message}\n")


def show(text: str) -> None:
    """Print in whatever encoding the terminal has, with its control characters escaped.

    This never fails, so that a command still writes its files. `output_arrived` tells afterwards.
    """
    if error := _write(sys.stdout, f"{text}\n"):
        _failures.append(error)


def output_arrived() -> bool:
    """If not, this says why. A reader that has gone, as `head` does, is no failure."""
    errors = [*_failures, _write(sys.stdout, "")]
    _failures.clear()
    failure = next((error for error in errors if error and error.errno not in _READER_GONE), None)
    if failure:
        complain(f"standard output: {failure.strerror}")
    return not failure


def _write(stream: TextIO | None, text: str) -> OSError | None:
    if stream is None:  # it was closed before the start
        return None
    encoding, text = stream.encoding or "utf-8", "\n".join(map(printable, text.split("\n")))
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python would try again as it ends
        return error
    return None


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {value!r}")
    return int(value)
