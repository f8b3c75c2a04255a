import argparse
from pathlib import Path

from retold.cli.common import Commands, complain, show
from retold.errors import RetoldError


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "train-direction",
        help="train a model for `direction` on your own pairs",
        description="Learn from pairs in CSV or JSON Lines with the fields `original`, `rewritten` and, if some "
        "pairs share a writer or a source, `group`. The model knows only these pairs' kind of rewriting.",
    )
    parser.add_argument("pairs", metavar="PAIRS", type=Path, help="at least 20 pairs; hundreds are better")
    parser.add_argument(
        "model", metavar="MODEL", type=Path, help="the file to write, for `direction --model`"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from tqdm import tqdm

    from retold.files.pairs import read_pairs
    from retold.files.writing import check_output
    from retold.precedence.own_training import train_direction

    check_output(options.model, [options.pairs])
    pairs = read_pairs(options.pairs).pairs
    try:
        model = train_direction(tqdm(pairs, unit=" pairs", disable=None, leave=False))
    except RetoldError as error:
        raise RetoldError(f"{options.pairs}: {error}") from error
    model.save(options.model)
    for cause, count in model.provenance["skipped"].items():
        complain(f"{options.pairs}: skipped {count:,} of its pairs because {cause}")
    show(f"Trained on {sum(model.provenance['pairs'].values()):,} pairs, and wrote {options.model}.")
    return 0
