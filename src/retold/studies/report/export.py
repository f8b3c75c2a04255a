"""A report's tables as CSV and as LaTeX."""

import csv
import io

from retold.studies.report.content import Cell, Number, Table

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # or the `\\` that ends the row before takes it for an option
        "*": "{*}",
        "\n": " ",
        "−": "$-$",
        "±": r"$\pm$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "λ": r"$\lambda$",
        "μ": r"$\mu$",
    }
)
_LONG_TEXT = 40  # characters, beyond which a column wraps


def as_csv(table: Table) -> str:
    """Shares are fractions. An interval's bounds and the spread over seeds get columns of their own."""
    rows = [dict(pair for item in row.items() for pair in _csv_cells(*item)) for row in table.rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, {name: None for row in rows for name in row}, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _csv_cells(column: str, cell: Cell) -> list[tuple[str, str | float]]:
    if isinstance(cell, str):
        return [(column, f"'{cell}" if cell.startswith(tuple("=+-@")) else cell)]  # text, not a formula
    if isinstance(cell, int):
        return [(column, cell)]
    parts = {"": cell.value, ", low": cell.low, ", high": cell.high, ", SD over seeds": cell.spread}
    return [(column + part, round(value, 4)) for part, value in parts.items() if value is not None]


def as_latex(table: Table) -> str:
    """A `tabular` for the package booktabs, to `\\input` into a `table`. The caption is in a comment."""
    columns = table.columns
    long = [column for column in columns if any(_is_long(row.get(column, "")) for row in table.rows)]
    wrapped = rf"p{{{0.8 / (len(long) + 1):.2f}\linewidth}}"
    alignment = "".join(wrapped if c in long else "r" if table.is_numeric(c) else "l" for c in columns)
    lines = [rf"% Needs \usepackage{{booktabs}}. {table.caption.translate(_LATEX)}".rstrip()]
    lines += [rf"\begin{{tabular}}{{{alignment or 'l'}}}", r"\toprule", _latex_row([*columns]), r"\midrule"]
    lines += [_latex_row([row.get(column, "") for column in columns]) for row in table.rows]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _is_long(cell: Cell) -> bool:
    return isinstance(cell, str) and len(cell) > _LONG_TEXT


def _latex_row(cells: list[Cell]) -> str:
    return " & ".join(map(_latex_cell, cells)) + r" \\"


def _latex_cell(cell: Cell) -> str:
    if not isinstance(cell, Number):
        return f"{cell:,}" if isinstance(cell, int) else cell.translate(_LATEX)
    interval = rf" {{\scriptsize({cell.interval.translate(_LATEX)})}}" if cell.interval else ""
    return cell.text.translate(_LATEX) + r"$^\dagger$" * cell.marked + interval
