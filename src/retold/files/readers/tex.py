"""LaTeX source, through pylatexenc. Nothing is run, and no file that it includes is opened."""

import logging
import re
from functools import cache
from pathlib import Path
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.latexwalker import (
    LatexCharsNode,
    LatexEnvironmentNode,
    LatexGroupNode,
    LatexMacroNode,
    LatexSpecialsNode,
)
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from retold.files.extraction.flow import Flow
from retold.files.extraction.looks import PAPER, Colour, Format, hex_colour, points
from retold.files.extraction.losses import Losses
from retold.files.limits import MAX_TAGS, within
from retold.files.readers import text

_HEADINGS = {
    "part",
    "chapter",
    "section",
    "subsection",
    "subsubsection",
    "paragraph",
    "subparagraph",
    "caption",
}
_HEADINGS |= {"title", "author", "frametitle"}
_CITING = {
    "cite",
    "citep",
    "citet",
    "citealp",
    "parencite",
    "textcite",
    "autocite",
    "footcite",
    "Cite",
    "supercite",
}
_INCLUDING = {"input", "include", "subfile", "includepdf", "lstinputlisting", "verbatiminput"}
_DEFINING = {"newcommand", "renewcommand", "providecommand"}
# With their arguments, as pylatexenc writes them: a star, an optional one in brackets, a required one in braces.
_SILENT = {
    **dict.fromkeys(
        ["label", "ref", "eqref", "autoref", "cref", "Cref", "pageref", "index", "nocite", "date"], "*{"
    ),
    **dict.fromkeys(
        ["pagestyle", "thispagestyle", "pagenumbering", "bibliographystyle", "bibliography"], "{"
    ),
    **dict.fromkeys(["printbibliography", "footnotemark"], "["),
    "addbibresource": "[{",
    **dict.fromkeys(["maketitle", "today"], ""),
    "addcontentsline": "{{{",
    "rule": "[{{",
}
_ARGUMENTS = {
    **_SILENT,
    **dict.fromkeys(_HEADINGS, "*[{"),
    **dict.fromkeys(_CITING, "*[[{"),
    **dict.fromkeys([*_INCLUDING, "includegraphics", "bibitem", "footnotetext", "endnote"], "*[{"),
    **dict.fromkeys(["enquote", "textquote", "blockquote"], "*[[{"),
    **dict.fromkeys(["href", "fontsize", "scalebox"], "{{"),
    **dict.fromkeys(["multicolumn", "resizebox"], "{{{"),
    **dict.fromkeys(["phantom", "say"], "{"),
    "parbox": "[{{",
    "cellcolor": "[{",
    "rowcolor": "[{",
}
_ENVIRONMENTS = {
    "thebibliography": "{",
    "minipage": "[{",
    "multicols": "{",
    "spacing": "{",
    "wrapfigure": "[{{",
}
_ENVIRONMENTS |= {"longtable": "[{", "subfigure": "[{", "itemize": "[", "enumerate": "[", "frame": "["}
_LAST_IS_TEXT = {"emph", "underline", "mbox", "href", "multicolumn", "resizebox", "parbox", "keywords", "url"}
_LAST_IS_TEXT |= {f"text{face}" for face in ("", "rm", "it", "bf", "md", "sc", "sf", "sl", "tt", "up")}
_QUOTATIONS = {"quote", "quotation", "displayquote", "verse"}
_ON_WHITE = {
    "document",
    "abstract",
    "center",
    "flushleft",
    "flushright",
    "itemize",
    "enumerate",
    *_QUOTATIONS,
}
_COMMENTED = re.compile(
    r"\\iffalse\b(?:(?!\\iffalse).)*?\\fi\b|\\begin\{comment\}(?:(?!\\begin\{comment).)*?\\end\{comment\}",
    re.DOTALL,
)
_LISTING = re.compile(r"\\(begin|end)\{(?:lstlisting|minted|Verbatim)\}")
_PARAGRAPH = re.compile(r"\n[ \t]*\n")
_PLAIN_DEFINITION = re.compile(r"\\def\s*(\\[A-Za-z]+)\s*(?=\{)")
_MOST_EXPANSIONS = 20_000
_WIDE = re.compile(r"(?:width=\s*(?:0?\.[6-9]\d*|1(?:\.\d*)?)?\s*\\(?:text|line|paper|column)width)|^$")

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def extract(path: Path, losses: Losses) -> str:
    source = text.extract(path, losses).replace("\r\n", "\n").replace("\r", "\n")
    within(source.count("\\") + source.count("{"), MAX_TAGS // 10, "commands")
    source = _LISTING.sub(r"\\\1{verbatim}", _COMMENTED.sub("", source))
    source = _PLAIN_DEFINITION.sub(r"\\newcommand{\1}", source)
    nodes = latexwalker.LatexWalker(source, _context(), tolerant_parsing=True).get_latex_nodes()[0]
    document = _Document(losses)
    bodies = [node for node in nodes if getattr(node, "environmentname", "") == "document"]
    if bodies:  # of the preamble, only these count
        wanted = {"title", "author", "definecolor", "pagecolor", "color", *_DEFINING}
        nodes = [node for node in nodes if getattr(node, "macroname", "") in wanted] + bodies[:1]
    document.walk(nodes)
    return document.text()


@cache
def _context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "retold",
        macros=[MacroSpec(name, arguments) for name, arguments in _ARGUMENTS.items()],
        environments=[EnvironmentSpec(name, arguments) for name, arguments in _ENVIRONMENTS.items()],
        prepend=True,
    )
    return context


