import argparse
from pathlib import Path

from retold.cli.common import FAILED, Commands, complain, positive


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "align",
        help="find the reused passages in pairs of text files",
        description="Align each pair and write its passages to OUT_DIR/<suspicious>-<source>.xml, in PAN's "
        "format. A pair that cannot be read is named, the others finish, and the exit status is 1.",
    )
    parser.add_argument(
        "pairs",
        metavar="PAIRS",
        type=Path,
        help="a file with a suspicious and a source file name on each line",
    )
    parser.add_argument("sources", metavar="SRC_DIR", type=Path, help="the folder of sources")
    parser.add_argument("texts", metavar="SUSP_DIR", type=Path, help="the folder of suspicious documents")
    parser.add_argument("output", metavar="OUT_DIR", type=Path, help="where to write; made if missing")
    parser.add_argument(
        "--threshold", metavar="SCORE", type=float, help="the least score to report, up to 1 (default: 0.5)"
    )
    parser.add_argument("--model", metavar="FILE", type=Path, help="a trained model (default: the package's)")
    parser.add_argument(
        "--no-summaries",
        dest="summaries",
        action="store_false",
        help="report shared wording only, and no summaries of a whole source",
    )
    parser.add_argument(
        "--workers", metavar="N", type=positive, help="processes (default: one for each core)"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.alignment.aligner import THRESHOLD
    from retold.alignment.batch import Job
    from retold.alignment.model import resolve

    threshold = THRESHOLD if options.threshold is None else options.threshold
    job = Job(
        options.sources, options.texts, options.output, resolve(options.model), threshold, options.summaries
    )
    problems = job.run(options.pairs, options.workers)
    for problem in problems:
        complain(problem)
    return FAILED if problems else 0
