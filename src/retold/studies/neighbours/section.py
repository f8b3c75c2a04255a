"""Almquist and Karlgren's plots, and their claims measured."""

import io

import pandas as pd
from matplotlib.figure import Figure

from retold.neighbours.style import STYLE_FEATURES
from retold.studies.neighbours.excerpts import CLEAN, KINDS, UNKNOWN
from retold.studies.report.content import Cell, Number, Plot, Section, Table
from retold.studies.report.plots import BLUE, ORANGE, svg
from retold.studies.report.study import Study

_PAPER_VECTORS = 470
_GOOD = 0.8
_OBFUSCATION = dict(zip(KINDS, ["no obfuscation", "low obfuscation", "high obfuscation"], strict=True))
_SCORES = {
    "chance": "Chance",
    "semantic": "Semantic (the paper's)",
    "stylometric": "Stylometric (the paper's)",
    "topical": "Topic-weighted",
    "combined": "Topic-weighted and stylometric, combined",
    "sequence": "Combined, in sequence",
}
# Each claim: the kinds that it is about, its figure, and the side of a bound on which that must lie.
_CLAIMS = [
    ("The semantic score detects copies well", KINDS[:1], "semantic.{}.average_precision", "above", _GOOD),
    ("It does not hold up under obfuscation", KINDS[1:], "semantic.{}.average_precision", "below", _GOOD),
    ("Style gives many false positives", [""], "stylometric.clean_at_full_score", "above", 0.1),
    (
        "Style is comparatively precise even under high obfuscation",
        KINDS[2:],
        "stylometric.{}.gain",
        "above",
        0,
    ),
    ("Open: weighting topical words helps", KINDS[1:], "topical.{}.gain", "above", 0),
    ("Open: combining the two measures helps", KINDS[1:], "combined.{}.gain", "above", 0),
    ("Open: sequence helps", KINDS, "sequence.{}.gain", "above", 0),
]
_FIGURES = {
    "semantic": "average precision",
    "stylometric.clean_at_full_score": "clean sentences that score 1",
    "stylometric": "gain over semantic",
    "topical": "gain over semantic",
    "combined": "gain over topic-weighted",
    "sequence": "gain over combined",
}


def sections(study: Study) -> list[Section]:
    title = "Almquist and Karlgren: nearest neighbours"
    if "neighbours" not in study.records:
        return [Section(title, ["Not run."])]
    config, record = study.config["neighbours"], study.records["neighbours"]
    counts = {name: f"{record.metrics[f'sentences.{name}']:,}" for name in (*KINDS, CLEAN, "source")}
    intro = (
        f"A seeded sample of {config['documents']} suspicious documents from {config['corpus']}, each compared with "
        f"its true sources and {config['others']} others. Every document is capped at {config['max_words']:,} words, "
        "around a case or the passages that were taken from it. Reused sentences whose source is absent are left out."
    )
    plotted = (
        "The paper's Table 2: each sentence's score (orange diamonds) and its label (blue squares, 1 for reuse), "
        "in the first document drawn for each kind."
    )
    precision: list[dict[str, Cell]] = [
        {"Score": label}
        | {
            column: study.number("neighbours", f"{name}.{kind}.average_precision", ".3f")
            for kind, column in _OBFUSCATION.items()
        }
        for name, label in _SCORES.items()
    ]
    ranked = (
        f"Average precision in ranking {counts['none']} copied, {counts['low']} lightly and {counts['high']} heavily "
        f"obfuscated sentences above {counts[CLEAN]} clean ones, with 95% intervals over documents."
    )
    claims = "The paper gives no figures, so the bounds are ours. A claim holds if the whole interval is on its side."
    shares: list[dict[str, Cell]] = [
        {"Feature": f"{key}: {feature.name}", "Source sentences": Number(record.details["styles"][key])}
        for key, feature in STYLE_FEATURES.items()
    ]
    vectors = (
        f"The {counts['source']} source sentences have {record.metrics['distinct_source_vectors']:,} distinct style "
        f"vectors, where the paper found {_PAPER_VECTORS}. The count grows with the amount of text, which the paper "
        "does not state."
    )
    parts: list[str | Table | Plot] = [
        intro,
        Plot("neighbours", plotted, _plot(record.details["plots"])),
        Table("neighbours.precision", precision, ranked),
        Table("neighbours.claims", _claims(study), claims),
        vectors,
        Table("neighbours.styles", shares),
    ]
    return [Section(title, [*parts])]


def _claims(study: Study) -> list[dict[str, Cell]]:
    rows: list[dict[str, Cell]] = []
    for claim, kinds, metric, side, bound in _CLAIMS:
        for kind in kinds:
            figure = study.number("neighbours", metric.format(kind), ".3f")
            assert figure.low is not None and figure.high is not None
            found = "above" if figure.low > bound else "below" if figure.high < bound else None
            rows.append(
                {
                    "Claim": claim,
                    "With": _OBFUSCATION.get(kind, ""),
                    "Test": f"{_FIGURES[metric.partition('.{')[0]]} {side} {bound}",
                    "Figure": figure,
                    "Verdict": "unclear" if found is None else "holds" if found == side else "does not hold",
                }
            )
    return rows


def _plot(documents: dict[str, str]) -> bytes:
    figure = Figure(figsize=(10, 2.3 * len(documents)), layout="constrained")
    for panels, (kind, content) in zip(
        figure.subplots(len(documents), 2, squeeze=False), documents.items(), strict=True
    ):
        sentences = pd.read_csv(io.StringIO(content), keep_default_na=False).query(f"label != '{UNKNOWN}'")
        for panel, score in zip(panels, ("semantic", "stylometric"), strict=True):
            labels = panel.twinx()
            labels.plot(sentences["label"] != CLEAN, "s", color=BLUE, markersize=2)
            labels.set(yticks=[0, 1], yticklabels=["clean", "reused"], ylim=(-0.03, 1.03))
            panel.plot(sentences[score], "D", color=ORANGE, markersize=2)
            panel.margins(y=0.15)
            panel.set(title=f"{score.capitalize()}, {_OBFUSCATION[kind]}", xlabel="sentence", ylabel="score")
    return svg(figure)
