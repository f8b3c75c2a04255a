"""PAN's annotation files, in every edition from 2009 on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from xml.etree import ElementTree

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from retold.errors import RetoldError
from retold.files.failures import reported
from retold.files.writing import write_file
from retold.pan.cases import Case, Span

TRUTH = ("plagiarism", "artificial-plagiarism")
DETECTED = ("detected-plagiarism",)

_DECLARATION = b"<?xml version='1.0' encoding='UTF-8'?>\n"


@dataclass(frozen=True)
class Annotation:
    document: str
    language: str
    cases: list[Case]


def read_annotation(path: Path, features: tuple[str, ...] = TRUTH) -> Annotation:
    """Read the cases that a file marks with one of these feature names."""
    try:
        with reported(path):
            root = fromstring(path.read_bytes())
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise RetoldError(f"{path}: broken XML ({error})") from error
    except (LookupError, ValueError) as error:
        raise RetoldError(
            f"{path}: declares an encoding that cannot be read; save it as UTF-8 ({error})"
        ) from error
    try:
        document, language, cases = root.attrib["reference"], "en", []
        for feature in root:
            name = feature.get("name")
            if name in features:
                cases.append(_case(document, feature.attrib))
            elif name in ("language", "about"):
                language = feature.get("value") or feature.get("lang") or language
    except KeyError as error:
        raise RetoldError(f"{path}: the attribute {error} is missing") from error
    except ValueError as error:
        raise RetoldError(f"{path}: bad offset or length ({error})") from error
    return Annotation(document, language, cases)


def _case(document: str, attributes: Mapping[str, str]) -> Case:
    reference = attributes.get("source_reference")
    source = _span(reference, attributes, "source") if reference else None
    return Case(_span(document, attributes, "this"), source, _kind(attributes))


def _span(document: str, attributes: Mapping[str, str], side: str) -> Span:
    offset, length = int(attributes[f"{side}_offset"]), int(attributes[f"{side}_length"])
    if offset < 0 or length < 0:
        raise ValueError(f"{side}_offset {offset}, {side}_length {length}")
    return Span(document, offset, offset + length)


def _kind(attributes: Mapping[str, str]) -> str:
    if attributes.get("translation") == "true" or attributes.get("type") in ("translation", "translated"):
        return "translated"
    if attributes.get("type") == "simulated":
        return "simulated"
    return attributes.get("obfuscation") or attributes.get("type", "")


def write_annotation(
    path: Path, document: str, cases: Iterable[Case], feature: str = DETECTED[0], labels: Iterable[str] = ()
) -> None:
    """Write the cases of one suspicious document, by default as detections.

    `labels` describe the cases in turn, in an attribute that PAN's scorer ignores. An empty one is left out.
    """
    write_file(path, xml_file(annotation_element(document, cases, feature, labels)))


def annotation_element(
    document: str, cases: Iterable[Case], feature: str = DETECTED[0], labels: Iterable[str] = ()
) -> ElementTree.Element:
    """What `write_annotation` writes, for a caller that has more to add."""
    root = ElementTree.Element("document", reference=document)
    for case, label in zip_longest(cases, labels):
        attributes = {"name": feature, "this_offset": case.passage.start, "this_length": len(case.passage)}
        if case.source is not None:
            attributes["source_reference"] = case.source.document
            attributes["source_offset"] = case.source.start
            attributes["source_length"] = len(case.source)
        if case.kind == "simulated":
            attributes["type"] = case.kind
        elif case.kind:
            attributes |= {"type": "artificial", "obfuscation": case.kind}
        if label:
            attributes["label"] = label
        ElementTree.SubElement(root, "feature", {key: str(value) for key, value in attributes.items()})
    return root


def xml_file(root: ElementTree.Element) -> bytes:
    """The same bytes on every system."""
    ElementTree.indent(root)
    return _DECLARATION + ElementTree.tostring(root, "unicode").encode(errors="xmlcharrefreplace") + b"\n"
