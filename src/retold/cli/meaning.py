"""The options for matching by meaning, which several subcommands have."""

import argparse
from pathlib import Path


def add_meaning(parser: argparse.ArgumentParser, purpose: str) -> None:
    """Adds `meaning`, which is True or None, and `meaning_model`."""
    parser.add_argument(
        "--meaning",
        action="store_const",
        const=True,
        help=f"{purpose}; needs the extra 'meaning', and downloads a model the first time",
    )
    add_meaning_model(parser)


def add_meaning_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--meaning-model",
        metavar="FOLDER",
        type=Path,
        action=_SwitchesOn,
        help="take the model for matching by meaning from this folder, and download nothing",
    )


class _SwitchesOn(argparse.Action):
    def __call__(
        self, _: argparse.ArgumentParser, options: argparse.Namespace, value: object, *__: object
    ) -> None:
        options.meaning, options.meaning_model = True, value
