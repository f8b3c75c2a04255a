"""The report of a study whose records are made up."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from retold.studies.corpora.segments import CLASSES
from retold.studies.evaluation.record import Record
from retold.studies.neighbours.style import DEFINITIONS, STYLE_FEATURES
from retold.studies.report.content import Number, Plot, Section, Table
from retold.studies.report.export import as_csv, as_latex
from retold.studies.report.page import render
from retold.studies.report.sections import sections
from retold.studies.report.study import Study
from retold.studies.rewriting import published
from retold.studies.rewriting.examples import EXAMPLES
from retold.studies.rewriting.features import FEATURES, PAPER_FEATURES
from retold.studies.workflow.config import load_config
from retold.studies.workflow.plans import variants

ROOT = Path(__file__).parents[3]
CROWD = {"simulated": {"corpus": "webis-cpc-11", "kinds": ["simulated"]}}


def bounds(name, value, margin=0.01):
    return {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}


def study(datasets=CROWD, accuracies=(), **changes):
    """Every experiment gets the paper's figures, or 80% if it has none, but for the given accuracies."""
    config = load_config(ROOT, {"study": "demo", **changes}) | {"datasets": datasets}
    del config["neighbours"]
    counts = ["segments", "tokens", "segments_available", "documents_excluded", "documents"]
    records, outcomes = {"language_model": Record(dict.fromkeys(counts, 9))}, {}
    for dataset in datasets:
        records[dataset] = Record({"pairs": 500}, details={"skipped": {}})
        figures = [f"effect_sizes.F{number}" for number in range(1, 9)]
        lengths = ["min_words", "max_words", "mean_words", "words_in_smallest", "words_in_largest"]
        figures += [f"{side}.{name}" for side in CLASSES for name in lengths]
        records[f"{dataset}.statistics"] = Record(
            {k: v for name in figures for k, v in bounds(name, 21).items()}
        )
        for name in variants(config, dataset):
            accuracy = dict(accuracies).get(name, published.ACCURACY.get(name, {}).get(dataset, 80) / 100)
            metrics = bounds("accuracy", accuracy)
            for side in CLASSES:
                theirs = published.BY_CLASS.get((dataset, side, name), [100 * accuracy] * 3)
                for measure, percent in zip(["precision", "recall", "f_score"], theirs, strict=True):
                    metrics |= bounds(f"{side}.{measure}", percent / 100)
            examples = {example.name: [True] for example in EXAMPLES}
            records[f"{dataset}.{name}"] = Record(metrics, details={"examples": examples})
            right = np.arange(1000) < 1000 * accuracy
            outcomes[f"{dataset}.{name}"] = pd.DataFrame({"right": right, "group": np.arange(1000) % 20})
    return Study(config, records, outcomes, [])


@pytest.fixture(autouse=True)
def no_plots(monkeypatch, request):
    if "legend" not in request.node.name:
        monkeypatch.setattr("retold.studies.report.plots.svg", lambda figure: b"")


def parts(found, kind):
    return [part for section in sections(found) for part in section.parts if isinstance(part, kind)]


def tables(found):
    return {table.name: table.rows for table in parts(found, Table)}


def test_the_report_opens_with_both_papers_and_a_verdict_on_each_claim():
    matched = {"like": "ripper_preselected", "length_matched": True, "about": "Matched"}
    accuracies = {"svm_rank": 0.89, "tree_kernel": 0.505, "ripper_morphological": 0.4, "matched": 0.66}
    opening = sections(study(accuracies=accuracies, controls={"matched": matched}))[0].parts
    assert all(name in opening[0] for name in ("Chong", "Specia", "Almquist", "Karlgren"))
    assert "The figure to quote for Chong and Specia's method is 66.0% (65.0 to 67.0)" in opening[2]
    verdicts = [row["Verdict"] for row in opening[3].rows]
    assert verdicts[:6] == [
        "Holds, within 3 points",
        "Holds, 10 points lower than with length",
        "Holds, but 15 points higher",
        "Holds, within 3 points",
        "Does not hold",
        "Unclear",
    ]
    assert "Not tested in this study" in verdicts


