import argparse
from pathlib import Path

from retold.cli.common import Commands, complain, show
from retold.errors import RetoldError


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "train-scan",
        help="adapt the scanner to your own pairs of originals and rewrites",
        description="Write a model for `retold scan --model`, and print how it and the package's model do on "
        "examples that they did not learn from.",
    )
    parser.add_argument(
        "pairs",
        metavar="PAIRS",
        type=Path,
        help="CSV or JSON Lines: original, rewritten and, optionally, group",
    )
    parser.add_argument("output", metavar="MODEL", type=Path, help="where to write the model")
    parser.add_argument(
        "--clean",
        metavar="DIR",
        type=Path,
        help="honest .txt documents like those to be scanned (recommended)",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.files.documents import read_prose
    from retold.files.pairs import read_pairs, text_files
    from retold.files.writing import check_output
    from retold.scanning.model import save_model
    from retold.scanning.own_training import train_scan
    from retold.scanning.scan import MOST_CHARACTERS, SHIPPED

    files = text_files(options.clean) if options.clean else []
    if options.clean and not files:
        raise RetoldError(f"{options.clean}: not a folder with .txt files")
    check_output(options.output, [options.pairs, SHIPPED, *files])
    adapted = train_scan(
        read_pairs(options.pairs).pairs, [read_prose(path, MOST_CHARACTERS) for path in files]
    )
    save_model(adapted.model, options.output)
    for name, trial in (("The package's model", adapted.before), ("Your model", adapted.after)):
        show(f"{name} marks {trial.rewritten:.1%} of the rewritten text and {trial.clean:.1%} of the clean.")
    if adapted.after.rewritten <= adapted.before.rewritten:
        show("Yours finds no more than the package's. More pairs may help.")
    if not files:
        complain("without --clean, false marks were measured only on joined originals, not on real documents")
    return 0
