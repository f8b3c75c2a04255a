"""What the report's script is given. It counts in words, and cuts text in JavaScript's UTF-16 units."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from retold.checking.decisions import HEADER, file_ids
from retold.checking.findings import DISCOUNTED, LEFT_OUT, NOT_MATCHED, Checked, Findings, Link, Match
from retold.checking.flags import Flags, word_range
from retold.checking.links import GROUP_SCORE, GROUP_WORDS
from retold.checking.recount import LAYERS
from retold.files.earlier import HTML_OPENING
from retold.files.folders import short_names
from retold.files.printable import printable
from retold.outputs import terms
from retold.outputs.page.changes import Partners, changed, partners, row_starts
from retold.outputs.page.plot import BANDS, Plot, plots
from retold.outputs.page.sentences import sentence_rows, shared_words
from retold.text.disguise import undisguise
from retold.text.language import language_name
from retold.text.normalise import code_points
from retold.text.spans import Span, runs
from retold.text.words import Words, words

_LAST_SINGLE_UNIT = 0xFFFF
_RECENT_COMPARISONS = 1024
_MOST_CHANGED = 10
# Direction speaks of two texts. In a report those are only the passages that two files share.
_REASONS = {
    "the texts are identical.*": "the passages that they share are the same word for word",
    "one text is copied word for word.*": "the shared passage of one stands word for word within that of the other",
    "the evidence is too weak.*": "the signs in the wording are too weak",
    "the texts look unrelated.*": "the shared passages have too little wording in common to be weighed",
    "a text is too short.*": "they share too few words for the wording to tell",
    "a text is not English prose": "only English prose can be weighed",
    "one text does little but add to the other": "one version of the shared passages does little but add to the other",
    "^both texts": "both",
    "the model knows": "Retold knows",
}


def content(findings: Findings) -> dict[str, Any]:
    """The script applies the decisions itself, so that the reader can take them back."""
    whole = findings.before or findings
    documents = whole.documents
    matches = [match for each in documents for match in each.passages]
    sources = _sources(matches, (match for each in documents for match in each.alternatives))
    named = list(dict.fromkeys([*(each.path for each in documents), *sources]))
    numbers, ids = {path: number for number, path in enumerate(named)}, file_ids(documents)
    passages = _Passages({each.path: _Text(each.text) for each in documents}, numbers, whole.each_other)
    drawn = plots(whole)
    described = [_document(each, passages, drawn.get(each.path)) for each in documents]
    links = [
        [numbers[each.first], numbers[each.second], passages.stored(_link(each))] for each in whole.links
    ]
    return {
        "id": hashlib.sha256(" ".join(sorted(ids[each.path] for each in documents)).encode()).hexdigest()[
            :16
        ],
        "scope": terms.scope(whole),
        "caution": terms.caution(whole),
        "searched": whole.sources,
        "eachOther": whole.each_other,
        "wordings": terms.WORDINGS | (terms.MEANINGS if whole.by_meaning else {}),
        "byMeaning": terms.BY_MEANING,
        "notCompared": [
            {
                "language": each.language,
                "name": language_name(each.language),
                "documents": len(each.documents),
            }
            | {"others": terms.other_languages(each)}
            for each in whole.not_compared
        ],
        "languageAdvice": terms.language_advice(whole),
        "staleIndex": terms.stale_index(whole),
        "changedSources": [
            printable(f"{path}: {change}")
            for path, change in islice(whole.changed_sources.items(), _MOST_CHANGED)
        ],
        "kinds": terms.KINDS,
        "credits": terms.CREDITS,
        "discounted": DISCOUNTED,
        "layers": LAYERS,
        "closer": terms.CLOSER,
        "groupWords": GROUP_WORDS,
        "bands": BANDS,
        "decisionsHeader": HEADER,
        "opening": HTML_OPENING,
        "files": [{"id": ids[path]} | names for path, names in _names(named, documents).items()],
        "documents": described,
        "links": links,
        "parts": [json.loads(part) for part in passages.parts],
        "common": [
            {"text": each.text, "files": [numbers[path] for path in each.paths]} for each in whole.common
        ],
        "notChecked": [
            {name: printable(value or "") for name, value in vars(each).items()}
            for each in findings.not_checked
        ],
        "sourceWarnings": [[printable(path), each] for path, each in whole.source_warnings.items()],
    }


def _names(paths: Sequence[str], documents: Sequence[Checked]) -> dict[str, dict[str, str]]:
    """Each file's path, author and short name, and the `label` by which the page calls it."""
    authors = {each.path: each.author or "" for each in documents}
    by_author = defaultdict(list)
    for path in paths:
        by_author[authors.get(path, "")].append(path)
    names = {}
    for author, own in by_author.items():
        for path, name in short_names(own).items():
            label = f"{author} ({name})" if author and len(own) > 1 else author or name
            fields = {"path": path, "author": author, "name": name, "label": label}
            names[path] = {key: printable(value) for key, value in fields.items()}
    return {path: names[path] for path in paths}


