"""A check for spreadsheets."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator

from retold.checking.findings import Findings
from retold.checking.sides import matched_text
from retold.files.printable import printable
from retold.files.writing import Place
from retold.outputs.saving import save
from retold.outputs.terms import KINDS, excerpt, original, other_languages

_COLUMNS = [
    *("path", "status", "cause", "reused_share", "words", "reused_words"),
    *("quotation_words", "references_words", "ignored_words", "boilerplate_words"),
    *("disguised_words", "group", "start", "end", "passage_words", "wording", "score"),
    *("source", "source_start", "source_end", "original", "excerpt"),
    *("passage_id", "all_words", "common_words", "common_text"),
    *("quoted_words", "cited_words", "author", "warnings", "credit", "page", "source_page"),
    *("language", "source_language", "sentence_pairs", "not_compared"),
]
# Without a byte order mark, Excel does not take the file for UTF-8.
_HEADER = "\ufeff" + ",".join(_COLUMNS)

# Where a formula could begin. In some countries, spreadsheets split cells at semicolons.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")

Row = dict[str, str | float]


def write_csv(findings: Findings, path: Place) -> None:
    """Write a row for each passage, and one for each file that has none, was not checked or has warnings."""
    table = io.StringIO()
    writer = csv.DictWriter(table, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    for row in _rows(findings):
        writer.writerow({name: _text(cell) if isinstance(cell, str) else cell for name, cell in row.items()})
    save(findings, path, f"{_HEADER}\r\n{table.getvalue()}")


def _text(cell: str) -> str:
    """So that no spreadsheet runs the cell as a formula."""
    return _FORMULA.sub("'", printable(cell))


def _rows(findings: Findings) -> Iterator[Row]:
    groups = {path: number for number, group in enumerate(findings.groups, start=1) for path in group}
    originals = {frozenset((link.first, link.second)): original(link) for link in findings.links}
    not_compared = {each.language: other_languages(each) for each in findings.not_compared}
    common = defaultdict(list)
    for text in findings.common:
        for path in text.paths:
            common[path].append(excerpt(text.text))
    for document in findings.documents:
        totals: Row = {
            "path": document.path,
            "status": "checked",
            "reused_share": round(document.reused_share, 6),
            "words": document.words,
            "reused_words": document.reused_words,
            **{f"{kind}_words": document.marked_words.get(kind, 0) for kind in KINDS},
            "disguised_words": len(document.disguises),
            "group": groups.get(document.path, ""),
            "all_words": document.all_words,
            "common_text": " | ".join(common[document.path]),
            "author": document.author or "",
            "warnings": " | ".join(document.warnings),
            "language": document.language or "",
            "not_compared": not_compared.get(document.language or "", ""),
        }
        if not document.passages:
            yield totals
        for match in document.passages:
            yield totals | {
                "start": match.start,
                "end": match.end,
                "passage_words": match.words,
                "wording": match.wording,
                "score": round(match.score, 4),
                "source": match.source,
                "source_start": match.source_start,
                "source_end": match.source_end,
                "original": originals.get(frozenset((document.path, match.source))) or "undecided",
                "excerpt": excerpt(matched_text(document.text, match)),
                "passage_id": match.id,
                "credit": match.credit,
                "page": match.page or "",
                "source_page": match.source_page or "",
                "source_language": match.source_language or "",
                "sentence_pairs": len(match.sentences) or "",
            }
    for each in findings.not_checked:
        status = "source not checked" if each.role == "source" else "not checked"
        yield {"path": each.path, "status": status, "cause": each.cause, "author": each.author or ""}
    for path, warnings in findings.source_warnings.items():
        yield {"path": path, "status": "source read in part", "warnings": " | ".join(warnings)}
