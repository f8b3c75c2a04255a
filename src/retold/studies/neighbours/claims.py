"""Almquist and Karlgren's claims and open questions, each with our figure and a verdict."""

from typing import Literal

from retold.studies.report.study import Study
from retold.studies.report.verdicts import Row, claim, verdict

OBFUSCATION = {"none": "no obfuscation", "low": "low obfuscation", "high": "high obfuscation"}
_GOOD = 0.8
_PLOT, _OPEN, _NEW = "a plot", "left open", "not tested"
_FIGURES = {
    "average_precision": "Average precision",
    "clean_at_full_score": "The share of clean sentences that score 1,",
    "gain": "Gain in average precision over the semantic score,",
    "gain_over_lexical": "Gain in average precision over the lexical score,",
}
# Each claim, the paper's ground for it, our metric, the kinds that it is about, and where the metric must lie.
_CLAIMS: list[tuple[str, str, str, list[str], Literal["above", "below"], float]] = [
    ("The semantic score finds reuse well", _PLOT, "semantic.{}.average_precision", ["none"], "above", _GOOD),
    ("It does not hold up", _PLOT, "semantic.{}.average_precision", ["low", "high"], "below", _GOOD),
    (
        "The stylometric score gives many false positives",
        _PLOT,
        "stylometric.clean_at_full_score",
        [""],
        "above",
        0.1,
    ),
    ("It is comparatively precise", _PLOT, "stylometric.{}.gain", ["high"], "above", 0),
    ("Weighting topical words helps", _OPEN, "topical.{}.gain", ["low", "high"], "above", 0),
    ("Combining the two scores helps", _OPEN, "combined.{}.gain", ["low", "high"], "above", 0),
    ("The sequence of sentences helps", _OPEN, "sequence.{}.gain", ["none", "low", "high"], "above", 0),
    ("Our lexical score does better", _NEW, "lexical.{}.gain", ["low", "high"], "above", 0),
    ("Sequence helps that score", _NEW, "lexical_sequence.{}.gain_over_lexical", ["low", "high"], "above", 0),
]


def rows(study: Study) -> list[Row]:
    found = []
    for text, theirs, metric, kinds, side, bound in _CLAIMS:
        for kind in kinds:
            about = f"{text}, with {OBFUSCATION[kind]}" if kind else text
            measure = f"{_FIGURES[metric.rpartition('.')[2]]} {side} {bound}"
            if "neighbours" not in study.records:
                found.append(claim(about, measure, theirs))
                continue
            figure = study.number("neighbours", metric.format(kind), "+.3f" if "gain" in metric else ".3f")
            generated = study.config["corpora"][study.config["neighbours"]["corpus"]]["format"] == "generated"
            outcome = verdict(figure, side, bound) + ", on generated cases" * generated
            found.append(claim(about, measure, theirs, figure, outcome))
    return found
