import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from retold.cli.common import FAILED, Commands, complain, positive, show
from retold.cli.meaning import add_meaning

if TYPE_CHECKING:
    from retold.alignment.aligner import Passage


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "align",
        help="find the reused passages in two files, or in a list of pairs",
        usage="%(prog)s [options] TEXT SOURCE\n       %(prog)s [options] PAIRS SRC_DIR SUSP_DIR OUT_DIR",
        description="Print the passages of TEXT that reuse SOURCE. Or align each pair that PAIRS lists, and write "
        "its passages to OUT_DIR/<suspicious>-<source>.xml, in PAN's format. A pair that cannot be read is then "
        "named, the others finish, and the exit status is 1.",
    )
    parser.add_argument(
        "first",
        metavar="TEXT | PAIRS",
        type=Path,
        help="a document, or a file with a suspicious and a source file name on each line",
    )
    parser.add_argument(
        "second", metavar="SOURCE | SRC_DIR", type=Path, help="its possible source, or the folder of sources"
    )
    parser.add_argument(
        "texts", metavar="SUSP_DIR", nargs="?", type=Path, help="the folder of suspicious documents"
    )
    parser.add_argument(
        "output", metavar="OUT_DIR", nargs="?", type=Path, help="where to write; made if missing"
    )
    parser.add_argument(
        "--threshold", metavar="SCORE", type=float, help="the least score to report, up to 1 (default: 0.5)"
    )
    parser.add_argument(
        "--model",
        metavar="FILE",
        type=Path,
        help="a model trained to match by words (default: the package's)",
    )
    parser.add_argument(
        "--no-summaries", dest="summaries", action="store_false", help="report no summaries of a whole source"
    )
    add_meaning(parser, "find paraphrases and translations too")
    parser.add_argument(
        "--workers",
        metavar="N",
        type=positive,
        help="processes for a list of pairs (default: one for each core; with --meaning, one uses all cores)",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from retold.alignment.aligner import THRESHOLD, check_threshold
    from retold.errors import RetoldError

    threshold = THRESHOLD if options.threshold is None else options.threshold
    check_threshold(threshold)
    if options.output:
        return _align_list(options, threshold)
    if options.texts or options.second.is_dir():
        raise RetoldError("give two files, TEXT SOURCE, or all of PAIRS SRC_DIR SUSP_DIR OUT_DIR")
    return _align_two(options, threshold)


def _align_list(options: argparse.Namespace, threshold: float) -> int:
    from retold.alignment.batch import Job
    from retold.alignment.model import resolve
    from retold.meaning.pair.aligner import load_matcher

    matcher = load_matcher(options.meaning_model, threshold) if options.meaning else None
    folders = options.second, options.texts, options.output
    job = Job(*folders, resolve(options.model), threshold, options.summaries, matcher)
    problems = job.run(options.first, 1 if matcher else options.workers)
    for problem in problems:
        complain(problem)
    return FAILED if problems else 0


def _align_two(options: argparse.Namespace, threshold: float) -> int:
    from retold.alignment.reading import MOST_CHARACTERS
    from retold.files.documents import read_prose
    from retold.files.printable import printable
    from retold.meaning.pair import matcher
    from retold.meaning.pair.aligner import align

    most = matcher.MOST_CHARACTERS if options.meaning else MOST_CHARACTERS
    text, source = (read_prose(path, most) for path in (options.first, options.second))
    passages = align(
        text,
        source,
        threshold=threshold,
        model=options.model,
        summaries=options.summaries,
        meaning=bool(options.meaning),
        meaning_model=options.meaning_model,
    )
    count = f"{len(passages) or 'no'} passage{'s' * (len(passages) != 1)}"
    lines = [f"{options.first}: {count} from {options.second}"]
    if not passages and not options.meaning:
        lines.append("Only wording was compared. --meaning finds paraphrases and translations too.")
    for number, passage in enumerate(passages, 1):
        lines += ["", *_described(number, passage, text, source)]
    show("\n".join(map(printable, lines)))
    return 0


def _described(number: int, passage: "Passage", text: str, source: str) -> Iterator[str]:
    """A passage by meaning is shown sentence by sentence, and any other whole."""
    whole = passage.start, passage.end, passage.source_start, passage.source_end
    yield "{}. {}, score {:.2f}: characters {}-{}, from {}-{}".format(
        number, passage.label, passage.score, *whole
    )
    for start, end, source_start, source_end in passage.sentences or [whole]:
        yield f"   text:   {' '.join(text[start:end].split())}"
        yield f"   source: {' '.join(source[source_start:source_end].split())}"
