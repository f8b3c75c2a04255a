import argparse
from pathlib import Path

from retold.cli.common import Commands, show


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "score",
        help="score detections with PAN's measures",
        description="Print plagdet, precision, recall and granularity, macro and micro: overall, by folder "
        "of the truth and by kind of obfuscation. Both folders hold PAN's XML files, at any depth.",
    )
    parser.add_argument("truth", metavar="TRUTH_DIR", type=Path, help="the true cases")
    parser.add_argument("detections", metavar="DETECTIONS_DIR", type=Path, help="a system's output")
    parser.add_argument(
        "--without-sources", action="store_true", help="judge only the suspicious documents' side"
    )
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    import json
    from dataclasses import asdict

    from retold.pan.breakdown import as_table, report
    from retold.pan.pairs import read_outcomes

    result = report(read_outcomes(options.truth, options.detections), sources=not options.without_sources)
    show(json.dumps(asdict(result), indent=2) if options.json else as_table(result))
    return 0
