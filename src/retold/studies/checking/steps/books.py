import time
from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path

import numpy as np

from retold.checking.check import check
from retold.checking.findings import Checked
from retold.pan.breakdown import report
from retold.pan.cases import Case, Span
from retold.pan.pairs import Outcome
from retold.pan.plagdet import overlaps
from retold.search.indexing import build_index
from retold.search.retrieval import leads
from retold.search.store import opened
from retold.studies.checking.files import put
from retold.studies.corpora.pan_pc import is_development
from retold.studies.corpora.store import read_cases, read_documents
from retold.studies.evaluation.intervals import mean, ratio
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for
from retold.text.words import words

_WORDINGS = {"none": "verbatim", "low": "light", "high": "heavy"}


def run(*, corpus: Path, last_development: int, record: Path) -> Record:
    cases, english = defaultdict(list), set()
    for case in read_cases(corpus):
        cases[case.passage.document].append(case)
    with scratch_for(record) as folder:
        for each in read_documents(corpus):
            if each.role == "source" or not is_development(
                each.name, bool(cases[each.name]), last_development
            ):
                put(folder / each.role, each.name, each.text)
            if each.role == "source" and each.language == "en":
                english.add(each.name)
        started = time.time()
        build_index(folder / "source", folder / "index")
        indexed = time.time()
        findings = check(folder / "suspicious", index=folder / "index")
        seconds = {"indexing": round(indexed - started, 3), "checking": round(time.time() - indexed, 3)}
        checked = {Path(each.path).name: each for each in findings.documents}
        names = sorted(path.name for path in (folder / "suspicious").iterdir())
        scored = {
            name: [
                c for c in cases[name] if c.source and c.source.document in english and c.kind in _WORDINGS
            ]
            for name in names
        }
        retrieved = _retrieved(folder / "index", checked, scored)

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
    metrics = {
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
        "wording": {kind: {label: labels[kind, label] for label in _WORDINGS.values()} for kind in _WORDINGS},
    }
    return Record(flatten(metrics), seconds=seconds)


def _detections(name: str, document: Checked | None) -> dict[Case, str]:
    """With their wording."""
    return {
        Case(
            Span(name, each.start, each.end), Span(Path(each.source).name, each.source_start, each.source_end)
        ): each.wording
        for each in (document.passages if document else ())
    }


def _retrieved(
    folder: Path, checked: dict[str, Checked], scored: dict[str, list[Case]]
) -> list[tuple[str, bool]]:
    """For each document and true source: whether any lead points there."""
    retrieved = []
    with opened(folder) as index:
        for name, cases in scored.items():
            found = (
                leads(words(checked[name].text), index, lambda _: False) if cases and name in checked else []
            )
            sources = {Path(index.entries[lead.source].path).name for lead in found}
            retrieved += [
                (name, true in sources) for true in sorted({c.source.document for c in cases if c.source})
            ]
    return retrieved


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
    for each in document.passages:
        marked[each.start : each.end] = True
    return int((clean & marked).sum()), int(clean.sum())
