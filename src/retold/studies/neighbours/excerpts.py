"""A sample of suspicious documents with their candidate sources, cut to a length, as labelled sentences."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
import pandas as pd

from retold.errors import RetoldError
from retold.pan.cases import Case, Span
from retold.studies.corpora.documents import Document
from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans
from retold.text.words import words

KINDS = ("none", "low", "high")
CLEAN, UNKNOWN = "clean", "unknown"
_LEAST_KEPT = 0.8  # the share of a source passage that must be left after cutting, for its case to count


@dataclass(frozen=True)
class Trial:
    """One suspicious document, by the names of its excerpt and of its candidates' excerpts."""

    document: str
    kind: str
    """Of the case that the excerpt is cut around."""
    candidates: list[str]


def draw_trials(
    documents: Callable[[], Iterable[Document]],
    cases: list[Case],
    count: int,
    others: int,
    cap: int,
    seed: int,
) -> tuple[list[Trial], pd.DataFrame]:
    """`count` trials, and a table with each sentence's `excerpt`, `text` and `label`.

    A trial's candidates are its true sources and `others` more. Every document is cut to `cap` words.
    A label is a kind of obfuscation, `clean`, or `unknown` for reuse whose source is not among the candidates.
    """
    rng = random.Random(seed)
    english = {each.name for each in documents() if each.role == "source" and each.language == "en"}
    by_document = defaultdict(list)
    for case in cases:
        by_document[case.passage.document].append(case)
    usable = [
        c for c in cases if c.kind in KINDS and c.source and c.source.document in english and len(c.passage)
    ]
    centres = _central_cases(usable, count, rng)
    needed = set(centres) | {c.source.document for c in usable if c.source and c.passage.document in centres}
    texts = {each.name: each.text for each in documents() if each.name in needed}

    excerpts: dict[str, pd.DataFrame] = {}
    true_sources: dict[str, list[str]] = {}
    for name, centre in centres.items():
        excerpt = _around(texts[name], [centre.passage], cap).assign(label=CLEAN)
        copied = defaultdict(list)
        for case in by_document[name]:
            inside = _inside(excerpt, case.passage)
            excerpt.loc[inside, "label"] = UNKNOWN
            if inside.any() and case.source and case in usable:
                copied[case.source.document].append((case.source, case.kind, inside))
        for source_name, found in copied.items():
            source = _around(texts[source_name], [span for span, _, _ in found], cap)
            for span, kind, inside in found:
                kept = source[_inside(source, span)]
                if (kept["end"] - kept["start"]).sum() >= _LEAST_KEPT * len(span):
                    excerpt.loc[inside, "label"] = kind
            excerpts[f"{source_name} for {name}"] = source.assign(label="")
        excerpts[name], true_sources[name] = excerpt, [f"{each} for {name}" for each in copied]

    trials = []
    for name, centre in centres.items():
        reused = {case.source.document for case in by_document[name] if case.source}
        unrelated = [each for each in chain(*true_sources.values()) if each.split(" for ")[0] not in reused]
        trials.append(
            Trial(name, centre.kind, true_sources[name] + rng.sample(unrelated, min(others, len(unrelated))))
        )
    table = pd.concat(excerpts, names=["excerpt", None]).reset_index(level="excerpt")
    return trials, table[["excerpt", "text", "label"]].reset_index(drop=True)


def _central_cases(cases: list[Case], count: int, rng: random.Random) -> dict[str, Case]:
    """For each of `count` documents, the case that its excerpt is cut around. The kinds take turns."""
    shuffled, centres = rng.sample(cases, len(cases)), dict[str, Case]()
    for case in chain(*zip_longest(*([case for case in shuffled if case.kind == kind] for kind in KINDS))):
        if case and len(centres) < count:
            centres.setdefault(case.passage.document, case)
    if len(centres) < count:
        raise RetoldError(f"`neighbours.documents` is {count}, but only {len(centres)} have a usable case")
    return centres


def _around(text: str, spans: Sequence[Span], cap: int) -> pd.DataFrame:
    """The sentences in and nearest to the spans, up to `cap` words, in order."""
    normalised = normalise(text)
    rows = [
        (*normalised.span(start, end), normalised.text[start:end])
        for start, end in sentence_spans(normalised.text)
    ]
    table = pd.DataFrame(rows, columns=["start", "end", "text"])
    lengths = np.diff(words(text).starts.searchsorted([*table["start"], len(text)]))
    gaps = [np.maximum(span.start - table["end"], table["start"] - span.end).clip(lower=0) for span in spans]
    order = np.min(gaps, axis=0).argsort(kind="stable")
    kept = np.sort(order[lengths[order].cumsum() <= cap])
    return table.iloc[kept[lengths[kept] > 0]]


def _inside(sentences: pd.DataFrame, span: Span) -> pd.Series:
    """A sentence belongs where its middle lies."""
    return ((sentences["start"] + sentences["end"]) / 2).between(span.start, span.end)
