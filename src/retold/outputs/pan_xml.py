"""A check as PAN's detections, which `retold score` and PAN's own scorer read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from xml.etree import ElementTree

from retold.checking.findings import Findings, Match
from retold.files.printable import printable
from retold.files.writing import Place, make_folder, protect, write_files
from retold.outputs.saving import file_names, inputs, paths
from retold.pan.annotations import annotation_element, xml_file
from retold.pan.cases import Case, Span


def write_pan_xml(findings: Findings, folder: Place) -> None:
    """Write a file for each document, and for each file that was not checked: all of them, or none.

    The folder is made if missing.
    """
    documents = [each.path for each in findings.documents] + [each.path for each in findings.not_checked]
    targets = {path: Path(folder, name) for path, name in file_names(documents, ".xml").items()}
    protect(targets.values(), inputs(findings))
    make_folder(folder)
    write_files((targets[path], xml_file(root)) for path, root in _annotations(findings))


def _annotations(findings: Findings) -> Iterator[tuple[str, ElementTree.Element]]:
    references = _references(paths(findings))
    for document in findings.documents:
        root = _detections(references[document.path], document.passages, references)
        matched = dict.fromkeys(match.source for match in document.passages)
        warnings = [{"text": printable(each)} for each in document.warnings] + [
            {"source_reference": references[path], "text": printable(each)}
            for path in matched
            for each in findings.source_warnings.get(path, ())
        ]
        for fields in warnings:
            ElementTree.SubElement(root, "feature", {"name": "warning", **fields})
        yield document.path, root
    for each in findings.not_checked:
        root = ElementTree.Element("document", reference=references[each.path])
        cause = f"not checked: {printable(each.cause)}"
        ElementTree.SubElement(root, "feature", name="not-checked", role=each.role, cause=cause)
        yield each.path, root


def _detections(name: str, passages: Sequence[Match], references: Mapping[str, str]) -> ElementTree.Element:
    """A passage that was found by meaning gets a type and languages, in the attributes of PAN's own corpora."""
    cases = [
        Case(
            Span(name, match.start, match.end),
            Span(references[match.source], match.source_start, match.source_end),
        )
        for match in passages
    ]
    root = annotation_element(name, cases)
    for feature, match in zip(root, passages, strict=True):
        if match.sentences:
            feature.set("type", "translation" if match.wording == "translated" else "paraphrase")
            languages = {"this_language": match.language, "source_language": match.source_language}
            feature.attrib.update({side: code for side, code in languages.items() if code})
    return root


def _references(named: Iterable[str]) -> dict[str, str]:
    """PAN knows a file by its name. Where that would not tell two apart, each keeps its path."""
    names = {path: PurePath(path).name for path in named}
    uses = Counter(names.values())
    return {path: printable(name if uses[name] == 1 else path) for path, name in names.items()}
