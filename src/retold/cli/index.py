import argparse
from pathlib import Path

from retold.cli.common import FAILED, OCR_HELP, Commands, complain


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "index",
        help="build or update a stored index of sources",
        description="Index the documents in each folder or ZIP archive, for `retold check --index`. A later run "
        "adds, updates and drops only what has changed there. The index holds a copy of the sources' text. A file "
        "that cannot be read is named, the others finish, and the exit status is 1.",
    )
    parser.add_argument(
        "sources", metavar="DIR", type=Path, nargs="+", help="a folder or ZIP archive of sources, or one file"
    )
    parser.add_argument("--index", metavar="DIR", type=Path, required=True, help="where the index is kept")
    parser.add_argument("--ocr", action="store_true", help=OCR_HELP)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.outputs.terms import printable
    from retold.search.indexing import build_index

    changes = build_index(options.sources, options.index, ocr=options.ocr)
    for path, warnings in changes.warnings.items():
        for warning in warnings:
            complain(printable(f"{path}: warning: {warning}"))
    for path, cause in changes.failures.items():
        complain(printable(f"{path}: not indexed: {cause}"))
    print(
        f"{changes.added:,} added, {changes.updated:,} updated, {changes.dropped:,} dropped, "
        f"{changes.unchanged:,} unchanged, {len(changes.failures):,} unreadable"
    )
    return FAILED if changes.failures else 0
