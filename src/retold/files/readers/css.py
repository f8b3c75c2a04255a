"""What a web page's own styles say of whether its text can be seen. Linked style sheets are not fetched."""

from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

from retold.files.extraction.looks import Colour, Format, Look, points

_PROPERTIES = {
    "display",
    "visibility",
    "opacity",
    "color",
    "background",
    "background-color",
    "background-image",
}
_PROPERTIES |= {"font-size", "position", "left", "top", "text-indent", "height", "max-height", "overflow"}
_PROPERTIES |= {"mso-hide"}
_OFF_THE_PAGE = -700  # points
_FAINT = 0.08

Declarations = dict[str, list[Any]]


class Styles:
    def __init__(self, sheets: Iterable[str], root: Element) -> None:
        matcher, any_rule = cssselect2.Matcher(), False
        for sheet in sheets:
            for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
                if rule.type == "qualified-rule" and (declared := _declarations(rule.content)):
                    for selector in _selectors(rule.prelude):
                        matcher.add_selector(selector, declared)
                        any_rule = True
        self._matched: dict[Element, Declarations] = {}
        for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree() if any_rule else ():
            for *_, pseudo_element, declared in matcher.match(wrapper):
                if not pseudo_element:
                    self._matched.setdefault(wrapper.etree_element, {}).update(declared)

    def changes(self, element: Element, inherited: Look) -> Format:
        old = {"color": element.get("color") or element.get("text"), "background": element.get("bgcolor")}
        declared = _declarations(";".join(f"{name}:{value}" for name, value in old.items() if value))
        declared |= self._matched.get(element, {}) | _declarations(element.get("style", ""))
        return _changes(declared, inherited) if declared else {}


def _selectors(prelude: list[Any]) -> list[Any]:
    try:
        return cssselect2.compile_selector_list(prelude)
    except cssselect2.SelectorError:  # a browser too ignores such a rule
        return []


def _declarations(content: str | list[Any]) -> Declarations:
    return {
        each.lower_name: value
        for each in (tinycss2.parse_blocks_contents(content) if content else ())
        if each.type == "declaration" and each.lower_name in _PROPERTIES
        if (value := [token for token in each.value if token.type not in ("whitespace", "comment")])
    }


def _changes(declared: Declarations, inherited: Look) -> Format:
    first = {name: value[0].serialize().lower() for name, value in declared.items()}
    lengths = {
        name: length for name, value in first.items() if (length := points(value, inherited.size)) is not None
    }
    changes: Format = {}
    for name in "background", "background-color", "background-image":
        if first.get(name, "none") not in ("none", "transparent", "inherit", "initial"):
            changes["ground"] = _colour(declared[name][0]) if len(declared[name]) == 1 else None
    if first.get("position") in ("absolute", "fixed"):
        changes.setdefault("ground", None)  # it may lie over anything
    if "color" in declared and first["color"] != "inherit":
        changes["colour"] = _colour(declared["color"][0])
    if (size := lengths.get("font-size")) is not None:
        changes["size"] = size
    elif "font-size" in first:
        changes["size"] = Look().size
    if (
        first.get("display") == "none"
        or first.get("visibility") in ("hidden", "collapse")
        or first.get("mso-hide") == "all"
        or lengths.get("opacity", 1) < _FAINT
        or getattr(parse_color(first.get("color", "")), "alpha", 1) < _FAINT
        or min(lengths.get(name, 0) for name in ("left", "top", "text-indent")) < _OFF_THE_PAGE
        or (
            first.get("overflow") == "hidden"
            and min(lengths.get("height", 9), lengths.get("max-height", 9)) <= 1
        )
    ):
        changes["hidden"] = True
    return changes


def _colour(token: Any) -> Colour | None:
    colour = parse_color(token)
    if getattr(colour, "space", None) not in ("srgb", "hsl", "hwb") or colour.alpha < 1:
        return None
    red, green, blue = (round(255 * (part or 0)) for part in colour.to("srgb").coordinates)
    return red, green, blue
