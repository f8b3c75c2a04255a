"""The parts of the report that go beyond Chong and Specia's tables."""

from collections.abc import Iterable
from pathlib import Path

from retold.studies.corpora.segments import CLASSES
from retold.studies.report.content import Cell, Listing, Number, Plot, Section, Table
from retold.studies.report.plots import interval_plot
from retold.studies.report.study import Study
from retold.studies.rewriting import published
from retold.studies.rewriting.examples import EXAMPLES
from retold.studies.rewriting.features import describe
from retold.studies.rewriting.paper_tables import GAP_POINTS, gaps, title

# The sign of the change, from original to rewrite, if rewriting simplifies. For F6 the theory has none.
_SIMPLER = {"F1": -1, "F2": -1, "F3": -1, "F4": -1, "F5": -1, "F6": 0, "F7": 1, "F8": -1}
_SMALL_EFFECT = 0.2  # Cohen's convention


def _control_rows(study: Study, datasets: Iterable[str], names: Iterable[str]) -> list[dict[str, Cell]]:
    rows: list[dict[str, Cell]] = []
    for dataset in datasets:
        for name in (name for name in names if name in study.controls(dataset)):
            control = study.config["controls"][name]
            change = [
                study.metrics[f"controls.{dataset}.{name}.change{end}"] for end in ("", "_low", "_high")
            ]
            rows.append(
                {
                    "Dataset": dataset,
                    "Model": title(control["like"]),
                    "With": control["about"],
                    "Accuracy": study.number(f"{dataset}.{name}", "accuracy"),
                    "Change on the same items": Number(change[0], change[1], change[2], "+.1%"),
                }
            )
            if "target" in control.get("settings", {}):
                rows[-1] |= {
                    f"Recall, {side}": study.number(f"{dataset}.{name}", f"{side}.recall") for side in CLASSES
                }
    return rows


def controls(study: Study) -> Section:
    explaining = {name for each in study.config["explanations"] for name in each["controls"]}
    names = [name for name in study.config["controls"] if name not in explaining]
    intro = (
        "Some shortcuts could inflate the results, and the experiments above take none. The layout of a text "
        "(line breaks, double spaces, quote style) tells who typed it. A language model that has read the "
        "originals finds them unusually fluent."
    )
    return Section("Controls", [intro, Table("controls", _control_rows(study, study.datasets, names))])


def differences(study: Study) -> Section:
    section, unexplained = Section("Why we differ from the paper"), gaps(study)
    if not unexplained:
        section.parts.append(f"No figure is more than {GAP_POINTS} points from the paper's.")
    for number, explanation in enumerate(study.config["explanations"], start=1):
        datasets = dict.fromkeys(cell.split(".")[0] for cell in explanation["cells"])
        if rows := _control_rows(study, datasets, explanation["controls"]):
            section.parts.extend([explanation["text"], Table(f"difference{number}", rows)])
            unexplained = [cell for cell in unexplained if cell not in explanation["cells"]]
    if unexplained:
        section.parts.append(f"No experiment in this study explains the gap for {', '.join(unexplained)}.")
    return section


def selection(study: Study) -> Section:
    section = Section("Feature selection")
    for dataset in study.datasets:
        if not (record := study.records.get(f"{dataset}.ripper_preselected")):
            continue
        rows: list[dict[str, Cell]] = [
            {
                "Feature": describe(column),
                "Information gain, bits": Number(found["gain"], style=".4f"),
                "Folds that chose it": int(found["folds"]),
                "Among the paper's 12": "yes" if column in published.PRESELECTED else "",
            }
            for column, found in record.details.get("selection", {}).items()
            if found["folds"] or column in published.PRESELECTED
        ]
        shared = sum(bool(row["Folds that chose it"] and row["Among the paper's 12"]) for row in rows)
        caption = f"{dataset}: some training fold chose {shared} of the paper's 12."
        section.parts.append(Table(f"selection.{dataset}", rows, caption))
    return section


def _verdict(effect: Number, simpler: int) -> str:
    assert effect.low is not None and effect.high is not None
    if effect.low <= 0 <= effect.high:
        return "no clear change"
    if not simpler:
        return "no prediction"
    direction = "simpler" if effect.value * simpler > 0 else "less simple"
    return direction if abs(effect.value) >= _SMALL_EFFECT else f"{direction}, negligibly"


