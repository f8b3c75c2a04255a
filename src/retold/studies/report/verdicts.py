"""Rows of the tables of claims that open the report."""

from typing import Literal

from retold.studies.report.content import NOT_RUN, Cell, Number

HOLDS, FAILS, UNCLEAR, NOT_TESTED = "Holds", "Does not hold", "Unclear", "Not tested in this study"
Row = dict[str, Cell]


def verdict(figure: Number, side: Literal["above", "below"], bound: float) -> str:
    """A claim holds if the figure's whole interval is on its side of the bound."""
    assert figure.low is not None and figure.high is not None
    found = "above" if figure.low > bound else "below" if figure.high < bound else None
    return UNCLEAR if found is None else HOLDS if found == side else FAILS


def claim(text: str, measure: str, theirs: Cell, ours: Cell = NOT_RUN, outcome: str = NOT_TESTED) -> Row:
    return {"Claim": text, "Measured as": measure, "The paper": theirs, "Ours": ours, "Verdict": outcome}


def apart(one: Number, other: Number) -> tuple[Number, str]:
    """The lead of one figure over another that was measured on other items. Their intervals must not overlap."""
    assert other.low is not None and other.high is not None
    ahead, behind = verdict(one, "above", other.high) == HOLDS, verdict(one, "below", other.low) == HOLDS
    return Number(one.value - other.value, style="+.1%"), HOLDS if ahead else FAILS if behind else UNCLEAR
