import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retold.cli.common import Commands, show

if TYPE_CHECKING:
    from retold.precedence.direction import Direction
    from retold.precedence.ordering import Ordering

_CAUTION = (
    "This is a lead, not proof. It presumes that one text was made from the other, which it does not show."
)


class _Json(argparse.Action):
    """In `--json A B`, A is a text, and must not be overwritten."""

    def __call__(self, _: Any, options: argparse.Namespace, value: Any, name: str | None = None) -> None:
        from retold.files.writing import is_other_than_json

        options.json = value or "-"
        if value and is_other_than_json(Path(value)):
            options.json, options.texts = "-", [*(options.texts or []), Path(value)]


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "direction",
        help="tell which of two or more versions of a text came first",
        description="Say which of two versions of an English text is the original, or put more versions in "
        "order. When the evidence is weak the answer is `undecided`, with the reason; the exit status is still 0.",
    )
    parser.add_argument(
        "texts",
        metavar="TEXT",
        type=Path,
        nargs="+",
        action="extend",
        help="two or more files, in any format that `check` reads",
    )
    parser.add_argument(
        "--context",
        metavar="DOC",
        type=Path,
        nargs="+",
        action="extend",
        help="the documents that the texts come from, one for each and in the same order",
    )
    parser.add_argument(
        "--threshold", metavar="P", type=float, help="the probability that a verdict needs (default: 0.9)"
    )
    parser.add_argument(
        "--model", metavar="FILE", type=Path, help="a model from `train-direction` (default: the package's)"
    )
    parser.add_argument(
        "--json",
        metavar="FILE",
        nargs="?",
        action=_Json,
        help="print JSON in place of the text, or with FILE write it there as well",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    import json

    from retold.files.documents import read_prose
    from retold.files.writing import check_output, write_json
    from retold.precedence.direction import MOST_CHARACTERS, THRESHOLD, direction
    from retold.precedence.ordering import check_count, order

    paths = options.texts
    check_count(len(paths))
    output = None if options.json in (None, "-") else Path(options.json)
    if output:
        check_output(output, [*paths, *(options.context or [])])
    names, texts = [str(path) for path in paths], [read_prose(path, MOST_CHARACTERS) for path in paths]
    settings: dict[str, Any] = {
        "context": options.context and [read_prose(path, MOST_CHARACTERS) for path in options.context],
        "threshold": THRESHOLD if options.threshold is None else options.threshold,
        "model": options.model,
    }
    if len(paths) == 2:
        found = direction(*texts, **settings)
        fields, lines = _pair_fields(found, names), _pair_lines(found, names)
    else:
        ordering = order(texts, names=names, **settings)
        fields, lines = _order_fields(ordering, names), _order_lines(ordering, names)
    if output:
        write_json(output, fields)
    show(json.dumps(fields, indent=2) if options.json == "-" else "\n".join(lines))
    return 0


def _pair_fields(found: "Direction", names: Sequence[str]) -> dict[str, Any]:
    return {
        "first": names[0],
        "second": names[1],
        "verdict": found.verdict,
        "probability": found.probability,
        "reason": found.reason,
        "evidence": found.evidence,
    }


def _order_fields(ordering: "Ordering", names: Sequence[str]) -> dict[str, Any]:
    return {
        "original": None if ordering.original is None else names[ordering.original],
        "reason": ordering.reason,
        "order": [names[place] for place in ordering.order],
        "probabilities": [ordering.probabilities[place] for place in ordering.order],
        "pairs": [_pair_fields(found, (names[a], names[b])) for (a, b), found in ordering.pairs.items()],
    }


def _pair_lines(found: "Direction", names: Sequence[str]) -> Iterator[str]:
    likelier = int(found.probability < 0.5)
    which = f"the {('first', 'second')[likelier]} text, {names[likelier]},"
    chance = f"probability {max(found.probability, 1 - found.probability):.3f}"
    if found.verdict != "undecided":
        yield f"Verdict: {which} is probably the original ({chance})."
        yield from (f"  - {line}" for line in found.evidence)
        yield _CAUTION
    else:
        yield f"Verdict: undecided, as {found.reason}."
        if not found.obstacle:
            yield f"If anything, {which} is the original ({chance})."


def _order_lines(ordering: "Ordering", names: Sequence[str]) -> Iterator[str]:
    if ordering.original is None:
        yield f"Verdict: undecided, as {ordering.reason}."
    else:
        chance = min(ordering.probabilities[ordering.original], 0.999)
        yield f"Verdict: {names[ordering.original]} is probably the original (probability {chance:.3f})."
    yield "Likeliest order, earliest first:"
    yield f"  1. {names[ordering.order[0]]}"
    for number, (earlier, later) in enumerate(zip(ordering.order, ordering.order[1:], strict=False), start=2):
        step = ordering.pairs[min(earlier, later), max(earlier, later)]
        decided = step.verdict == ("first" if earlier < later else "second")
        yield f"  {number}. {names[later]}" + (
            "" if decided else " (its place after the one above is undecided)"
        )
    yield "Rewrites made side by side from one original have no true order, though they are given one here."
    yield _CAUTION
