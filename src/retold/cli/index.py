import argparse
from pathlib import Path

from retold.cli.common import FAILED, Commands, complain


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "index",
        help="build or update a stored index of sources",
        description="Index the documents below each DIR, for `retold check --index`. A later run adds, updates "
        "and drops only what has changed there. The index holds a copy of the sources' text. A file that cannot "
        "be read is named, the others finish, and the exit status is 1.",
    )
    parser.add_argument(
        "sources", metavar="DIR", type=Path, nargs="+", help="a folder of sources, or one file"
    )
    parser.add_argument("--index", metavar="DIR", type=Path, required=True, help="where the index is kept")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.search.indexing import build_index

    changes = build_index(options.sources, options.index)
    for path, cause in changes.failures.items():
        complain(f"{path}: not indexed: {cause}")
    print(
        f"{changes.added:,} added, {changes.updated:,} updated, {changes.dropped:,} dropped, "
        f"{changes.unchanged:,} unchanged, {len(changes.failures):,} unreadable"
    )
    return FAILED if changes.failures else 0
