"""The `retold` command. Each subcommand imports what it needs, so that `--help` is instant."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from retold.errors import RetoldError

_FAILED = 1
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return options.run(options)
    except RetoldError as error:
        _complain(str(error))
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _complain(message: str) -> None:
    print(f"retold: {message}", file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="retold", description="Find reused text.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    score = commands.add_parser(
        "score",
        help="score detections with PAN's measures",
        description="Print plagdet, precision, recall and granularity, macro and micro: overall, by folder "
        "of the truth and by kind of obfuscation. Both folders hold PAN's XML files, at any depth.",
    )
    score.add_argument("truth", metavar="TRUTH_DIR", type=Path, help="the true cases")
    score.add_argument("detections", metavar="DETECTIONS_DIR", type=Path, help="a system's output")
    score.add_argument(
        "--without-sources", action="store_true", help="judge only the suspicious documents' side"
    )
    score.add_argument("--json", action="store_true", help="print JSON in place of the table")
    score.set_defaults(run=_score)

    reproduce = commands.add_parser("reproduce", help="run a study of the workflow under DVC")
    reproduce.add_argument("--study", metavar="NAME", default="demo", help="the study (default: demo)")
    reproduce.set_defaults(run=_reproduce)
    return parser


def _score(options: argparse.Namespace) -> int:
    import json
    from dataclasses import asdict

    from retold.corpora.pan_pairs import read_outcomes
    from retold.evaluation.plagdet_report import as_table, report

    result = report(read_outcomes(options.truth, options.detections), sources=not options.without_sources)
    print(json.dumps(asdict(result), indent=2) if options.json else as_table(result))
    return 0


def _reproduce(options: argparse.Namespace) -> int:
    from retold.workflow.reproduce import reproduce

    return reproduce(options.study)
