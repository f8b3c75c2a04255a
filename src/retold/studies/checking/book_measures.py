"""PAN's measures, and a few more, of a check of books against their sources."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from retold.checking.findings import Checked, Findings
from retold.checking.sides import matched_spans
from retold.pan.breakdown import report
from retold.pan.cases import Case, Span
from retold.pan.pairs import Outcome
from retold.pan.plagdet import overlaps
from retold.studies.checking.books import WORDINGS, Books
from retold.studies.evaluation.intervals import mean, ratio


def measure(books: Books, findings: Findings) -> dict[str, Any]:
    """Every detection is scored, also one that lies in a case which is not."""
    checked = {Path(each.path).name: each for each in findings.documents}
    names, cases, scored = sorted(books.documents), books.cases, books.scored
    detections = {name: _detections(name, checked.get(name)) for name in names}
    whole = report(Outcome(scored[name], list(detections[name])) for name in names)
    lenient = report(
        Outcome(
            scored[name], _outside(list(detections[name]), set(cases[name]) - set(scored[name]), scored[name])
        )
        for name in names
    )
    labels = Counter(
        (case.kind, detections[name][hit])
        for name in names
        for case, hits in overlaps(scored[name], list(detections[name]))[0].items()
        for hit in hits
    )
    marked, clean = zip(*(_clean_marked(each, cases[name]) for name, each in checked.items()), strict=True)
    retrieved = [
        (name, source in {each.source.document for each in detections[name] if each.source})
        for name in names
        for source in sorted({case.source.document for case in scored[name] if case.source})
    ]
    return {
        "documents": len(names),
        "not_checked": len(findings.not_checked),
        "cases": whole.overall.scores.cases,
        **asdict(whole.overall.scores.macro),
        "outside_unscored_cases": asdict(lenient.overall.scores.macro),
        "by_kind": {
            kind: {"cases": scores.cases, "recall": scores.macro.recall}
            for kind, scores in whole.kinds.items()
        },
        **mean([hit for _, hit in retrieved], [name for name, _ in retrieved]).metrics("sources_retrieved"),
        **ratio(marked, clean, list(checked)).metrics("clean_text_marked"),
        "wording": {kind: {label: labels[kind, label] for label in WORDINGS.values()} for kind in WORDINGS},
    }


def _detections(name: str, document: Checked | None) -> dict[Case, str]:
    """With their wording."""
    return {
        Case(
            Span(name, each.start, each.end), Span(Path(each.source).name, each.source_start, each.source_end)
        ): each.wording
        for each in (document.passages if document else ())
    }


def _outside(detections: list[Case], unscored: set[Case], scored: list[Case]) -> list[Case]:
    """Without the detections that only meet cases which are translated or whose source is absent."""
    passages = [Case(each.passage) for each in detections]
    in_unscored, in_scored = (overlaps(list(cases), passages)[1] for cases in (unscored, scored))
    return [
        each
        for each, bare in zip(detections, passages, strict=True)
        if in_scored[bare] or not in_unscored[bare]
    ]


def _clean_marked(document: Checked, cases: list[Case]) -> tuple[int, int]:
    """Of the characters outside all cases: those in passages, and all."""
    clean, marked = np.ones(len(document.text), bool), np.zeros(len(document.text), bool)
    for case in cases:
        clean[case.passage.start : case.passage.end] = False
    for start, end in (span for each in document.passages for span in matched_spans(each)):
        marked[start:end] = True
    return int((clean & marked).sum()), int(clean.sum())
