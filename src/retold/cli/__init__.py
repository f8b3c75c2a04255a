"""The `retold` command."""

import argparse
import gc
from collections.abc import Sequence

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
from retold.cli.common import FAILED, complain
from retold.errors import RetoldError

_INTERRUPTED = 130
# Numba makes millions as it loads and compiles. At Python's default, collecting takes a tenth of a short run.
_OBJECTS_PER_COLLECTION = 200_000


def main(arguments: Sequence[str] | None = None) -> int:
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
    options = parser.parse_args(arguments)
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        return options.run(options)
    except RetoldError as error:
        complain(str(error))
        return FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
