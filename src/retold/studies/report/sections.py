"""Which sections a study's report has, and in what order."""

from collections.abc import Callable

from retold.studies.alignment import section as alignment
from retold.studies.best import section as best
from retold.studies.checking import section as check
from retold.studies.meaning import section as meaning
from retold.studies.neighbours import claims as neighbours_claims
from retold.studies.neighbours import section as neighbours
from retold.studies.precedence import section as direction
from retold.studies.report.content import Section, Table
from retold.studies.report.study import Study
from retold.studies.report.terms import glossary
from retold.studies.rewriting.sections import analyses, claims, controls, gaps, kinds, simplification, tables
from retold.studies.scanning import section as scan

_TABLES = [tables.table_1, tables.table_2, tables.table_3]
_ANALYSES = [
    controls.length,
    controls.others,
    gaps.section,
    analyses.selection,
    simplification.section,
    kinds.modern,
    kinds.accuracy,
    analyses.examples,
]
_APPENDICES = [analyses.features, analyses.data, analyses.learnt_rules]
_TASKS: dict[str, Callable[[Study], list[Section]]] = {
    "best": best.sections,
    "neighbours": neighbours.sections,
    "alignment": alignment.sections,
    "direction": direction.sections,
    "scan": scan.sections,
    "check": check.sections,
    "meaning": meaning.sections,
}


def sections(study: Study) -> list[Section]:
    ran = bool(study.datasets)
    body = [_verdicts(study), *(build(study) for build in _TABLES + _ANALYSES * ran)]
    body += [section for task, build in _TASKS.items() if task in study.config for section in build(study)]
    body, appendices = (
        [each for each in found if each.parts] for found in (body, [b(study) for b in _APPENDICES * ran])
    )
    return [*body, glossary(body + appendices), *appendices]


def _verdicts(study: Study) -> Section:
    section = Section(
        "The two papers, and our verdicts",
        [
            "Miranda Chong and Lucia Specia (2012), “Linguistic and Statistical Traits Characterising Plagiarism”, "
            "ask whether a rewritten text can be told from an original by its own traits, without a search for its "
            "source. Per Almquist and Jussi Karlgren (2011), “Experiments to Investigate the Utility of Nearest "
            "Neighbour Metrics Based on Linguistically Informed Features for Detecting Textual Plagiarism”, compare "
            "each sentence with those of its candidate sources, by meaning and by style.",
            "This study repeats their experiments. A claim holds if our whole 95% interval, in brackets, is on its "
            "side. The section “Terms” defines the words used here.",
            *claims.headline(study),
            Table("chong_specia.claims", claims.rows(study), "Chong and Specia", prose=True),
            Table(
                "neighbours.claims",
                neighbours_claims.rows(study),
                "Almquist and Karlgren show plots and give no accuracy, so the measures and their bounds are ours.",
                prose=True,
            ),
        ],
    )
    if new := [*kinds.claims(study), *best.claims(study)]:
        section.parts.append(Table("new.claims", new, "Beyond the papers", prose=True))
    return section


def notices(study: Study) -> list[str]:
    """What a reader must know before any figure."""
    found = [
        f"The corpus {name} has no download and is not in the mirror, so its rows say “not run”."
        for name in study.missing
    ]
    if any(corpus["format"] == "generated" for corpus in study.config["corpora"].values()):
        found.append(
            "The cases in this study are generated, by automatic edits to State of the Union addresses. It shows "
            "that the method runs. Its figures say nothing about real plagiarism, and are not a reproduction."
        )
    return found
