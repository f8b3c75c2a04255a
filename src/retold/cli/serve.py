import argparse
from contextlib import suppress
from pathlib import Path
from threading import Thread

from retold.cli.common import Commands, show
from retold.cli.meaning import add_meaning_model

_DESCRIPTION = """\
Check documents in your browser: drop in a course's download and its readings, read the report, and dismiss
what is in order. Checks are kept until you delete them. The app answers only on this machine, at the address
that it prints, and nothing leaves the machine."""


def add(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="check documents in your browser", description=_DESCRIPTION)
    parser.add_argument(
        "--index",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="offer sources stored by `retold index`; may be repeated",
    )
    parser.add_argument(
        "--folder", metavar="DIR", type=Path, help="where checks are kept (default: in your own data folder)"
    )
    add_meaning_model(parser)
    parser.add_argument("--port", metavar="N", type=int, default=0, help="default: any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.app.server import started
    from retold.meaning.hub import load_encoder

    if options.meaning_model:
        load_encoder(options.meaning_model)  # which keeps it in the cache, where the checks find it
    with started(options.folder, options.port, options.index) as app, suppress(KeyboardInterrupt):
        show(f"Retold is at {app.address}\nChecks are kept in {app.folder}\nPress Ctrl+C to stop.")
        if not options.no_browser:
            Thread(target=app.open_browser, daemon=True).start()
        app.run()
    return 0
