"""A check as PAN's detections, which `retold score` and PAN's own scorer read."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePath
from xml.etree import ElementTree

from retold.checking.findings import Findings
from retold.files.writing import Place, make_folder, protect, write_file
from retold.outputs.saving import file_names, inputs, paths
from retold.outputs.terms import printable
from retold.pan.annotations import write_annotation
from retold.pan.cases import Case, Span


def write_pan_xml(findings: Findings, folder: Place) -> None:
    """Write a file for each document, and for each file that was not checked. The folder is made if missing."""
    documents = [each.path for each in findings.documents] + [each.path for each in findings.not_checked]
    targets = {path: Path(folder, name) for path, name in file_names(documents, ".xml").items()}
    references = _references(paths(findings))
    protect(targets.values(), inputs(findings))
    make_folder(folder)
    for document in findings.documents:
        name = references[document.path]
        cases = [
            Case(
                Span(name, match.start, match.end),
                Span(references[match.source], match.source_start, match.source_end),
            )
            for match in document.passages
        ]
        write_annotation(targets[document.path], name, cases)
        matched = dict.fromkeys(match.source for match in document.passages)
        warnings = [{"text": printable(each)} for each in document.warnings] + [
            {"source_reference": references[path], "text": printable(each)}
            for path in matched
            for each in findings.source_warnings.get(path, ())
        ]
        if warnings:
            _add_warnings(targets[document.path], warnings)
    for each in findings.not_checked:
        root = ElementTree.Element("document", reference=references[each.path])
        cause = f"not checked: {printable(each.cause)}"
        ElementTree.SubElement(root, "feature", name="not-checked", role=each.role, cause=cause)
        write_file(targets[each.path], ElementTree.tostring(root, "UTF-8", xml_declaration=True))


def _add_warnings(path: Path, warnings: Iterable[dict[str, str]]) -> None:
    root = ElementTree.parse(path).getroot()
    for fields in warnings:
        ElementTree.SubElement(root, "feature", {"name": "warning", **fields})
    ElementTree.indent(root)
    write_file(path, ElementTree.tostring(root, "UTF-8", xml_declaration=True))


def _references(named: Iterable[str]) -> dict[str, str]:
    """PAN knows a file by its name. Where that would not tell two apart, each keeps its path."""
    names = {path: PurePath(path).name for path in named}
    uses = Counter(names.values())
    return {path: printable(name if uses[name] == 1 else path) for path, name in names.items()}
