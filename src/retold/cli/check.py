import argparse
from contextlib import chdir, nullcontext
from pathlib import Path

from retold.cli.common import FAILED, Commands, complain, show
from retold.errors import RetoldError

EXAMPLE = Path(__file__).parents[1] / "examples"

_DESCRIPTION = """\
Find the passages that documents share with sources or, if you give no sources, with each other.
Reads plain text, Markdown, HTML, DOCX, ODT and PDF. Nothing leaves this machine.

The share of reused words leaves out quotations, the reference list and ignored text. A match is
evidence to read, not a finding of misconduct. Translated reuse is not detected.

The exit status is 0 if every file was checked, whatever was found. A file that cannot be read is
listed as not checked, the others finish, and the status is 1."""
_EXAMPLES = """\
examples:
  retold check --example --html report.html             try it on documents that come with Retold
  retold check essay.docx --sources library             one essay against a folder of sources
  retold check essays --index idx --html report.html    a folder against what `retold index` stored
  retold check essays --ignore prompt.txt --csv a.csv   a class's essays against each other"""
_OUTPUTS = {
    "--html": ("FILE", "a report to read in a browser, or print"),
    "--json": ("FILE", "shares, passages and offsets, for programs"),
    "--csv": ("FILE", "a row for each passage, for spreadsheets"),
    "--pan-xml": ("DIR", "each document's passages in PAN's format"),
    "--text": ("DIR", "the extracted text that offsets index"),
}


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
    parser.add_argument(
        "--ignore",
        metavar="FILE",
        type=Path,
        action="append",
        help="text that does not count, such as the assignment's prompt; may be repeated",
    )
    outputs = parser.add_argument_group("outputs, besides the summary that is printed")
    for option, (place, purpose) in _OUTPUTS.items():
        outputs.add_argument(option, metavar=place, type=Path, help=purpose)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    if options.example and (options.documents or options.ignore):
        raise RetoldError("--example brings its own documents, and takes no others")
    if not (options.example or options.documents):
        raise RetoldError("name the documents to check, or try `retold check --example`")

    from retold.outputs.terms import printable
    from retold.outputs.writers import WRITERS

    outputs = {kind: path for kind in WRITERS if (path := getattr(options, kind)) is not None}
    if options.example:
        outputs = {kind: path.absolute() for kind, path in outputs.items()}
        options.documents, options.sources = [Path("essays")], [Path("sources")]
        show(f"The example's files are in {EXAMPLE}")
    with chdir(EXAMPLE) if options.example else nullcontext():  # so that outputs show short paths
        try:
            return _check(options, outputs)
        except RetoldError as error:  # it may name a file that someone else named
            raise RetoldError(printable(str(error))) from error


def _check(options: argparse.Namespace, outputs: dict[str, Path]) -> int:
    from retold.checking.check import check
    from retold.outputs.summary import summary
    from retold.outputs.terms import printable
    from retold.outputs.writers import check_outputs, without_replaced, write_outputs

    named = [*options.documents, *(options.ignore or ())]
    check_outputs(outputs, [*named, *(options.sources or ())], named)
    findings = check(
        options.documents, sources=options.sources, index=options.index, ignore=options.ignore or ()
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
