"""What a study's report is made of. The page and the files beside it are both written from these."""

import re
from dataclasses import dataclass, field

NOT_RUN = "not run"


@dataclass(frozen=True)
class Number:
    """A figure, with the bounds of its 95% interval if it has one."""

    value: float
    low: float | None = None
    high: float | None = None
    style: str = ".1%"
    """A format specification."""
    marked: bool = False
    """Whether it is far from the figure that it is compared with."""
    spread: float | None = None
    """Its standard deviation over seeds. The figure and its bounds are then means over the seeds."""

    @property
    def text(self) -> str:
        spread = "" if self.spread is None else f" ± {_show(self.spread, self.style).strip('+%')}"
        return _show(self.value, self.style) + spread

    @property
    def interval(self) -> str:
        """Bounds that would read the same get more decimals. There is no interval if they still do."""
        if self.low is None or self.high is None:
            return ""
        found = re.fullmatch(r"(.*\.)(\d+)([f%])", self.style)
        styles = (
            [f"{found[1]}{int(found[2]) + more}{found[3]}" for more in range(4)] if found else [self.style]
        )
        bounds = ([_show(bound, style).rstrip("%") for bound in (self.low, self.high)] for style in styles)
        return next((f"{low} to {high}" for low, high in bounds if low != high), "")

    def __str__(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text


def _show(value: float, style: str) -> str:
    return format(value, style).replace("-", "−")


Cell = Number | str | int


@dataclass(frozen=True)
class Table:
    name: str
    rows: list[dict[str, Cell]]
    caption: str = ""
    prose: bool = False
    """Whether its cells hold sentences. On a phone each row then becomes a paragraph."""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))

    def is_numeric(self, column: str) -> bool:
        return any(not isinstance(row.get(column, ""), str) for row in self.rows)


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    svg: bytes


@dataclass(frozen=True)
class Listing:
    """Preformatted text, folded away under its title on a screen, and shown whole in print."""

    title: str
    text: str


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[str | Table | Plot | Listing] = field(default_factory=list)
