"""Plots as SVG that is the same, byte for byte, on every run."""

import io
from collections.abc import Mapping

import matplotlib
from matplotlib.figure import Figure

from retold.studies.report.content import Number

BLUE, ORANGE, GREY = "#14549c", "#c85a00", "#8793a5"


def svg(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "retold", "svg.fonttype": "none"}):
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return buffer.getvalue()


def interval_plot(
    panels: Mapping[str, Mapping[str, Number]],
    axis: str,
    baseline: float | None,
    published: Mapping[str, Mapping[str, float]] | None = None,
) -> bytes:
    """A panel for each title, with a dot and its interval for each row, and a cross for the paper's figure."""
    names = list(dict.fromkeys(name for rows in panels.values() for name in rows))
    figure = Figure(figsize=(3 + 3.2 * len(panels), 1.2 + 0.32 * len(names)), layout="constrained")
    axes = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (title, rows) in zip(axes, panels.items(), strict=True):
        places = [names.index(name) for name in rows]
        panel.hlines(places, [n.low or 0 for n in rows.values()], [n.high or 0 for n in rows.values()], BLUE)
        panel.plot([number.value for number in rows.values()], places, "o", color=BLUE, label="Retold")
        if theirs := (published or {}).get(title):
            panel.plot(
                list(theirs.values()), list(map(names.index, theirs)), "x", color=ORANGE, label="Paper"
            )
            panel.legend(fontsize="small")
        if baseline is not None:
            panel.axvline(baseline, color=GREY, linestyle=":")
        panel.set(title=title, xlabel=axis, ylim=(len(names) - 0.5, -0.5))
        panel.set_yticks(range(len(names)), names)
        panel.locator_params(axis="x", nbins=5)
        panel.grid(axis="x", color="#e2e7ee")
        panel.spines[["top", "right"]].set_visible(False)
    return svg(figure)
