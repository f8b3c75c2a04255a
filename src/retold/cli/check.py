import argparse
from contextlib import chdir, nullcontext
from pathlib import Path
from typing import Any

from retold.cli.common import FAILED, Commands, complain, show
from retold.errors import RetoldError

EXAMPLE = Path(__file__).parents[1] / "examples"

_DESCRIPTION = """\
Find the passages that documents share with sources or, if you give no sources, with each other.
Reads plain text, Markdown, HTML, DOCX, ODT and PDF. Nothing leaves this machine.

The share of reused words does not count quotations or the reference list. Ignored text, and text
that much of the batch has, count on neither side of it. A match is evidence to read, not a finding
of misconduct. Translated reuse is not detected.

The exit status is 0 if every file was checked, whatever was found. A file that cannot be read is
listed as not checked, the others finish, and the status is 1."""
_EXAMPLES = """\
examples:
  retold check --example --html report.html             try it on documents that come with Retold
  retold check essay.docx --sources library             one essay against a folder of sources
  retold check essays --index idx --html report.html    a folder against what `retold index` stored
  retold check essays --ignore prompt.txt --csv a.csv   a class's essays against each other
  retold check --load saved.json --html report.html     another output of a check that used --save"""
_OUTPUTS = {
    "--html": ("FILE", "a report to read in a browser, or print"),
    "--json": ("FILE", "shares, passages and offsets, for programs"),
    "--csv": ("FILE", "a row for each passage, for spreadsheets"),
    "--pan-xml": ("DIR", "each document's passages in PAN's format"),
    "--text": ("DIR", "the extracted text that offsets index"),
    "--save": ("FILE", "the whole findings with their texts, for --load"),
}
_SETTINGS = ("ignore", "min_words", "count_common", "direction_model")


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "check",
        help="find the passages that documents share with sources, or with each other",
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("documents", metavar="DOC", type=Path, nargs="*", help="a file, or a folder of them")
    against = parser.add_mutually_exclusive_group()
    against.add_argument(
        "--sources",
        metavar="DIR",
        type=Path,
        action="append",
        help="a folder of sources, or one; may be repeated",
    )
    against.add_argument("--index", metavar="DIR", type=Path, help="sources stored by `retold index`")
    against.add_argument(
        "--example", action="store_true", help="check three short essays that come with Retold"
    )
    against.add_argument(
        "--load", metavar="FILE", type=Path, help="check nothing, and write outputs from what --save wrote"
    )
    parser.add_argument(
        "--ignore",
        metavar="FILE",
        type=Path,
        action="append",
        help="text that does not count, such as the assignment's prompt; may be repeated",
    )
    parser.add_argument(
        "--min-words", metavar="N", type=int, help="the shortest match to report, 5 or more (default: 8)"
    )
    parser.add_argument(
        "--count-common",
        action="store_const",
        const=True,
        help="count text that much of the batch has, such as a prompt or a declaration",
    )
    parser.add_argument(
        "--direction-model", metavar="FILE", type=Path, help="from train-direction (default: the package's)"
    )
    outputs = parser.add_argument_group("outputs, besides the summary that is printed")
    for option, (place, purpose) in _OUTPUTS.items():
        outputs.add_argument(option, metavar=place, type=Path, help=purpose)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    if options.example and (options.documents or options.ignore):
        raise RetoldError("--example brings its own documents, and takes no others")
    if options.load and (options.documents or _settings(options)):
        raise RetoldError(
            "--load takes only outputs: the documents and the settings are those that were saved"
        )
    if not (options.example or options.load or options.documents):
        raise RetoldError("name the documents to check, or try `retold check --example`")

    from retold.outputs.terms import printable
    from retold.outputs.writers import WRITERS

    outputs = {kind: path for kind in WRITERS if (path := getattr(options, kind)) is not None}
    if options.example:
        outputs = {kind: path.absolute() for kind, path in outputs.items()}
        options.direction_model = options.direction_model and options.direction_model.absolute()
        options.documents, options.sources = [Path("essays")], [Path("sources")]
        show(f"The example's files are in {EXAMPLE}")
    with chdir(EXAMPLE) if options.example else nullcontext():  # so that outputs show short paths
        try:
            return _check(options, outputs)
        except RetoldError as error:  # it may name a file that someone else named
            raise RetoldError(printable(str(error))) from error


def _settings(options: argparse.Namespace) -> dict[str, Any]:
    """Those that were given, so that the defaults are the function's."""
    return {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}


def _check(options: argparse.Namespace, outputs: dict[str, Path]) -> int:
    from retold.checking.check import check
    from retold.outputs.findings_file import load_findings
    from retold.outputs.summary import summary
    from retold.outputs.terms import printable
    from retold.outputs.writers import check_outputs, without_replaced, write_outputs

    named = [
        *options.documents,
        *(options.ignore or ()),
        *filter(None, [options.load, options.direction_model]),
    ]
    check_outputs(outputs, [*named, *(options.sources or ())], named)
    if options.load:
        findings = load_findings(options.load)
    else:
        findings = check(
            options.documents, sources=options.sources, index=options.index, **_settings(options)
        )
    findings = without_replaced(findings, outputs)
    errors = write_outputs(findings, outputs)
    show(summary(findings) + "\n" * bool(outputs))
    for path, error in errors.items():
        if error:
            complain(printable(str(error)))
        else:
            show(f"Wrote {printable(str(path))}")
    return FAILED if findings.not_checked or any(errors.values()) else 0
