import argparse
from collections import Counter
from pathlib import Path

from retold.cli.common import FAILED, OCR_HELP, Commands, complain, show
from retold.cli.meaning import add_meaning
from retold.errors import RetoldError
from retold.files.printable import printable


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "index",
        help="build, update or inspect a stored index of sources",
        description="Index the documents in each folder or ZIP archive, for `retold check --index`. A later run "
        "adds, updates and drops only what has changed there. The index holds a copy of the sources' text. A file "
        "that cannot be read is named, the others finish, and the exit status is 1. With no DIR, no source is read "
        "or dropped, and an index of an earlier release is converted.",
    )
    parser.add_argument(
        "sources", metavar="DIR", type=Path, nargs="*", help="a folder or ZIP archive of sources, or one file"
    )
    parser.add_argument("--index", metavar="DIR", type=Path, required=True, help="where the index is kept")
    parser.add_argument("--ocr", action="store_true", help=OCR_HELP)
    add_meaning(parser, "make every source ready for `check --meaning`, from the index's own text")
    instead = parser.add_argument_group("instead of an update").add_mutually_exclusive_group()
    for name, run, text in (
        (
            "--list",
            _list,
            "print for each source whether its file has changed, and its language, characters and path",
        ),
        (
            "--verify",
            _verify,
            "look for damage, and compare every source with its file; status 1 unless all is well",
        ),
        ("--drop", _drop, "remove the sources in each DIR, which need not exist any more"),
        ("--drop-missing", _drop, "remove the sources whose files are gone: in each DIR, or anywhere"),
    ):
        instead.add_argument(name, dest="instead", action="store_const", const=(name, run), help=text)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> int:
    if not options.instead:
        return _update(options)
    name, run = options.instead
    if options.ocr or options.meaning:
        raise RetoldError(f"{name} reads no source, so it takes no option for reading them")
    if options.sources and run is not _drop:
        raise RetoldError(f"{name} is for the whole index, and takes no DIR")
    return int(run(options))


def _update(options: argparse.Namespace) -> int:
    from retold.checking.indexing import build_index

    changes = build_index(
        options.sources,
        options.index,
        ocr=options.ocr,
        meaning=bool(options.meaning),
        meaning_model=options.meaning_model,
    )
    failures = changes.failures
    for path, warnings in changes.warnings.items():
        for warning in warnings:
            complain(printable(f"{path}: warning: {warning}"))
    for path, cause in failures.items():
        complain(printable(f"{path}: not indexed: {cause}"))
    moved = f"{changes.moved:,} moved, " if changes.moved else ""
    show(
        f"{changes.added:,} added, {changes.updated:,} updated, {moved}{changes.dropped:,} dropped, "
        f"{changes.unchanged:,} unchanged, {len(failures):,} unreadable"
    )
    return FAILED if failures and options.sources else 0


def _list(options: argparse.Namespace) -> int:
    from retold.search.indexing import list_index

    for each in list_index(options.index):
        change, language = each.change or "unchanged", each.language or "-"
        show(f"{change:9} {language:3} {each.characters:8} {printable(each.path)}")
    return 0


def _verify(options: argparse.Namespace) -> int:
    from retold.search.indexing import verify_index

    found = verify_index(options.index)
    for path, change in found.items():
        show(f"{change:9} {printable(path)}")
    counts = ", ".join(f"{count:,} {change}" for change, count in sorted(Counter(found.values()).items()))
    show(
        f"The index is intact, but out of date: {counts}. Run `retold index` on its folders, or with --drop-missing."
        if found
        else "The index is intact and up to date."
    )
    return FAILED if found else 0


def _drop(options: argparse.Namespace) -> int:
    from retold.search.indexing import drop_from_index

    dropped = drop_from_index(options.sources, options.index, missing=options.instead[0] == "--drop-missing")
    show(f"{len(dropped):,} dropped")
    return 0
