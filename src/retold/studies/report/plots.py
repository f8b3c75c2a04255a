"""Plots as SVG that is the same, byte for byte, on every run, and narrow enough to read on a phone."""

import io
from collections.abc import Mapping

import matplotlib
from matplotlib.figure import Figure

from retold.studies.report.content import Number

BLUE, ORANGE, GREY = "#14549c", "#c85a00", "#8793a5"
WIDTH = 4.4
"""In inches. Panels are plots of their own, which the page sets side by side where there is room."""


def svg(figure: Figure) -> bytes:
    """A wider figure is narrowed first, which its text is spared."""
    figure.set_figwidth(min(WIDTH, figure.get_figwidth()))
    buffer = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "retold", "svg.fonttype": "none"}):
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return buffer.getvalue()


def interval_plot(
    rows: Mapping[str, Number],
    axis: str,
    baseline: tuple[str, float] | None = None,
    published: Mapping[str, float] | None = None,
    limits: tuple[float, float] | None = None,
) -> bytes:
    """A dot and its interval for each row, a cross for the paper's figure, and a named line at the baseline."""
    names, numbers = [name.replace("$", r"\$") for name in rows], list(rows.values())
    figure = Figure(figsize=(WIDTH, 1.3 + 0.3 * len(rows)), layout="constrained")
    panel, places = figure.subplots(), range(len(rows))
    lows, highs = (
        [n.value if (end := getattr(n, side)) is None else end for n in numbers] for side in ("low", "high")
    )
    panel.plot([number.value for number in numbers], places, "o", color=BLUE, markersize=5, label="Retold")
    panel.hlines(places, lows, highs, BLUE, label="95% interval")
    if published:
        panel.plot(
            list(published.values()),
            [list(rows).index(n) for n in published],
            "x",
            color=ORANGE,
            label="Paper",
        )
    if baseline:
        panel.axvline(baseline[1], color=GREY, linestyle=":", label=baseline[0])
    panel.set(xlabel=axis, ylim=(len(rows) - 0.5, -0.5), xlim=limits)
    panel.set_yticks(places, names)
    panel.locator_params(axis="x", nbins=4)
    panel.grid(axis="x", color="#e2e7ee")
    panel.spines[["top", "right"]].set_visible(False)
    add_legend(figure)
    return svg(figure)


def add_legend(figure: Figure, marker_scale: float = 1) -> None:
    """In one row, below the axes."""
    figure.legend(
        loc="outside lower center",
        ncols=4,
        frameon=False,
        fontsize=9,
        columnspacing=1,
        handlelength=1.2,
        markerscale=marker_scale,
    )
