import textwrap

import pytest
from essay_support import ENTRIES

from retold.text.citations import Credits, citations
from retold.text.quotations import quotations
from retold.text.references import reference_list

OWN = "Nobody had thought to ask the ferrymen. They knew the river well."
TAKEN = "The mud will not bear a pier. It swallows every pile that is driven into it"
LIST = "\n\nReferences\n\n" + ENTRIES["mla"][0]


def credits(text, notes=()):
    return Credits(text, citations(text, reference_list(text), notes))


@pytest.mark.parametrize(
    "citation",
    [
        *(
            "(Marsh, 2019)",
            "(Marsh 2019: 12)",
            "(see Marsh et al., 2019a, p. 3; Okafor, 1998)",
            "[Marsh 2019]",
        ),
        *(
            "(van der Berg & Okafor,\n2001)",
            "(Office for Harbour Statistics, n.d.)",
            "(WHO, 2020)",
            "(Иванов, 2019)",
        ),
        *(
            "(R Core Team, 2018)",
            "(Marsh & others, 2017)",
            "(Marsh 12)",
            "(Marsh and Okafor 12-14)",
            "(Marsh)",
            "(p. 12)",
            "(ibid.)",
            "(2019, 12)",
            "（王明，2019）",
        ),
        *("[1]", "[2, 5-7]", "[3, p. 12]", "[Mar19]", "[^4]", "(12)", "(https://example.org/mud)"),
    ],
)
def test_a_citation_is_found(citation):
    text = f"{OWN} The mud is deep {citation}. {OWN}{LIST}"
    assert [text[start:end] for start, end, _ in citations(text, reference_list(text))] == [citation]


@pytest.mark.parametrize(
    "aside",
    [
        *(
            "(Figure 3)",
            "(see Table 2)",
            "(March 2019)",
            "(in 1968)",
            "(1914-1918)",
            "(1968)",
            "(about 800 tonnes)",
        ),
        *(
            "(Canada)",
            "[sic]",
            "[0, 1]",
            "x[2 * n]",
            "by 3.5 or 4.2 m²",
            "(1) here and (2) there",
            "in 1931.",
            "(n = 12)",
        ),
    ],
)
def test_other_brackets_and_numbers_cite_nothing(aside):
    text = f"{OWN} The mud is deep {aside} and cold.{LIST}"
    assert citations(text, reference_list(text)) == []


@pytest.mark.parametrize("width", [50, 1000])
@pytest.mark.parametrize(
    ("form", "cited"),
    [
        ("As Marsh (2019, p. 12) writes, “{}.”", True),
        ("Marsh et al. (2019) were blunt. “{}.”", True),
        ("One study [4] explains why:\n\n“{}.”\n\n", True),
        ("“{}” (Marsh, 2019).", True),
        ("“{}.” (Marsh 12)", True),
        ("“{},” as one engineer put it [4].", True),
        ("“{}. (p. 12)”", True),
        ("“{}.”¹", True),
        ("“{}.”12", True),
        ("“{}.”", False),
        ("Marsh is blunt: “{}.”", False),
        ("The tide is strong (Okafor, 1998). “{}.”", False),
        ("The tide is strong.[1] “{}.”", False),
        ("“{}.” The tide is strong (Okafor, 1998).", False),
        ("“It is deep (Okafor, 1998). {}.”", False),
    ],
)
def test_a_quotation_is_cited_only_by_a_citation_of_its_own(form, cited, width):
    text = "\n\n".join(
        textwrap.fill(part, width) for part in f"{OWN} {form.format(TAKEN)} {OWN}".split("\n\n")
    )
    (quotation,) = quotations(text)
    assert credits(text).cites_quotation(quotation) == cited


@pytest.mark.parametrize(
    ("form", "cited"),
    [
        ("{} (Marsh, 2019).", True),
        ("{}.[3]", True),
        ("According to Marsh (2019), {}.", True),
        ("Marsh (2019) gives the reason. {}.", True),
        ("{}.", False),
        ("The tide is strong (Okafor, 1998). {}.", False),
        ("The tide is strong.[1] {}.", False),
        ("{}. The tide is strong (Okafor, 1998).", False),
        ("Okafor (1998) studied the tide.\n\n{}.", False),
    ],
)
def test_a_passage_is_cited_by_a_citation_beside_it(form, cited):
    text = f"{OWN} {form.format(TAKEN)} {OWN}"
    span = text.index(TAKEN), text.index(TAKEN) + len(TAKEN)
    assert list(credits(text).cited_parts(span)) == [span] * cited


def test_a_citation_credits_only_its_own_paragraph_of_a_passage():
    text = f"{TAKEN}.\n\n{TAKEN} (Marsh, 2019)."
    assert list(credits(text).cited_parts((0, len(text)))) == [(len(TAKEN) + 3, len(text))]


@pytest.mark.parametrize(
    ("note", "cited"),
    [
        (ENTRIES["chicago"][0], True),
        ("Marsh, Long Crossing, 12.", True),
        ("Ibid.", True),
        ("I doubt this.", False),
    ],
)
def test_a_footnote_cites_if_it_names_a_source(note, cited):
    body = f"{OWN} “{TAKEN}.” {OWN}\n\n"
    (quotation,) = quotations(body)
    notes = [(quotation[1], len(body), len(body + note))]
    assert credits(body + note, notes).cites_quotation(quotation) == cited
