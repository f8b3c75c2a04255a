"""What the report's script is given. It counts in words, and cuts text in JavaScript's UTF-16 units."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from retold.checking.findings import DISCOUNTED, LEFT_OUT, NOT_MATCHED, Checked, Findings, Kind, Link, Match
from retold.checking.flags import Flags, word_range
from retold.files.folders import short_names
from retold.outputs import terms
from retold.outputs.page.changes import Partners, changed, partners, row_starts
from retold.outputs.page.plot import Plot, plots
from retold.text.disguise import undisguise
from retold.text.normalise import code_points
from retold.text.spans import Span, runs
from retold.text.words import Words, words

_LAST_SINGLE_UNIT = 0xFFFF
_RECENT_COMPARISONS = 1024


def content(findings: Findings, stylometric: bool) -> dict[str, Any]:
    documents = findings.documents
    matches = [match for each in documents for match in each.passages]
    sources = _sources(matches, (match for each in documents for match in each.alternatives))
    named = list(dict.fromkeys([*(each.path for each in documents), *sources]))
    numbers = {path: number for number, path in enumerate(named)}
    names = {path: terms.printable(name) for path, name in short_names(named).items()}
    passages = _Passages({each.path: _Text(each.text) for each in documents}, numbers)
    drawn, without_style = plots(documents, stylometric)
    return {
        "scope": terms.scope(findings),
        "caution": terms.CAUTION,
        "searched": findings.sources,
        "wordings": terms.WORDINGS,
        "kinds": terms.KINDS,
        "discounted": DISCOUNTED,
        "layers": [kind for kind in get_args(Kind)[::-1] if kind not in NOT_MATCHED],
        "closer": terms.CLOSER,
        "withoutStyle": without_style,
        "files": [{"path": terms.printable(path), "name": names[path]} for path in named],
        "sources": [numbers[path] for path in sources],
        "documents": [_document(each, passages, drawn.get(each.path)) for each in documents],
        "parts": [json.loads(part) for part in passages.parts],
        "common": [
            {"text": each.text, "files": [numbers[path] for path in each.paths]} for each in findings.common
        ],
        "notChecked": [
            {name: terms.printable(value) for name, value in vars(each).items()}
            for each in findings.not_checked
        ],
        "links": [_link(link, numbers, names) for link in findings.links],
        "groups": [[numbers[path] for path in group] for group in findings.groups],
    }


class _Text:
    """Turns offsets in code points, as Python counts, into offsets in UTF-16 units."""

    def __init__(self, text: str) -> None:
        self.text, self._doubles = text, np.flatnonzero(code_points(text) > _LAST_SINGLE_UNIT)

    def units(self, offsets: ArrayLike) -> list[Any]:
        characters = np.asarray(offsets, dtype=np.int64)
        return (characters + self._doubles.searchsorted(characters)).tolist()


class _Passages:
    """Passages as the page's script takes them: the source's number, and the numbers of two `parts`.

    Each distinct part is stored once, as copies of one text would otherwise repeat it for every pair of them.
    """

    def __init__(self, texts: dict[str, _Text], numbers: dict[str, int]) -> None:
        self.texts, self.numbers = texts, numbers
        self.parts: dict[str, int] = {}
        self._compared = lru_cache(_RECENT_COMPARISONS)(_compared)

    def describe(self, match: Match, text: _Text, found: Words) -> list[int]:
        ours, theirs = self._compared(text.text[match.start : match.end], match.source_text)
        sides: dict[str, Any] = {"ours": ours, "theirs": theirs}
        span, source = (match.source_start, match.source_end), self.texts.get(match.source)
        place = _place(match, text, found) | {"sourceOffsets": span}
        place["alsoIn"] = [self.numbers[path] for path in match.also_in if path in self.numbers]
        if source and source.text[slice(*span)] == match.source_text:  # the page has that text already
            place["sourceRange"] = source.units(span)
        else:
            sides["sourceText"] = match.source_text
        stored = [self.parts.setdefault(json.dumps(part), len(self.parts)) for part in (place, sides)]
        return [self.numbers[match.source], *stored]


def _sources(passages: Iterable[Match], alternatives: Iterable[Match]) -> list[str]:
    """Most matched words first, and last those that only repeat what others have."""
    totals: Counter[str] = Counter()
    for match in passages:
        totals[match.source] += match.words
    totals.update({match.source: 0 for match in alternatives})
    return [source for source, _ in totals.most_common()]


def _document(document: Checked, passages: _Passages, plot: Plot | None) -> dict[str, Any]:
    text, numbers = passages.texts[document.path], passages.numbers
    found = words(undisguise(document.text if document.passages else ""))
    return {
        "file": numbers[document.path],
        "text": document.text,
        "words": document.words,
        "allWords": document.all_words,
        "reused": document.reused_words,
        "leftOutWords": {kind: count for kind in LEFT_OUT if (count := document.marked_words.get(kind))},
        "leftOut": [
            {"kind": each.kind, "range": text.units((each.start, each.end))} for each in document.left_out
        ],
        "sources": [numbers[source] for source in _sources(document.passages, document.alternatives)],
        "listed": [passages.describe(match, text, found) for match in document.passages],
        "alternatives": [passages.describe(match, text, found) for match in document.alternatives],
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
    """Where a passage lies in its document. Only its `runs` of matched words are highlighted and counted."""
    first, stop = word_range(found, match.start, match.end)

    def placed(inner: Span) -> dict[str, Any]:
        """Words that reach the passage's first or last word also take the punctuation beyond."""
        start = match.start if inner[0] == first else found.starts[inner[0]]
        end = match.end if inner[1] == stop else found.ends[inner[1] - 1]
        return {"range": text.units((start, end)), "wordRange": inner}

    matched, marks = np.ones(stop - first, dtype=bool), []
    for mark in match.marks:
        inner = word_range(found, mark.start, mark.end)
        if mark.kind in NOT_MATCHED:
            matched[inner[0] - first : inner[1] - first] = False
        else:
            marks.append({"kind": mark.kind} | placed(inner))
    return {
        "range": text.units((match.start, match.end)),
        "runs": [placed((first + start, first + end)) for start, end in runs(matched)],
        "offsets": (match.start, match.end),
        "words": match.words,
        "wording": match.wording,
        "marks": marks,
    }


def _compared(one: str, other: str) -> tuple[dict[str, list[int]], ...]:
    """For each side, where its rows start and where its changes lie."""
    ours, theirs = words(undisguise(one)), words(undisguise(other))
    paired = partners(ours.hashes, theirs.hashes)
    flags, rows = changed(ours.hashes, theirs.hashes, paired), row_starts(one, ours, paired)
    return _side(one, ours, flags[0], rows[:, 0]), _side(other, theirs, flags[1], rows[:, 1])


def _side(text: str, found: Words, flags: Flags, rows: Partners) -> dict[str, list[int]]:
    """Changes are the start and the end of each run of flagged words, in turn."""
    units = _Text(text).units
    changes = [edge for start, stop in runs(flags) for edge in (found.starts[start], found.ends[stop - 1])]
    return {"rows": [0, *units(found.starts[rows])], "changes": units(changes)}


def _link(link: Link, numbers: dict[str, int], names: dict[str, str]) -> dict[str, Any]:
    first = terms.original(link)
    return {
        "first": numbers[link.first],
        "second": numbers[link.second],
        "words": link.words,
        "original": None if first is None else numbers[first],
        "confidence": terms.confidence(link),
        "reason": link.direction.reason,
        "evidence": terms.evidence(link, names[link.first], names[link.second]),
    }
