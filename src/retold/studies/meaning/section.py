"""How well the matchers by meaning do, beside the search by words, in a study's report."""

from retold.studies.meaning import pair_section
from retold.studies.report.content import NOT_RUN, Cell, Section, Table
from retold.studies.report.study import Study

_SHARE, _COUNT, _SCORE = ".1%", ".0f", ".3f"
# A row's title, the record that has its figure, the figure's name there, and its format.
_HEADLINES = [
    ("Rewrites found, mean of their kinds", "classes", "rewrites.found", _SHARE),
    ("– worst kind", "classes", "rewrites.worst", _SHARE),
    ("– text around them marked", "classes", "rewrites.surrounding_marked", ".2%"),
    ("Translated sentences found, mean of the pairs of languages", "classes", "translations.found", _SHARE),
    ("– worst pair", "classes", "translations.worst", _SHARE),
    ("– text around them marked", "classes", "translations.surrounding_marked", ".2%"),
    ("Honest learners with a share over 10%", "classes", "honest.over_10", _SHARE),
    ("– three at a time", "classes", "honest_in_threes.over_10", _SHARE),
    ("Pairs among a journal's papers", "classes", "journal.pairs", _COUNT),
    ("Students' answers judged right", "answers", "all.right", _COUNT),
    (
        "Books: plagdet (by meaning: shorter documents only, with translated cases)",
        "books",
        "plagdet",
        _SCORE,
    ),
    ("– recall of the translated cases", "books", "by_kind.translated.recall", _SCORE),
]
_INDEPENDENT = {
    "Reports of one event": ("classes", "one_event.one_language"),
    "– one of them translated": ("classes", "one_event.two_languages"),
    "Honest answers to one question": ("answers", "one_question"),
}
_COUNTS = {"pairs": "Pairs", "by_meaning": "With a passage by meaning", "over_10": "With a share over 10%"}


def sections(study: Study) -> list[Section]:
    section = Section("Finding reuse by meaning")
    if "meaning.classes" not in study.records:
        section.parts.append(Table("meaning", [{"Measure": "All", "Result": NOT_RUN}]))
        return [section]

    def both(kind: str, name: str, style: str) -> dict[str, Cell]:
        return {
            heading: study.number(record, name, style) if has(record, name) else ""
            for heading, record in {"By words": f"check.{kind}", "With meaning": f"meaning.{kind}"}.items()
        }

    def has(record: str, name: str) -> bool:
        return record in study.records and name in study.records[record].metrics

    headlines = [
        {"Measure": title} | both(*rest) for title, *rest in _HEADLINES if has(f"meaning.{rest[0]}", rest[1])
    ]
    kinds = [
        {"Planted": name.split(".")[2]} | both("classes", name, _SHARE)
        for name in study.records["meaning.classes"].metrics
        if ".by_kind." in name and name.endswith(".found")
    ]
    independent: list[dict[str, Cell]] = [
        {"Texts": title}
        | {
            heading: int(study.records[f"meaning.{kind}"].metrics[f"{name}.{key}"])
            for key, heading in _COUNTS.items()
        }
        for title, (kind, name) in _INDEPENDENT.items()
        if has(f"meaning.{kind}", f"{name}.pairs")
    ]
    parts: list[str | Table] = [
        "`retold check --meaning`, on the prompts, originals and events that neither matcher learnt from.",
        Table("meaning", headlines),
        Table(
            "meaning.independent",
            independent,
            "Texts that honestly mean much the same, checked two at a time.",
        ),
        Table("meaning.planted", kinds, "By kind of rewrite, and from one language to another."),
    ]
    section.parts.extend(parts)
    return [section, *pair_section.sections(study)]