def _arguments(node: Any) -> list[Any]:
    return list(node.nodeargd.argnlist) if node.nodeargd else []


def _source(argument: Any) -> str:
    return argument.latex_verbatim().strip("{}[] ") if argument else ""


class _Document(Flow):
    def __init__(self, losses: Losses) -> None:
        super().__init__(losses)
        self._plain = latex2text.LatexNodes2Text()
        self._colours: dict[str, Colour | None] = {"white": PAPER, "black": (0, 0, 0)}
        self._defined: dict[str, Any] = {}
        self._expansions = 0

    def walk(self, nodes: list[Any]) -> None:
        for node in nodes:
            if isinstance(node, LatexCharsNode):
                for number, piece in enumerate(_PARAGRAPH.split(node.chars)):
                    if number:
                        self._end_paragraph()
                    self.data(piece)
            elif isinstance(node, LatexGroupNode):
                with self.inside():
                    self.walk(node.nodelist)
            elif isinstance(node, LatexEnvironmentNode):
                self._environment(node)
            elif isinstance(node, LatexMacroNode):
                self._macro(node)
            elif isinstance(node, LatexSpecialsNode) and node.specials_chars in "&~":
                self.data(" ")
            elif node is not None:
                self.data(self._plain.node_to_text(node))

    def _end_paragraph(self) -> None:
        self.open[-1].story.end_paragraph(self.open[-1].look)

    def _environment(self, node: Any) -> None:
        name = node.environmentname
        changes: Format = (
            {"quoted": True} if name in _QUOTATIONS else {} if name in _ON_WHITE else {"ground": None}
        )
        with self.inside(self.open[-1].look.but(changes), block=True) as element:
            if name == "thebibliography":
                self.data("References")
            if name == "verbatim":
                element.verbatim = True
                self.data(getattr(node.nodeargd, "verbatim_text", ""))
            elif name != "tikzpicture":
                self.walk(node.nodelist)

    def _macro(self, node: Any) -> None:
        name, arguments = node.macroname, _arguments(node)
        last, element = arguments[-1:], self.open[-1]
        if name in _DEFINING and len(arguments) == 5:
            self._defined[_source(arguments[1]).lstrip("\\")] = arguments[4]
            if arguments[2]:  # its arguments are read where they stand
                self._defined.pop(_source(arguments[1]).lstrip("\\"))
                self.losses.aside(
                    "the definitions of commands", re.sub(r"\\\w+|[\W\d]", " ", _source(arguments[4]))
                )
        elif name in self._defined:
            self._expansions += 1
            within(self._expansions, _MOST_EXPANSIONS, "uses of its own commands")
            body = self._defined.pop(name)  # so that one that uses itself ends
            self.walk([body])
            self._defined[name] = body
            self.data(node.macro_post_space)
        elif name in _HEADINGS:
            with self.inside(block=True):
                self.walk(last)
        elif name in ("footnote", "footnotetext", "endnote", "thanks") and last:
            self.call_note(note := str(len(self.notes)))
            with self.inside(element.look.but({"quoted": False}), note=note):
                self.walk(last)
        elif name in _CITING:
            self.call_note()
        elif name in ("enquote", "textquote", "blockquote", "say"):
            self.data("“")
            self.walk(last)
            self.data("”")
        elif name in ("par", "item", "bibitem"):
            self._end_paragraph()
            self.walk(last if name == "item" else [])
        elif name in ("\\", "newline"):
            self.break_line()
        elif name in _INCLUDING and last:
            self.losses.warn(
                f"The file “{_source(last[0])[:80]}”, which this one includes, was not read as part of it."
            )
        elif name == "includegraphics" and last:
            if _WIDE.search(_source(arguments[-2])):
                self.picture(None)
        elif name in _LAST_IS_TEXT:
            self.walk(last)
        elif name == "verb":
            self.data(getattr(node.nodeargd, "verbatim_text", ""))
        elif not (name in _SILENT or self._format(name, arguments)):
            self.data(self._plain.node_to_text(node))

    def _format(self, name: str, arguments: list[Any]) -> bool:
        """Apply a command that sets a colour or a size. False if it is none."""
        values, element = [_source(each) for each in arguments], self.open[-1]
        match name, values:
            case "definecolor", [_, colour, model, value]:
                self._colours[colour] = self._colour(model, value)
            case "color", [model, value]:
                element.look = element.look.but({"colour": self._colour(model, value)})
            case "pagecolor" | "cellcolor" | "rowcolor", [model, value]:
                element.look = element.look.but({"ground": self._colour(model, value)})
            case "fontsize", [size, _]:
                element.look = element.look.but({"size": points(size) or element.look.size})
            case "normalsize" | "small" | "large" | "footnotesize", _:
                element.look = element.look.but({"size": 10})
            case "textcolor", [model, value, _]:
                self._within({"colour": self._colour(model, value)}, arguments[-1])
            case "colorbox" | "fcolorbox", [*_, model, value, _]:
                self._within({"ground": self._colour(model, value)}, arguments[-1])
            case "scalebox", [factor, _]:
                self._within({"size": element.look.size * abs(points(factor) or 1)}, arguments[-1])
            case "phantom" | "hphantom", [*_, hidden] if len(hidden) > 20:  # shorter ones align things
                self._within({"hidden": True}, arguments[-1])
            case "phantom", _:
                self.data(" ")
            case _:
                return False
        return True

    def _within(self, changes: Format, argument: Any) -> None:
        with self.inside(self.open[-1].look.but(changes)):
            self.walk([argument])

    def _colour(self, model: str, value: str) -> Colour | None:
        if model in ("", "HTML"):
            return (
                hex_colour(value)
                if model
                else self._colours.get(value.lower() if value == "White" else value)
            )
        parts = [points(part) or 0 for part in value.split(",")] * (3 if model == "gray" else 1)
        if model not in ("rgb", "RGB", "gray") or len(parts) != 3:
            return None
        red, green, blue = (round(part * (1 if model == "RGB" else 255)) for part in parts)
        return red, green, blue
