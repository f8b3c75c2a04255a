"""A reviewer's dismissals: the file that holds them, and what each applies to.

The report writes that file, and its script applies decisions as `decide` does. A test compares the two.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from retold.checking.findings import Checked, Decision, Findings, Match
from retold.checking.recount import recount
from retold.errors import RetoldError
from retold.files.earlier import GENERATOR
from retold.files.failures import reported
from retold.files.folders import short_names
from retold.files.writing import Place

FORMAT = 1
HEADER = {"generator": GENERATOR, "kind": "decisions", "format": FORMAT}
MOST_BYTES = 50_000_000

_ID_DIGITS = 16
_ID_COUNTS = {"passage": None, "source": 1, "pair": 2}


def file_ids(documents: Sequence[Checked]) -> dict[str, str]:
    """By path, an id for each document and matched source that is the same wherever the files lie.

    It is a hash of the file's name and, for a document, its text. Folders count only between files alike in both.
    """
    texts = {match.source: "" for each in documents for match in _matches(each)}
    alike = defaultdict(list)
    for path, text in (texts | {each.path: each.text for each in documents}).items():
        alike[PurePath(path).name, text].append(path)
    return {
        path: "f" + _digest(f"{PurePath(name).as_posix()}\0{text}")
        for (_, text), paths in alike.items()
        for path, name in short_names(paths).items()
    }


def known_ids(findings: Findings) -> set[str]:
    """The ids of all the files and passages that a decision could be about."""
    passages = {match.id for each in findings.documents for match in _matches(each)}
    return passages | set(file_ids(findings.documents).values())


def applicable(decisions: Iterable[Decision], known: set[str]) -> tuple[Decision, ...]:
    """Those that are about something among the `known` ids. Of two about the same thing, the later holds."""
    latest = {key(each): each for each in decisions}.values()
    return tuple(
        each for each in latest if (any if each.kind == "passage" else all)(one in known for one in each.ids)
    )


def key(decision: Decision) -> str:
    """The same for two decisions about the same thing."""
    return " ".join(sorted(decision.ids) if decision.kind == "pair" else decision.ids[:1])


def decide(findings: Findings, decisions: Iterable[Decision]) -> Findings:
    """The findings without what the decisions dismiss, and with shares, pairs and groups counted again.

    These decisions replace any earlier ones. Those about other files or passages are passed over.
    """
    whole = replace(findings.before, not_checked=findings.not_checked) if findings.before else findings
    wanted = tuple(decisions)
    applied = applicable(wanted, known_ids(whole)) if wanted else ()
    if not applied:
        return whole
    ids = file_ids(whole.documents)
    passages = {one for each in applied if each.kind == "passage" for one in each.ids}
    files = {frozenset(each.ids) for each in applied if each.kind != "passage"}

    def is_kept(document: Checked, match: Match) -> bool:
        ours, theirs = ids[document.path], ids[match.source]
        return files.isdisjoint([frozenset([theirs]), frozenset([ours, theirs])])

    return replace(recount(whole, passages, is_kept), decisions=applied, before=whole)


def read_decisions(path: Place) -> tuple[Decision, ...]:
    """Read a file that the report's "Export decisions" wrote."""
    with reported(path), Path(path).open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise RetoldError(f"{path}: too large for decisions: past the limit of {MOST_BYTES:,} bytes")
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise RetoldError(f"{path}: not a file of decisions, which is JSON in Unicode ({error})") from error
    if not isinstance(stored, dict) or stored.get("kind") != HEADER["kind"]:
        raise RetoldError(f"{path}: not a file of decisions; a report's “Export decisions” writes one")
    if stored.get("format") != FORMAT:
        raise RetoldError(
            f"{path}: decisions of format {stored.get('format')!r}; this release reads {FORMAT}"
        )
    try:
        return parse_decisions(stored.get("decisions"))
    except RetoldError as error:
        raise RetoldError(f"{path}: {error}") from error


def parse_decisions(listed: Any) -> tuple[Decision, ...]:
    """Decisions from the list that JSON holds them in."""
    if not isinstance(listed, list):
        raise RetoldError("has no list of decisions")
    return tuple(_decision(number, fields) for number, fields in enumerate(listed, 1))


def _decision(number: int, fields: Any) -> Decision:
    if not isinstance(fields, dict) or fields.get("kind") not in list(_ID_COUNTS):
        raise RetoldError(f"decision {number}: its kind must be passage, source or pair")
    ids, count = fields.get("ids"), _ID_COUNTS[fields["kind"]]
    if not (isinstance(ids, list) and ids and all(isinstance(each, str) and each for each in ids)):
        raise RetoldError(f"decision {number}: has no list of ids")
    if count and len(set(ids)) != count:
        raise RetoldError(f"decision {number}: has {len(set(ids))} ids, and its kind takes {count}")
    texts = {name: fields.get(name, "") for name in ("about", "note", "date")}
    for name, text in texts.items():
        if not isinstance(text, str):
            raise RetoldError(f"decision {number}: its {name} must be text")
    return Decision(fields["kind"], tuple(ids), **texts)


def _matches(document: Checked) -> tuple[Match, ...]:
    return (*document.passages, *document.alternatives)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:_ID_DIGITS]
