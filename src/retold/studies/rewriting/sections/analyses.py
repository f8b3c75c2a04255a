"""The smaller sections on Chong and Specia's experiments: features, examples, rules and data."""

from pathlib import Path

from retold.studies.report.content import Cell, Listing, Number, Section, Table
from retold.studies.report.study import Study
from retold.studies.rewriting import published
from retold.studies.rewriting.examples import EXAMPLES
from retold.studies.rewriting.features import FEATURES, PAPER_FEATURES, describe
from retold.studies.rewriting.sections.tables import title


def features(_: Study) -> Section:
    rows: list[dict[str, Cell]] = [
        {
            "Feature": describe(key),
            "Family": feature.family if key in PAPER_FEATURES else "added, and not in the paper's rows",
            "Definition": feature.definition,
        }
        for key, feature in FEATURES.items()
    ]
    trees = "Each sentence's dependency tree. Only the tree kernel reads these."
    rows.insert(len(PAPER_FEATURES), {"Feature": "F26 trees", "Family": "syntactic", "Definition": trees})
    return Section("Chong and Specia's features", [Table("features", rows, prose=True)])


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
                rows[-1][title(study, dataset, experiment)] = verdict
    section.parts.append(Table("examples", rows))
    return section


def learnt_rules(study: Study) -> Section:
    listings = [
        Listing(f"{dataset}: {title(study, dataset, experiment)}", Path(path).read_text("utf-8"))
        for dataset in study.datasets
        for experiment in study.experiments(dataset)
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
        f"Tags and trees are from {study.config['annotation']['annotator']}, and the seed is "
        f"{', '.join(map(str, study.config['seeds']))}."
    )
    return Section("Data and skipped cases", [Table("data", rows), models])
