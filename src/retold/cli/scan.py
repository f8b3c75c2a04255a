import argparse
from pathlib import Path

from retold.cli.common import FAILED, Commands, complain, show
from retold.errors import RetoldError
from retold.files.printable import printable


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "scan",
        help="mark passages that look rewritten or foreign to their document",
        description="Compare each passage with the rest of its own document, with no sources. A mark is a "
        "lead, not proof. A file that cannot be read is named, the others finish, and the exit status is 1.",
    )
    parser.add_argument(
        "documents",
        metavar="DOC",
        nargs="+",
        help="150 words to 5,000,000 characters of English, in any format that `check` reads",
    )
    parser.add_argument("--json", metavar="FILE", type=Path, help="also write the result there")
    parser.add_argument(
        "--threshold",
        metavar="SCORE",
        type=_threshold,
        help="between 0 and 1; a lower one marks more, also in honest text (default: the model's)",
    )
    parser.add_argument("--model", metavar="FILE", type=Path, help="from train-scan (default: the package's)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.files.documents import read_prose
    from retold.files.writing import check_json_output, write_json
    from retold.outputs import marks
    from retold.scanning.model import load_model
    from retold.scanning.scan import MOST_CHARACTERS, SHIPPED, scan

    if options.json:
        check_json_output(options.json, [*map(Path, options.documents), options.model or SHIPPED])
    model, entries = load_model(options.model or SHIPPED), []
    for name in options.documents:
        try:
            text = read_prose(Path(name), MOST_CHARACTERS)
        except RetoldError as error:
            complain(printable(str(error)))
            continue
        result = scan(text, threshold=options.threshold, model=model)
        show(marks.describe(printable(name), text, result))
        entries.append(marks.entry(name, result))
    if entries:
        show(f"\n{marks.CAUTION}")
    if options.json:
        write_json(options.json, {"documents": entries})
    return FAILED if len(entries) < len(options.documents) else 0


def _threshold(value: str) -> float:
    try:
        if 0 < float(value) < 1:
            return float(value)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number between 0 and 1, not {value!r}")
