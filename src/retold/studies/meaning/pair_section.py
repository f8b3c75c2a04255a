"""How well two texts are aligned by meaning, beside the aligner by words, in a study's report."""

from retold.studies.report.content import Cell, Section, Table
from retold.studies.report.study import Study

_HELD_OUT = "meaning.pairs.held_out"
_MEASURES = ("plagdet", "precision", "recall", "granularity")
_HONEST = {
    "classmates": "Learners' essays on one prompt",
    "closest_classmates": "– those that share most words",
    "answers": "Honest answers to one question, and its set source",
    "news": "The most alike news stories",
    "other_language": "A translation, and the most alike other original",
    "one_subject": "A rewrite, and the most alike other original",
    "one_article": "The end of a rewritten article, and the start of its original",
    "papers": "The most alike papers of one journal",
}
_COUNTS = {"pairs": "Pairs", "by_words": "With a passage by words", "by_meaning": "With a passage by meaning"}
_SHARES = {
    "found": "Found, mean of kinds",
    "worst": "Worst kind",
    "surrounding_marked": "Text around it marked",
}
_WAYS = {"by_words": "words", "with_meaning": "words and meaning"}


def sections(study: Study) -> list[Section]:
    if _HELD_OUT not in study.records:
        return []
    metrics = study.records[_HELD_OUT].metrics
    scores: list[dict[str, Cell]] = [
        {"Set": name, "By": _WAYS[way]}
        | {each.capitalize(): study.number(record, prefix + each, ".3f") for each in _MEASURES}
        for name in study.config["alignment"]["corpora"]["out_of_fold"]
        if f"meaning.pairs.{name}" in study.records
        for way, record, prefix in (
            ("by_words", f"alignment.{name}", "retold."),
            ("with_meaning", f"meaning.pairs.{name}", ""),
        )
    ]
    found: list[dict[str, Cell]] = [
        {"Reuse": f"{task.capitalize()}, {form}", "By": label}
        | {title: study.number(_HELD_OUT, f"{task}.{form}.{way}.{key}") for key, title in _SHARES.items()}
        for task in ("rewrites", "translations")
        for form in ("planted", "whole")
        for way, label in _WAYS.items()
        if f"{task}.{form}.{way}.found" in metrics
    ]
    honest: list[dict[str, Cell]] = [
        {"Texts": label} | {title: int(metrics[f"honest.{kind}.{key}"]) for key, title in _COUNTS.items()}
        for kind, label in _HONEST.items()
        if f"honest.{kind}.pairs" in metrics
    ]
    tables = [
        Table("meaning.pairs", scores, "PAN's macro-averaged measures, out of fold by pair."),
        Table("meaning.pairs.found", found, "Shares of the reused characters, in groups that are held out."),
        Table(
            "meaning.pairs.honest", honest, "Texts on one subject, of which neither was taken from the other."
        ),
    ]
    intro = "`retold align --meaning` compares two texts, with no others to show what their subject alone explains."
    return [Section("Aligning two texts by meaning", [intro, *(table for table in tables if table.rows)])]
