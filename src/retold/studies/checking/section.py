"""How well the whole check does, in a study's report."""

from retold.studies.checking.labelled import SENTENCES
from retold.studies.report.content import NOT_RUN, Cell, Section, Table
from retold.studies.report.study import Study

_HONEST = {"over_10": "Share over 10%", "over_50": "Share over 50%", "in_group": "In a group"}
_SENTENCES = {
    name: f"A sentence of {fewest} to {most} words" + f", {changed} changed" * bool(changed)
    for name, (fewest, most, changed) in SENTENCES.items()
}
_MEASURES = ["plagdet", "precision", "recall", "granularity"]
_SCORINGS = {"": "All", "outside_unscored_cases.": "Without those inside cases that are not scored"}


def sections(study: Study) -> list[Section]:
    section = Section("Checking documents against sources")
    for kind, corpus in study.config["check"]["corpora"].items():
        if kind == "paraphrases":  # only trained on
            continue
        if f"check.{kind}" not in study.records:
            section.parts.append(Table(f"check.{kind}", [{"Corpus": corpus, "Result": NOT_RUN}]))
            continue
        if kind == "classes":
            section.parts.extend(_classes(study, corpus))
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


def _classes(study: Study, corpus: str) -> list[str | Table]:
    metrics = study.records["check.classes"].metrics

    def share(name: str, style: str = ".1%") -> Cell:
        return study.number("check.classes", name, style)

    def parts(prefix: str) -> list[str]:
        return list(
            dict.fromkeys(name[len(prefix) :].split(".")[0] for name in metrics if name.startswith(prefix))
        )

    honest: list[dict[str, Cell]] = [
        {
            "Checked": label,
            "Essays": int(metrics[f"{name}.essays"]),
            "Pairs": int(metrics[f"{name}.pairs"]),
            **{heading: share(f"{name}.{key}") for key, heading in _HONEST.items()},
        }
        for name, label in {
            "honest": "A prompt's essays at once",
            "honest_in_threes": "Three at a time",
        }.items()
    ]
    found: list[dict[str, Cell]] = [
        {
            "Planted": _SENTENCES.get(kind, kind),
            "Cases": int(metrics[f"{task}.by_kind.{kind}.cases"]),
            "Found": share(f"{task}.by_kind.{kind}.found"),
        }
        for task in ("sentences", "rewrites")
        for kind in parts(f"{task}.by_kind.")
    ]
    languages: list[dict[str, Cell]] = [
        {
            "Language": name,
            "Stories": int(metrics[f"languages.{name}.stories"]),
            "Share over 10%": int(metrics[f"languages.{name}.over_10"]),
            "Sentences found": share(key) if (key := f"languages.{name}.found") in metrics else "",
        }
        for name in parts("languages.")
    ]
    intro = (
        f"These figures are for the prompts and originals of {corpus} that the search did not learn from, with "
        f"default settings. Of {metrics['rings.classes']} classes of 40 in which 2, 6 or 12 share 150 words, "
        f"{metrics['rings.exact']} give exactly that group. A journal's {metrics['journal.papers']} papers give "
        f"{metrics['journal.pairs']} pairs. Of the rewrites, {metrics['rewrites.found']:.1%} is found as the mean "
        f"of their kinds, and {metrics['rewrites.surrounding_marked']:.2%} of the text around them is marked."
    )
    planted = "The share of the characters planted in an honest essay that is put down to the right original."
    tables = [
        Table("check.honest", honest, "Learners who each wrote alone, compared with each other."),
        Table("check.planted", found, planted),
        Table(
            "check.languages",
            languages,
            "The same news stories in each language: against each other, and with sentences planted.",
        ),
    ]
    return [intro, *(table for table in tables if table.rows)]


def _books(study: Study, corpus: str) -> list[str | Table]:
    metrics = study.records["check.books"].metrics
    retrieved, marked = (
        study.number("check.books", name, ".2%") for name in ("sources_retrieved", "clean_text_marked")
    )
    intro = (
        f"{metrics['documents']} reporting documents of {corpus} against an index of all its sources, scored on the "
        f"{metrics['cases']:,} English cases whose source is present, with `--min-words 40`. "
        f"Of the true sources, {retrieved.text} "
        f"({retrieved.interval}) are named. Of the text outside all cases, {marked.text} "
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
