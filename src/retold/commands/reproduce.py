import argparse

from retold.commands.common import Commands


def add(commands: Commands) -> None:
    parser = commands.add_parser("reproduce", help="run a study of the workflow under DVC")
    parser.add_argument("--study", metavar="NAME", default="demo", help="the study (default: demo)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.workflow.reproduce import reproduce

    return reproduce(options.study)
