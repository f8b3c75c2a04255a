"""Findings saved whole in one file, from which every output can be written again."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from retold.checking.decisions import decide, parse_decisions
from retold.checking.findings import (
    Checked,
    CommonText,
    Findings,
    Holder,
    Link,
    Match,
    NotChecked,
    NotCompared,
    Stretch,
)
from retold.errors import RetoldError
from retold.files.earlier import GENERATOR
from retold.files.failures import reported
from retold.files.writing import Place
from retold.outputs.saving import save
from retold.precedence.direction import Direction

FORMAT = 2
"""Format 1, which is read too, has no languages and no passages by meaning."""

Fields = dict[str, Any]


def save_findings(findings: Findings, path: Place) -> None:
    """Write a file for `load_findings`. It holds the whole text of every document and of every matched source.

    A reviewer's decisions are saved beside the findings as they were before, so that they can be taken back.
    """
    decisions, findings = findings.decisions, decide(findings, ())
    texts = {**findings.source_texts, **{each.path: each.text for each in findings.documents}}
    body = vars(findings) | {
        "documents": [_document_fields(each, texts) for each in findings.documents],
        "not_checked": [vars(each) for each in findings.not_checked],
        "not_compared": [asdict(each) for each in findings.not_compared],
        "links": [vars(each) | {"direction": asdict(each.direction)} for each in findings.links],
        "common": [asdict(each) for each in findings.common],
        "source_texts": dict(findings.source_texts),
        "source_warnings": dict(findings.source_warnings),
        "changed_sources": dict(findings.changed_sources),
        "decisions": [asdict(each) for each in decisions],
    }
    del body["before"]
    header = {"generator": GENERATOR, "kind": "findings", "format": FORMAT, "sha256": _checksum(body)}
    save(findings, path, json.dumps(header | {"findings": body}, separators=(",", ":")) + "\n")


def load_findings(path: Place) -> Findings:
    """Read what `save_findings` or `retold check --save` wrote. The checked files are not needed."""
    with reported(path):
        content = Path(path).read_bytes()
    try:
        stored = json.loads(content)
        if stored["generator"] == GENERATOR and "kind" not in stored:
            raise RetoldError(f"{path}: another output of a check; only a file from `--save` can be loaded")
        if stored["kind"] == "findings" and stored["format"] not in (1, FORMAT):
            raise RetoldError(
                f"{path}: findings of format {stored['format']!r}; this release reads 1 and {FORMAT}"
            )
        if stored["sha256"] != _checksum(stored["findings"]):
            raise RetoldError(f"{path}: is damaged, or was changed after it was saved; run the check again")
        return decide(_findings(stored["findings"]), parse_decisions(stored["findings"]["decisions"]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise RetoldError(f"{path}: not saved findings, or a file that is damaged or cut short") from error


def _checksum(body: Fields) -> str:
    """Of the content, so that another encoding, indentation or order of keys is no damage."""
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def _document_fields(document: Checked, texts: Mapping[str, str]) -> Fields:
    return vars(document) | {
        "marked_words": dict(document.marked_words),
        "passages": [_match_fields(each, texts) for each in document.passages],
        "alternatives": [_match_fields(each, texts) for each in document.alternatives],
        "left_out": [vars(each) for each in document.left_out],
    }


def _match_fields(match: Match, texts: Mapping[str, str]) -> Fields:
    """The source's side is null where the source's whole text is saved, and has it."""
    known = texts.get(match.source, "")[match.source_start : match.source_end] == match.source_text
    return vars(match) | {
        "source_text": None if known and match.source in texts else match.source_text,
        "marks": [vars(each) for each in match.marks],
    }


def _findings(body: Fields) -> Findings:
    texts = body["source_texts"] | {each["path"]: each["text"] for each in body["documents"]}
    return Findings(
        documents=tuple(_document(each, texts) for each in body["documents"]),
        not_checked=tuple(NotChecked(**each) for each in body["not_checked"]),
        links=tuple(
            Link(**each | {"direction": Direction(**_with_tuples(each["direction"]))})
            for each in body["links"]
        ),
        groups=tuple(map(tuple, body["groups"])),
        sources=body["sources"],
        common=tuple(
            CommonText(each["text"], tuple(Holder(**holder) for holder in each["holders"]))
            for each in body["common"]
        ),
        source_texts=body["source_texts"],
        source_warnings=_with_tuples(body["source_warnings"]),
        as_class=body["as_class"],
        changed_sources=body.get("changed_sources", {}),
        by_meaning=body.get("by_meaning", False),
        not_compared=tuple(NotCompared(**_with_tuples(each)) for each in body.get("not_compared", ())),
    )


def _document(fields: Fields, texts: Mapping[str, str]) -> Checked:
    return replace(
        Checked(**_with_tuples(fields)),
        passages=tuple(_match(each, texts) for each in fields["passages"]),
        alternatives=tuple(_match(each, texts) for each in fields["alternatives"]),
        disguises=tuple((start, end) for start, end in fields["disguises"]),
        left_out=tuple(Stretch(**each) for each in fields["left_out"]),
    )


def _match(fields: Fields, texts: Mapping[str, str]) -> Match:
    fields = _with_tuples(fields) | {
        "marks": tuple(Stretch(**each) for each in fields["marks"]),
        "sentences": tuple(map(tuple, fields.get("sentences", ()))),
    }
    if fields["source_text"] is None:
        fields["source_text"] = texts[fields["source"]][fields["source_start"] : fields["source_end"]]
    return Match(**fields)


def _with_tuples(fields: Fields) -> Fields:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
