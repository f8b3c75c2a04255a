"""Writes the figures in the README and the docs from results/standard/metrics.json.

    python .ci/figures.py                            # every page
    python .ci/figures.py --check                    # changes nothing, and fails if a page is stale
    python .ci/figures.py PAGE.md --metrics FILE     # one page, with FILE's figures over the committed ones

A page holds a template in a comment. Whatever stands between it and the closing comment is replaced:

    <!-- figures
    | Corpus | Plagdet |
    |---|---|
    | PAN-PC-09 | {check.books.plagdet:.3f} |
    -->
    <!-- end of figures -->

A template may be any Markdown. A placeholder is a dotted path in metrics.json and one of Python's formats,
with two additions: `p` is `%` without the sign, and a final `ci` adds the interval from `_low` and `_high`.

    {a.b:.3f}  0.704     {a.b:.1%}  70.4%     {a.b:.1p}  70.4     {a.b:.1%ci}  70.4% (66.0–74.8)     {a.n:,}  4,065

`--metrics` may be repeated. It also takes a record, whose figures are then named after its file:
`plagdet` in records/check.books.json is `check.books.plagdet`.
"""

import argparse
import json
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from retold.studies.evaluation.nesting import flatten

ROOT = Path(__file__).parents[1]
_OPENING, _CLOSING = "<!-- figures\n", "<!-- end of figures -->"
_BLOCK = re.compile(rf"{_OPENING}((?:(?!<!--).)*?)-->\n(?:(?!{_OPENING}).)*?{_CLOSING}", re.DOTALL)
_PLACEHOLDER = re.compile(r"\{([\w-]+(?:\.[\w-]+)+)(?::([^{}]*))?\}")


def read_figures(path: Path) -> dict[str, float]:
    content = json.loads(path.read_bytes())
    is_record = {"format", "metrics"} <= content.keys()
    return flatten(content["metrics"], f"{path.stem}.") if is_record else flatten(content)


def show(figures: Mapping[str, float], name: str, style: str) -> str:
    if style.endswith("ci"):
        style = style.removesuffix("ci")
        low, high = (show(figures, name + end, style.replace("%", "p")) for end in ("_low", "_high"))
        return f"{show(figures, name, style)} ({low}–{high})"
    if name not in figures:
        raise ValueError(f"there is no figure {name}")
    if style.endswith("p"):
        return format(figures[name], f"{style[:-1]}%").removesuffix("%")
    return format(figures[name], style)


def render(page: str, figures: Mapping[str, float]) -> str:
    def block(found: re.Match[str]) -> str:
        filled = _PLACEHOLDER.sub(lambda each: show(figures, each[1], each[2] or ""), found[1])
        return f"{_OPENING}{found[1]}-->\n{filled}{_CLOSING}"

    rendered, count = _BLOCK.subn(block, page)
    if count != page.count(_OPENING):
        raise ValueError(f"a template lacks its `-->` or its `{_CLOSING}`")
    return rendered


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--metrics", action="append", default=[], type=Path, metavar="FILE")
    options = parser.parse_args()
    figures: dict[str, float] = {}
    for path in (ROOT / "results/standard/metrics.json", *options.metrics):
        figures |= read_figures(path)
    problems = []
    for path in options.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        page = path.read_text("utf-8")
        try:
            rendered = render(page, figures)
        except ValueError as error:
            problems.append(f"{path}: {error}")
            continue
        if rendered != page and options.check:
            problems.append(f"{path}: its figures are stale. Run `./run python .ci/figures.py`.")
        elif rendered != page:
            path.write_text(rendered, "utf-8")
    return "\n".join(problems) or None


if __name__ == "__main__":
    sys.exit(main())
