"""How well the whole check does, in a study's report."""

from retold.studies.report.content import NOT_RUN, Cell, Section, Table
from retold.studies.report.study import Study

_MEASURES = ["plagdet", "precision", "recall", "granularity"]
_SCORINGS = {"": "All", "outside_unscored_cases.": "Without those inside cases that are not scored"}


def sections(study: Study) -> list[Section]:
    section = Section("Checking documents against sources")
    for kind, corpus in study.config["check"]["corpora"].items():
        if f"check.{kind}" not in study.records:
            section.parts.append(Table(f"check.{kind}", [{"Corpus": corpus, "Result": NOT_RUN}]))
            continue
        metrics = study.records[f"check.{kind}"].metrics
        section.parts.extend(_books(study, corpus) if kind == "books" else _answers(metrics, corpus))
        rows: dict[str, dict[str, Cell]] = {}
        for name, count in metrics.items():
            if name.startswith("wording."):
                _, label, wording = name.split(".")
                rows.setdefault(label, {"The corpus's label": label})[wording] = int(count)
        caption = f"{corpus}: the wording reported for what was found."
        section.parts.append(Table(f"check.{kind}.wording", list(rows.values()), caption))
    return [section]


def _books(study: Study, corpus: str) -> list[str | Table]:
    metrics = study.records["check.books"].metrics
    retrieved, marked = (
        study.number("check.books", name, ".2%") for name in ("sources_retrieved", "clean_text_marked")
    )
    intro = (
        f"{metrics['documents']} reporting documents of {corpus} against an index of all its sources, scored on the "
        f"{metrics['cases']:,} English cases whose source is present. Of the true sources, {retrieved.text} "
        f"({retrieved.interval}) are retrieved. Of the text outside all cases, {marked.text} "
        f"({marked.interval}) is marked."
    )
    rows: list[dict[str, Cell]] = [
        {"Detections": label}
        | {name.capitalize(): study.number("check.books", prefix + name, ".3f") for name in _MEASURES}
        for prefix, label in _SCORINGS.items()
    ]
    return [intro, Table("check.books", rows)]


def _answers(metrics: dict[str, float], corpus: str) -> list[str | Table]:
    intro = (
        f"In {corpus}, an answer counts as reused if its share is over 0.10. That is right for "
        f"{metrics['all.right']} of {metrics['all.answers']} answers, and for {metrics['with_source.right']} of "
        f"{metrics['with_source.answers']} without those that are labelled as reused but share no run of five "
        "words with their source."
    )
    labels = dict.fromkeys(name.split(".")[1] for name in metrics if name.startswith("by_label."))
    rows: list[dict[str, Cell]] = [
        {"Label": label}
        | {name.capitalize(): int(metrics[f"by_label.{label}.{name}"]) for name in ("answers", "reused")}
        for label in labels
    ]
    return [intro, Table("check.answers", rows)]
