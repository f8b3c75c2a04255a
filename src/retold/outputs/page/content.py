"""What the report's script is given. It counts in words, and cuts text in JavaScript's UTF-16 units."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from retold.checking.findings import DISCOUNTED, Checked, Findings, Kind, Link, Match
from retold.outputs import terms
from retold.outputs.page.changes import Flags, Partners, changed, partners, row_starts
from retold.outputs.page.plot import Plot, plots
from retold.outputs.terms import printable
from retold.text.disguise import undisguise
from retold.text.normalise import code_points
from retold.text.words import Words, words

_LAST_SINGLE_UNIT = 0xFFFF


def content(findings: Findings, stylometric: bool) -> dict[str, Any]:
    documents = findings.documents
    sources = _by_words(match for each in documents for match in each.passages)
    named = list(dict.fromkeys([*(each.path for each in documents), *sources]))
    numbers, names = {path: number for number, path in enumerate(named)}, _short_names(named)
    texts = {each.path: _Text(each.text) for each in documents}
    drawn, without_style = plots(documents, stylometric)
    return {
        "scope": terms.scope(findings),
        "caution": terms.CAUTION,
        "searched": findings.sources,
        "wordings": terms.WORDINGS,
        "kinds": terms.KINDS,
        "discounted": DISCOUNTED,
        "precedence": get_args(Kind)[::-1],
        "withoutStyle": without_style,
        "files": [{"path": terms.printable(path), "name": names[path]} for path in named],
        "sources": [numbers[path] for path in sources],
        "documents": [_document(each, texts, numbers, drawn.get(each.path)) for each in documents],
        "notChecked": [
            {name: terms.printable(value) for name, value in vars(each).items()}
            for each in findings.not_checked
        ],
        "links": [_link(link, numbers, names) for link in findings.links],
        "groups": [[numbers[path] for path in group] for group in findings.groups],
    }


class _Text:
    def __init__(self, text: str) -> None:
        self.text, self._doubles = text, np.flatnonzero(code_points(text) > _LAST_SINGLE_UNIT)

    def units(self, offsets: ArrayLike) -> list[Any]:
        characters = np.asarray(offsets, dtype=np.int64)
        return (characters + self._doubles.searchsorted(characters)).tolist()


def _by_words(matches: Iterable[Match]) -> list[str]:
    totals: Counter[str] = Counter()
    for match in matches:
        totals[match.source] += match.words
    return [source for source, _ in totals.most_common()]


def _short_names(paths: Sequence[str]) -> dict[str, str]:
    """Each file's name, after as many of its folders as tell it from the others."""
    names, left, depth = {}, list(paths), 1
    while left:
        tails = defaultdict(list)
        for path in left:
            tails[PurePath(*PurePath(path).parts[-depth:])].append(path)
        for tail, (path, *others) in tails.items():
            if not others:
                names[path] = str(tail)
        names |= {path: path for path in left if len(PurePath(path).parts) <= depth}
        left, depth = [path for path in left if path not in names], depth + 1
    return {path: terms.printable(name) for path, name in names.items()}


def _document(
    document: Checked, texts: dict[str, _Text], numbers: dict[str, int], plot: Plot | None
) -> dict[str, Any]:
    text, found = texts[document.path], words(undisguise(document.text if document.passages else ""))
    passages = [
        {"source": numbers[match.source]} | _place(match, text, found) | _sides(match, text, texts)
        for match in document.passages
    ]
    return {
        "file": numbers[document.path],
        "text": document.text,
        "words": document.words,
        "reused": document.reused_words,
        "sources": [numbers[source] for source in _by_words(document.passages)],
        "passages": passages,
        "disguises": text.units(document.disguises),
        "plot": plot
        and {
            "starts": text.units(plot.spans[:, 0]),
            "ends": text.units(plot.spans[:, 1]),
            "step": plot.step,
            "scores": {name: np.rint(100 * each).astype(int).tolist() for name, each in plot.scores.items()},
        },
    }


def _place(match: Match, text: _Text, found: Words) -> dict[str, Any]:
    """A mark that reaches its passage's first or last word also takes the punctuation beyond."""
    first, stop = found.starts.searchsorted((match.start, match.end)).tolist()
    marks = []
    for mark in match.marks:
        inner = found.starts.searchsorted((mark.start, mark.end)).tolist()
        span = match.start if inner[0] == first else mark.start, match.end if inner[1] == stop else mark.end
        marks.append({"kind": mark.kind, "range": text.units(span), "wordRange": inner})
    return {
        "range": text.units((match.start, match.end)),
        "wordRange": (first, stop),
        "offsets": (match.start, match.end),
        "words": match.words,
        "wording": match.wording,
        "alsoIn": [printable(path) for path in match.also_in],
        "marks": marks,
    }


def _sides(match: Match, text: _Text, texts: dict[str, _Text]) -> dict[str, Any]:
    """A source that is one of the documents is in the page already."""
    ours, theirs = _compared(text.text[match.start : match.end], match.source_text)
    span, source = (match.source_start, match.source_end), texts.get(match.source)
    fields = {"ours": ours, "theirs": theirs, "sourceOffsets": span}
    if source and source.text[slice(*span)] == match.source_text:
        return fields | {"sourceRange": source.units(span)}
    return fields | {"sourceText": match.source_text}


def _compared(one: str, other: str) -> tuple[dict[str, list[int]], ...]:
    """For each side, where its rows start and where its changes lie."""
    ours, theirs = words(undisguise(one)), words(undisguise(other))
    paired = partners(ours.hashes, theirs.hashes)
    flags, rows = changed(ours.hashes, theirs.hashes, paired), row_starts(one, ours, paired)
    return _side(one, ours, flags[0], rows[:, 0]), _side(other, theirs, flags[1], rows[:, 1])


def _side(text: str, found: Words, flags: Flags, rows: Partners) -> dict[str, list[int]]:
    """Changes are the start and the end of each run of flagged words, in turn."""
    edges, units = np.flatnonzero(np.diff(flags, prepend=False, append=False)), _Text(text).units
    runs = np.column_stack([found.starts[edges[::2]], found.ends[edges[1::2] - 1]])
    return {"rows": [0, *units(found.starts[rows])], "changes": units(runs.ravel())}


def _link(link: Link, numbers: dict[str, int], names: dict[str, str]) -> dict[str, Any]:
    first = terms.original(link)
    return {
        "first": numbers[link.first],
        "second": numbers[link.second],
        "words": link.words,
        "original": None if first is None else numbers[first],
        "surety": terms.surety(link),
        "reason": link.direction.reason,
        "evidence": terms.evidence(link, names[link.first], names[link.second]),
    }
