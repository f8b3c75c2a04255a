"""What a study's report is made of. The page and the files beside it are both written from these."""

import csv
from dataclasses import dataclass, field
from pathlib import Path

NOT_RUN = "not run"


@dataclass(frozen=True)
class Number:
    value: float
    low: float | None = None
    high: float | None = None
    style: str = ".1%"
    """A format specification."""
    marked: bool = False

    @property
    def text(self) -> str:
        return self._show(self.value)

    @property
    def interval(self) -> str:
        if self.low is None or self.high is None:
            return ""
        return f"{self._show(self.low)} to {self._show(self.high)}".replace("%", "")

    def _show(self, value: float) -> str:
        return format(value, self.style).replace("-", "−")


Cell = Number | str | int


@dataclass(frozen=True)
class Table:
    name: str
    rows: list[dict[str, Cell]]
    caption: str = ""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))

    def write(self, folder: Path) -> None:
        """As CSV, with shares as fractions and each interval in two more columns."""
        rows = [dict(pair for item in row.items() for pair in _csv_cells(*item)) for row in self.rows]
        with (folder / f"{self.name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, {name: None for row in rows for name in row}, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def _csv_cells(column: str, cell: Cell) -> list[tuple[str, str | float]]:
    if isinstance(cell, str):
        return [(column, f"'{cell}" if cell.startswith(tuple("=+-@")) else cell)]  # text, not a formula
    if isinstance(cell, int):
        return [(column, cell)]
    parts = {column: cell.value, f"{column}, low": cell.low, f"{column}, high": cell.high}
    return [(name, round(value, 4)) for name, value in parts.items() if value is not None]


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    svg: bytes

    def write(self, folder: Path) -> None:
        (folder / f"{self.name}.svg").write_bytes(self.svg)


@dataclass(frozen=True)
class Listing:
    """Preformatted text, folded away under its title."""

    title: str
    text: str


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[str | Table | Plot | Listing] = field(default_factory=list)
