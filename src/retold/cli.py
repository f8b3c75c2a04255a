"""The `retold` command."""

import argparse
from collections.abc import Sequence

from retold.commands import (
    align,
    check,
    direction,
    direction_training,
    index,
    reproduce,
    scan,
    scan_training,
    score,
)
from retold.commands.common import FAILED, complain
from retold.errors import RetoldError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="retold", description="Find reused text and tell which version came first."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (
        check,
        index,
        align,
        direction,
        direction_training,
        scan,
        scan_training,
        score,
        reproduce,
    ):
        command.add(commands)
    options = parser.parse_args(arguments)
    try:
        return options.run(options)
    except RetoldError as error:
        complain(str(error))
        return FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
