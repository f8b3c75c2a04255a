import argparse
from pathlib import Path
from typing import Any

from retold.cli.common import Commands, show
from retold.files.printable import printable


class _Json(argparse.Action):
    """In `--json A B`, A is a text, and must not be overwritten."""

    def __call__(self, _: Any, options: argparse.Namespace, value: Any, name: str | None = None) -> None:
        from retold.files.writing import is_other_than_json

        options.json = value or "-"
        if value and is_other_than_json(Path(value)):
            options.json, options.texts = "-", [*(options.texts or []), Path(value)]


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "direction",
        help="tell which of two or more versions of a text came first",
        description="Say which of two versions of an English text looks closer to the original, or put more versions "
        "in order. When the evidence is weak, or both may draw on another text, the answer is `undecided`, with the "
        "reason; the exit status is still 0.",
    )
    parser.add_argument(
        "texts",
        metavar="TEXT",
        type=Path,
        nargs="+",
        action="extend",
        help="two or more files, in any format that `check` reads",
    )
    parser.add_argument(
        "--context",
        metavar="DOC",
        type=Path,
        nargs="+",
        action="extend",
        help="the documents that the texts come from, one for each and in the same order",
    )
    parser.add_argument(
        "--threshold", metavar="P", type=float, help="the probability that a verdict needs (default: 0.9)"
    )
    parser.add_argument(
        "--model", metavar="FILE", type=Path, help="a model from `train-direction` (default: the package's)"
    )
    parser.add_argument(
        "--json",
        metavar="FILE",
        nargs="?",
        action=_Json,
        help="print JSON in place of the text, or with FILE write it there as well",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    import json

    from retold.files.documents import read_prose
    from retold.files.writing import check_output, write_json
    from retold.outputs.direction import order_fields, order_lines, pair_fields, pair_lines
    from retold.precedence.direction import MOST_CHARACTERS, THRESHOLD, direction
    from retold.precedence.ordering import check_count, order

    paths = options.texts
    check_count(len(paths))
    output = None if options.json in (None, "-") else Path(options.json)
    if output:
        check_output(output, [*paths, *(options.context or [])])
    names, texts = [str(path) for path in paths], [read_prose(path, MOST_CHARACTERS) for path in paths]
    settings: dict[str, Any] = {
        "context": options.context and [read_prose(path, MOST_CHARACTERS) for path in options.context],
        "threshold": THRESHOLD if options.threshold is None else options.threshold,
        "model": options.model,
    }
    if len(paths) == 2:
        found = direction(*texts, **settings)
        fields, lines = pair_fields(found, names), pair_lines(found, list(map(printable, names)))
    else:
        ordering = order(texts, names=names, **settings)
        fields, lines = order_fields(ordering, names), order_lines(ordering, list(map(printable, names)))
    if output:
        write_json(output, fields)
    show(json.dumps(fields, indent=2) if options.json == "-" else "\n".join(lines))
    return 0
