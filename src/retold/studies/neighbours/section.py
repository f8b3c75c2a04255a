"""The report's section on Almquist and Karlgren: their plots, and each score measured."""

import io

import pandas as pd
from matplotlib.figure import Figure

from retold.studies.neighbours.claims import OBFUSCATION
from retold.studies.neighbours.excerpts import CLEAN, KINDS, UNKNOWN
from retold.studies.neighbours.nearest import PAPER_SCORES
from retold.studies.neighbours.style import DEFINITIONS, STYLE_FEATURES
from retold.studies.report.content import Cell, Number, Plot, Section, Table
from retold.studies.report.plots import BLUE, ORANGE, WIDTH, add_legend, svg
from retold.studies.report.study import Study

_PAPER_VECTORS = 470
_SCORES = {
    "chance": ("Chance", "The share of the sentences that are reused."),
    "semantic": (
        "Semantic (the paper's)",
        "The highest cosine between a sentence's centroid in the word space and that of any source sentence.",
    ),
    "stylometric": ("Stylometric (the paper's)", "The same for a sentence's 19 style features, each 0 or 1."),
    "topical": (
        "Topic-weighted",
        "The semantic score, with words weighted by how much commoner they are here than in the corpus.",
    ),
    "combined": (
        "Combined",
        "The semantic score, with its distance from 1 up to doubled where the styles differ.",
    ),
    "sequence": (
        "In sequence",
        "The semantic score, moved toward the matches of the sentences on either side.",
    ),
    "lexical": (
        "Lexical",
        "The topic-weighted score without the word space's contexts, so that a word resembles only itself.",
    ),
    "lexical_sequence": ("Lexical, in sequence", "The lexical score, moved in the same way."),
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
        "These plots are the paper's Table 2: each sentence's score, and whether it is reused, in the first document "
        "that was drawn for each degree of obfuscation."
    )
    precision: list[dict[str, Cell]] = [
        {"Score": label}
        | {
            column: study.number("neighbours", f"{name}.{kind}.average_precision", ".3f")
            for kind, column in OBFUSCATION.items()
        }
        for name, (label, _) in _SCORES.items()
    ]
    ranked = (
        f"Average precision in ranking {counts['none']} copied, {counts['low']} lightly and {counts['high']} heavily "
        f"obfuscated sentences above {counts[CLEAN]} clean ones, with 95% intervals over documents."
    )
    defined: list[dict[str, Cell]] = [
        {"Score": label, "Definition": text} for label, text in _SCORES.values()
    ]
    shares: list[dict[str, Cell]] = [
        {
            "Feature": f"{key}: {feature.name}",
            "A sentence has": DEFINITIONS[key],
            "Source sentences": Number(record.details["styles"][key]),
        }
        for key, feature in STYLE_FEATURES.items()
    ]
    vectors = (
        f"The {counts['source']} source sentences have {record.metrics['distinct_source_vectors']:,} distinct style "
        f"vectors, where the paper found {_PAPER_VECTORS}. The count grows with the amount of text, which the paper "
        "does not state."
    )
    parts: list[str | Table | Plot] = [
        intro,
        Table("neighbours.scores", defined, prose=True),
        Table("neighbours.precision", precision, ranked),
        plotted,
        *(
            _plot(content, kind, score)
            for kind, content in record.details["plots"].items()
            for score in PAPER_SCORES
        ),
        vectors,
        Table("neighbours.styles", shares, prose=True),
    ]
    return [Section(title, [*parts])]


def _plot(content: str, kind: str, score: str) -> Plot:
    """`content` is a CSV table of one document's sentences."""
    sentences = pd.read_csv(io.StringIO(content), keep_default_na=False).query(f"label != '{UNKNOWN}'")
    figure = Figure(figsize=(WIDTH, 2.5), layout="constrained")
    panel = figure.subplots()
    panel.plot(sentences[score], "D", color=ORANGE, markersize=2, label="Score (left axis)")
    panel.margins(y=0.15)
    panel.set(xlabel="sentence", ylabel="score")
    labels = panel.twinx()
    labels.plot(sentences["label"] != CLEAN, "s", color=BLUE, markersize=2, label="Truth (right axis)")
    labels.set(yticks=[0, 1], yticklabels=["clean", "reused"], ylim=(-0.03, 1.03))
    add_legend(figure, marker_scale=2.5)
    return Plot(f"neighbours.{score}.{kind}", f"The {score} score, with {OBFUSCATION[kind]}.", svg(figure))
