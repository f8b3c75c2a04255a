"""What the subcommands share."""

import argparse
import os
import sys
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

FAILED = 1
OCR_HELP = "read scanned pages too; slow, and needs the extra 'ocr'"


def complain(message: str) -> None:
    print(f"retold: {message}", file=sys.stderr)


def show(text: str) -> None:
    """Whatever the terminal's encoding, and even if the reader has gone, as `head` does."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {value!r}")
    return int(value)