def simplification(study: Study) -> Section:
    effects = {
        dataset: {
            key: study.number(f"{dataset}.statistics", f"effect_sizes.{key}", "+.2f") for key in _SIMPLER
        }
        for dataset in study.datasets
    }
    rows: list[dict[str, Cell]] = [{"Feature": describe(key)} for key in _SIMPLER]
    intro = (
        "The paper finds no strong evidence that rewriting simplifies. Here each rewrite is compared with its own "
        "original. An effect is the mean change over its standard deviation (Cohen's d for pairs); one under "
        f"{_SMALL_EFFECT} counts as negligible. Simpler means shorter words and sentences, fewer content words, "
        "less variety, and simple sentences in place of complex ones."
    )
    section = Section("Are rewrites simpler?", [intro])
    for dataset, by_feature in effects.items():
        verdicts = [_verdict(by_feature[key], sign) for key, sign in _SIMPLER.items()]
        for row, effect, verdict in zip(rows, by_feature.values(), verdicts, strict=True):
            row |= {dataset: effect, f"{dataset}, rewrites are": verdict}
        section.parts.append(
            f"In the {dataset} dataset, rewrites are simpler by {verdicts.count('simpler')} of the seven features "
            f"that make a prediction, and less simple by {verdicts.count('less simple')}."
        )
    named = {dataset: {describe(key): n for key, n in by.items()} for dataset, by in effects.items()}
    plot = interval_plot(named, "effect of rewriting (d)", 0)
    caption = "Paired effect sizes of F1 to F8, with 95% intervals."
    section.parts.extend([Table("simplification", rows), Plot("simplification", caption, plot)])
    return section


def examples(study: Study) -> Section:
    intro = (
        "The paper's three pairs, judged by models that never trained on them or on a pair that shares their "
        "words. A classifier is right if it gets both texts right. They are a sentence or two long, far shorter "
        "than the training segments."
    )
    section = Section("The paper's examples", [intro])
    rows: list[dict[str, Cell]] = []
    for example in EXAMPLES:
        dataset = example.kind if example.kind in study.datasets else study.datasets[0]
        section.parts.append(f"{example.name}. Original: {example.original} Rewritten: {example.rewritten}")
        rows.append({"Pair": example.name, "Trained on": dataset})
        for experiment in ("ripper_preselected", "svm_rank", "tree_kernel"):
            if record := study.records.get(f"{dataset}.{experiment}"):
                right = record.details["examples"][example.name]
                verdict = "right" if all(right) else "one of two right" if any(right) else "wrong"
                if (theirs := published.EXAMPLES[example.name].get(experiment)) is not None:
                    verdict += f" (paper: {'right' if theirs else 'wrong'})"
                rows[-1][title(experiment)] = verdict
    section.parts.append(Table("examples", rows))
    return section


def learnt_rules(study: Study) -> Section:
    listings = [
        Listing(f"{dataset}: {title(experiment)}", Path(path).read_text("utf-8"))
        for dataset in study.datasets
        for experiment in study.config["experiments"]
        for path in study.records[f"{dataset}.{experiment}"].artifacts
    ]
    return Section("The rules that RIPPER learnt", [*listings])


def data(study: Study) -> Section:
    rows: list[dict[str, Cell]] = []
    for dataset in study.datasets:
        record, origin = study.records[dataset], study.config["datasets"][dataset]
        causes = "; ".join(f"{cause}: {count:,}" for cause, count in record.details["skipped"].items())
        counts = {name.capitalize(): int(count) for name, count in record.metrics.items()}
        rows.append({"Dataset": dataset, "From": origin.get("corpus", "own pairs"), **counts, "Why": causes})
    text = study.records["language_model"].metrics
    models = (
        f"The language models were trained on {text['segments']:,} sentences ({text['tokens']:,} tokens), drawn from "
        f"the {text['segments_available']:,} that remain once the {text['documents_excluded']:,} of "
        f"{text['documents']:,} documents that share content with a dataset are left out. "
        f"Tags and trees are from {study.config['annotation']['annotator']}, and the seed is {study.config['seed']}."
    )
    return Section("Data and skipped cases", [Table("data", rows), models])
