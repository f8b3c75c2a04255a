import argparse
from contextlib import chdir, nullcontext
from pathlib import Path
from typing import Any

from retold.cli.common import FAILED, OCR_HELP, Commands, complain, show
from retold.cli.meaning import add_meaning
from retold.errors import RetoldError
from retold.files.printable import printable

EXAMPLE = Path(__file__).parents[1] / "examples"

_DESCRIPTION = """\
Find the passages that documents share with sources, with each other, or both. Give it files,
folders or ZIP archives, such as a download from Moodle, Canvas or Blackboard. Nothing leaves
this machine.

The share of reused words does not count cited quotations or the reference list. Ignored text, and
text that much of the batch has, count on neither side of it. A match is evidence to read, not a
finding of misconduct. Translations, and rewrites that keep little wording, are found only with
--meaning.

The exit status is 0 if every file was checked, whatever was found. A file that cannot be read is
listed as not checked, the others finish, and the status is 1."""
_EXAMPLES = """\
examples:
  retold check --example --html report.html             try it on documents that come with Retold
  retold check download.zip --sources readings --index last-year
                                                        a class against all of those, and each other
  retold check essay.docx --sources library             one essay against a folder of sources
  retold check essays --index idx --html report.html    a folder against what `retold index` stored
  retold check essays --ignore prompt.txt --csv a.csv   a class's essays against each other
  retold check essays --sources library --meaning       paraphrases and translations too
  retold check --load saved.json --html report.html     another output of a check that used --save"""
_OUTPUTS = {
    "--html": ("FILE", "a report to read in a browser, or print"),
    "--json": ("FILE", "shares, passages and offsets, for programs"),
    "--csv": ("FILE", "a row for each passage, for spreadsheets"),
    "--pan-xml": ("DIR", "each document's passages in PAN's format"),
    "--text": ("DIR", "the extracted text that offsets index"),
    "--save": ("FILE", "the whole findings with their texts, for --load"),
}
_SETTINGS = (
    "sources",
    "index",
    "as_class",
    "authors",
    "ocr",
    "ignore",
    "min_words",
    "count_common",
    "direction_model",
    "meaning",
    "meaning_model",
)


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "check",
        help="find the passages that documents share with sources, or with each other",
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "documents", metavar="DOC", type=Path, nargs="*", help="a file, or a folder or ZIP archive of them"
    )
    for option, purpose in (
        ("--sources", "a source, or a folder or ZIP archive of them"),
        ("--index", "sources stored by `retold index`"),
    ):
        parser.add_argument(
            option, metavar="DIR", type=Path, action="append", help=f"{purpose}; may be repeated"
        )
    parser.add_argument(
        "--class",
        dest="as_class",
        action="store_const",
        const=True,
        help="compare the documents with each other too; a download, --authors or giving no sources implies it",
    )
    parser.add_argument(
        "--authors",
        choices=["folders"],
        help="each folder holds one author's files, which never match each other",
    )
    parser.add_argument("--ocr", action="store_const", const=True, help=OCR_HELP)
    add_meaning(parser, "find paraphrases and translations too")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--example", action="store_true", help="check three short essays that come with Retold"
    )
    instead.add_argument(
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
    parser.add_argument(
        "--decisions",
        metavar="FILE",
        type=Path,
        help="dismissals exported from a report; every output follows them",
    )
    outputs = parser.add_argument_group("outputs, besides the summary that is printed")
    for option, (place, purpose) in _OUTPUTS.items():
        outputs.add_argument(option, metavar=place, type=Path, help=purpose)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    if options.example and (options.documents or options.ignore or options.sources or options.index):
        raise RetoldError("--example brings its own documents, and takes no others")
    if options.load and (options.documents or _settings(options)):
        raise RetoldError(
            "--load takes only outputs and --decisions: the documents and the settings are those that were saved"
        )
    if not (options.example or options.load or options.documents):
        raise RetoldError("name the documents to check, or try `retold check --example`")

    from retold.outputs.writers import WRITERS

    outputs = {kind: path for kind in WRITERS if (path := getattr(options, kind)) is not None}
    if options.example:
        outputs = {kind: path.absolute() for kind, path in outputs.items()}
        options.direction_model = options.direction_model and options.direction_model.absolute()
        options.meaning_model = options.meaning_model and options.meaning_model.absolute()
        options.decisions = options.decisions and options.decisions.absolute()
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
    from retold.checking.decisions import decide, key, read_decisions
    from retold.outputs.findings_file import load_findings
    from retold.outputs.summary import summary
    from retold.outputs.terms import counted
    from retold.outputs.writers import check_outputs, without_replaced, write_outputs

    named = [
        *options.documents,
        *(options.ignore or ()),
        *filter(None, [options.load, options.direction_model, options.decisions]),
    ]
    check_outputs(outputs, [*named, *(options.sources or ())], named)
    decisions = read_decisions(options.decisions) if options.decisions else ()
    findings = load_findings(options.load) if options.load else check(options.documents, **_settings(options))
    if options.decisions:
        findings = decide(findings, decisions)
        if unused := len(set(map(key, decisions))) - len(findings.decisions):
            complain(
                f"{counted(unused, 'decision')} passed over, being about files or passages that this check lacks"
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