class _Text:
    """Turns offsets in code points, as Python counts, into offsets in UTF-16 units."""

    def __init__(self, text: str) -> None:
        self.text, self._doubles = text, np.flatnonzero(code_points(text) > _LAST_SINGLE_UNIT)

    def units(self, offsets: ArrayLike) -> list[Any]:
        characters = np.asarray(offsets, dtype=np.int64)
        return (characters + self._doubles.searchsorted(characters)).tolist()


class _Passages:
    """Passages as the page's script takes them: the source's number, the numbers of two `parts`, and the id.

    Each distinct part is stored once, as copies of one text would otherwise repeat it for every pair of them.
    """

    def __init__(self, texts: dict[str, _Text], numbers: dict[str, int], each_other: bool) -> None:
        self.texts, self.numbers, self.each_other = texts, numbers, each_other
        self.parts: dict[str, int] = {}
        self._compared = lru_cache(_RECENT_COMPARISONS)(_compared)

    def describe(self, match: Match, text: _Text, found: Words) -> list[int | str]:
        passage = text.text[match.start : match.end]
        if match.sentences:
            sides = _by_sentence(match, passage)
        else:
            sides = dict(zip(("ours", "theirs"), self._compared(passage, match.source_text), strict=True))
        span, source = (match.source_start, match.source_end), self.texts.get(match.source)
        place = _place(match, text, found) | {"sourceOffsets": span}
        place["label"] = terms.wording(match, self.each_other and source is not None)
        place["alsoIn"] = [self.numbers[path] for path in match.also_in if path in self.numbers]
        if source and source.text[slice(*span)] == match.source_text:  # the page has that text already
            place["sourceRange"] = source.units(span)
        else:
            sides["sourceText"] = match.source_text
        return [self.numbers[match.source], self.stored(place), self.stored(sides), match.id]

    def stored(self, part: dict[str, Any]) -> int:
        return self.parts.setdefault(json.dumps(part), len(self.parts))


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
        "warnings": document.warnings,
        "language": document.language,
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
            "sources": [numbers[path] for path in plot.sources],
            "nearest": plot.nearest.tolist(),
            "scores": np.rint(100 * plot.scores).astype(int).tolist(),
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
        "score": round(match.score, 3),
        "sure": match.score >= GROUP_SCORE,
        "page": match.page,
        "sourcePage": match.source_page,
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


def _by_sentence(match: Match, passage: str) -> dict[str, Any]:
    """For each row and side, null or its cuts: its start, the start and the end of each shared run, and its end."""
    texts, rows = (_Text(passage), _Text(match.source_text)), []
    for row in sentence_rows(match, passage):
        sentences = [text.text[slice(*span)] if span else "" for text, span in zip(texts, row, strict=True)]
        rows.append(
            [
                span and text.units([span[0], *(span[0] + edge for run in shared for edge in run), span[1]])
                for text, span, shared in zip(texts, row, shared_words(*sentences), strict=True)
            ]
        )
    return {"sentences": rows, "languages": [match.language, match.source_language]}


def _link(link: Link) -> dict[str, Any]:
    """`evidence` favours the `likelier` original, and calls the files "the first text" and "the second text"."""
    direction = link.direction
    return {
        "words": link.words,
        "decided": direction.verdict != "undecided",
        "likelier": int(direction.probability < 0.5),
        "confidence": round(terms.confidence(link), 3),
        "commonSource": direction.common_source > 0.5,
        "reason": _reason(direction.reason),
        "evidence": direction.evidence,
    }


@cache
def _reason(reason: str) -> str:
    for pattern, plain in _REASONS.items():
        reason = re.sub(pattern, plain, reason)
    return reason
