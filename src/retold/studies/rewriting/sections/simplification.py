"""Whether rewrites are simpler than their originals."""

from collections import Counter
from collections.abc import Mapping

from retold.studies.report.content import Cell, Number, Plot, Section, Table
from retold.studies.report.plots import interval_plot
from retold.studies.report.study import Study
from retold.studies.rewriting.features import describe

SIGNS = {"F1": -1, "F2": -1, "F3": -1, "F4": -1, "F5": -1, "F6": 0, "F7": 1, "F8": -1}
"""The sign of the change from original to rewrite, if rewriting simplifies. For F6 the theory has none."""
SIMPLER, LESS_SIMPLE, MIXED = "simpler", "less simple", "mixed"
_SMALL_EFFECT = 0.2  # Cohen's convention
_MARGIN = 3


def effects(study: Study, record: str, prefix: str = "") -> dict[str, Number]:
    return {key: study.number(record, f"{prefix}effect_sizes.{key}", "+.2f") for key in SIGNS}


def _reading(effect: Number, sign: int) -> str:
    assert effect.low is not None and effect.high is not None
    if not sign:
        return "no prediction"
    if effect.low <= 0 <= effect.high:
        return "no clear change"
    direction = SIMPLER if effect.value * sign > 0 else LESS_SIMPLE
    return direction if abs(effect.value) >= _SMALL_EFFECT else f"{direction}, negligibly"


def overall(found: Mapping[str, Number]) -> tuple[str, str]:
    """Whether rewrites are simpler, less simple or mixed, and the counts of features behind that."""
    counts = Counter(_reading(found[key], sign) for key, sign in SIGNS.items())
    lead = counts[SIMPLER] - counts[LESS_SIMPLE]
    reading = SIMPLER if lead >= _MARGIN else LESS_SIMPLE if lead <= -_MARGIN else MIXED
    return reading, f"{counts[SIMPLER]} simpler, {counts[LESS_SIMPLE]} less simple"


def section(study: Study) -> Section:
    intro = (
        "The paper finds no strong evidence that rewriting simplifies. Here each rewrite is compared with its own "
        f"original, by Cohen's d; an effect size under {_SMALL_EFFECT} counts as negligible. Simpler means shorter "
        "words and sentences, fewer lexical words, less variety, and simple sentences in place of complex ones. "
        f"Seven features make such a prediction, and the result is called mixed unless one side leads by {_MARGIN} "
        "of them. Variety (F4, F5) also rises when a text merely gets shorter."
    )
    rows: list[dict[str, Cell]] = [{"Feature": name} for name in (*map(describe, SIGNS), "Overall")]
    plots = []
    for dataset in study.datasets:
        found = effects(study, f"{dataset}.statistics")
        for row, (key, effect) in zip(rows, found.items(), strict=False):
            row |= {dataset: effect, f"{dataset}, rewrites are": _reading(effect, SIGNS[key])}
        rows[-1][f"{dataset}, rewrites are"] = overall(found)[0]
        named = {describe(key).replace("sentences without", "no"): effect for key, effect in found.items()}
        plot = interval_plot(named, "effect size (d)", ("No change", 0))
        plots.append(
            Plot(f"simplification.{dataset}", f"The effect of rewriting in the {dataset} dataset.", plot)
        )
    return Section("Are rewrites simpler?", [intro, Table("simplification", rows), *plots])