def test_a_study_with_nothing_to_compare_claims_no_agreement():
    agrees = "No figure is more than 3 points from the paper's."
    assert agrees in parts(study(), str)
    text = parts(study({"mine": {"pairs": "mine.csv"}}), str)
    assert agrees not in text and any("nothing to compare" in each for each in text)


@pytest.mark.parametrize(
    ("control", "verdict"),
    [(0.76, "Explained"), (0.8, "Not explained, though it narrows"), (0.88, "Not explained")],
)
def test_a_gap_is_explained_only_if_a_control_closes_it(control, verdict):
    found = study(
        accuracies={"svm_rank": 0.89, "other": control},
        controls={"other": {"like": "svm_rank", "about": "Other", "settings": {"c": 2}}},
        explanations=[{"cells": ["simulated.svm_rank"], "controls": ["other"], "text": "Perhaps."}],
    )
    assert [row["Verdict"] for row in tables(found)["gaps"]] == [verdict]


def test_table_2_names_a_stand_in():
    found = tables(study(CROWD | {"artificial": {"corpus": "pan-pc-09", "kinds": ["low"]}}))
    assert {"simulated", "artificial (stand-in)"} <= found["table2"][0].keys()
    assert "Holds, within 3 points, on a stand-in corpus" in [
        row["Verdict"] for row in found["chong_specia.claims"]
    ]


def test_sweeps_and_detectors_get_rows_with_the_mean_and_spread_over_seeds():
    found = study(
        accuracies={"svm_rank": 0.7, "svm_rank@seed=2": 0.72, "svm_rank@seed=3": 0.74},
        seed=[1, 2, 3],
        svm_rank={"c": [1.0, 0.1]},
        experiments={
            "mine": {"detector": "sklearn.svm.LinearSVC", "task": "classification", "about": "Mine"}
        },
    )
    cells = {row["Model"]: row["simulated"].text for row in tables(found)["table2"]}
    assert cells["SVM-rank, pre-selected, c = 1.0"] == "72.0% ± 2.0"
    assert cells["SVM-rank, pre-selected, c = 0.1"] == cells["Mine"] == "80.0% ± 0.0"
    assert len(cells) == 9
    ranker = {
        name: found.metrics[f"ranking.simulated.svm_rank.accuracy{name}"] for name in ("", "_mean", "_sd")
    }
    assert ranker == {"": 0.7, "_mean": 0.72, "_sd": 0.02}
    assert found.metrics["ranking.simulated.svm_rank@seed=3.accuracy"] == 0.74


def test_every_feature_and_the_terms_in_use_are_defined():
    assert (
        all(FEATURES[key].definition for key in PAPER_FEATURES)
        and DEFINITIONS.keys() == STYLE_FEATURES.keys()
    )
    terms = {row["Term"] for row in tables(study())["terms"]}
    assert {"Perplexity", "RIPPER", "Finite verb"} <= terms and "Plagdet" not in terms


def test_plots_have_a_legend_and_fit_a_phone():
    plots = parts(study(), Plot)
    assert len(plots) == 2
    for plot in plots:
        assert b'id="legend_1"' in plot.svg and float(re.search(rb'width="([\d.]+)pt"', plot.svg)[1]) < 320


def test_an_interval_never_has_the_same_bounds():
    assert Number(1, 0.9996, 1).interval == "99.96 to 100.00"
    assert Number(0.5, 0.49, 0.51).interval == "49.0 to 51.0"
    assert Number(1, 1, 1).interval == ""


def test_a_researchers_text_stays_text_in_every_format():
    name = "=R&D_<b> 5% \\input{x}"
    table = Table("t", [{"Kind": name, "N": 1200, "Gain": Number(-0.1, -0.2, 0.05, "+.1%", True, 0.02)}])
    assert as_csv(table).splitlines()[1] == f"'{name},1200,-0.1,-0.2,0.05,0.02"
    assert as_latex(table).splitlines()[1:6] == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r"Kind & N & Gain \\",
        r"\midrule",
        r"=R\&D\_\textless{}b\textgreater{} 5\% \textbackslash{}input\{x\} & 1,200 & "
        r"$-$10.0\% $\pm$ 2.0$^\dagger$ {\scriptsize($-$20.0 to +5.0)} \\",
    ]
    assert "<b>" not in render("Title", [], [Section("Section", [table])])
