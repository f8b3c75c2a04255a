"""A check for programs."""

import json
from dataclasses import asdict
from typing import Any

from retold.checking.findings import Checked, Findings, Link, Match
from retold.files.earlier import GENERATOR
from retold.files.writing import Place
from retold.outputs.saving import save
from retold.outputs.terms import KINDS, evidence, original

FORMAT = 1

_SENTENCE_FIELDS = ("start", "end", "source_start", "source_end")


def write_json(findings: Findings, path: Place) -> None:
    """Write the findings without the files' texts. A document that was not checked has a share of null."""
    save(findings, path, dump(_fields(findings)))


def dump(fields: dict[str, Any]) -> str:
    """As JSON that starts with the fields by which a later check knows its own outputs."""
    return json.dumps({"generator": GENERATOR, "format": FORMAT} | fields, indent=2) + "\n"


def _fields(findings: Findings) -> dict[str, Any]:
    unread: list[dict[str, Any]] = [
        {"path": each.path, "reused_share": None, "passages": [], "not_checked": each.cause}
        | {"author": each.author, "language": None, "warnings": []}
        for each in findings.not_checked
        if each.role == "document"
    ]
    return {
        "sources_searched": findings.sources,
        "compared_with_each_other": findings.each_other,
        "by_meaning": findings.by_meaning,
        "not_compared": [asdict(each) for each in findings.not_compared],
        "documents": [*map(_document, findings.documents), *unread],
        "sources_not_checked": [
            {"path": each.path, "not_checked": each.cause}
            for each in findings.not_checked
            if each.role == "source"
        ],
        "source_warnings": [
            {"path": path, "warnings": list(warnings)} for path, warnings in findings.source_warnings.items()
        ],
        "changed_sources": dict(findings.changed_sources),
        "groups": [list(group) for group in findings.groups],
        "pairs": [_pair(link) for link in findings.links],
        "common": [asdict(each) for each in findings.common],
        "decisions": [asdict(each) for each in findings.decisions],
    }


def _document(document: Checked) -> dict[str, Any]:
    return {
        "path": document.path,
        "author": document.author,
        "language": document.language,
        "reused_share": document.reused_share,
        "warnings": list(document.warnings),
        "words": document.words,
        "reused_words": document.reused_words,
        "all_words": document.all_words,
        "marked_words": {kind: document.marked_words.get(kind, 0) for kind in KINDS},
        "credit_words": document.credit_words,
        "passages": [_passage(match) for match in document.passages],
        "left_out": [vars(each) for each in document.left_out],
        "disguises": [{"start": start, "end": end} for start, end in document.disguises],
    }


def _passage(match: Match) -> dict[str, Any]:
    fields = {name: value for name, value in vars(match).items() if name != "source_text"}
    return fields | {
        "score": round(match.score, 4),
        "marks": [vars(mark) for mark in match.marks],
        "sentences": [dict(zip(_SENTENCE_FIELDS, each, strict=True)) for each in match.sentences],
    }


def _pair(link: Link) -> dict[str, Any]:
    return {
        "first": link.first,
        "second": link.second,
        "words": link.words,
        "verdict": link.direction.verdict,
        "original": original(link),
        "probability": round(link.direction.probability, 4),
        "reason": link.direction.reason,
        "evidence": evidence(link, link.first, link.second),
    }
