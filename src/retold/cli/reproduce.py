import argparse
from pathlib import Path

from retold.cli.common import Commands


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "reproduce",
        help="run a study of the workflow",
        description="Run a study, from corpus to report, into results/NAME/. At the top of a checkout it runs "
        "under DVC. It needs the `workflow` extra.",
    )
    parser.add_argument(
        "--study", metavar="NAME", default="demo", help="demo (the default), standard, paper, or your own"
    )
    parser.add_argument(
        "--dir",
        metavar="OUT",
        type=Path,
        help="work in this folder, with no checkout and no DVC; your own studies are OUT/config/NAME.yaml",
    )
    parser.add_argument("--slurm", action="store_true", help="submit the jobs to a Slurm cluster")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.studies.workflow.reproduce import reproduce

    return reproduce(options.study, options.dir, options.slurm)
