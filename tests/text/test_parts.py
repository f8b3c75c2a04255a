import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retold.text.parts import MAX_QUOTED_WORDS, quotations, reference_list

SENTENCES = [
    "The ferry was the only way across the estuary until the bridge opened in 1931.",
    "However, Britain, France and Spain had all sent engineers to look at it by March, 1929.",
    "They found that the mud would not bear a pier, and so the plan was dropped (Marsh, 2001).",
    "Okafor (1998) argues that the ferrymen had known this for a century.",
    "Nobody had thought to ask them, because they were not thought to be experts.",
]
PROSE = " ".join(SENTENCES)
ENTRIES = {
    "apa": [
        "Marsh, J. K., & van der Berg, P. (2001). Why the tide is not what it was: A study of the mud in "
        "three northern estuaries. Journal of Coastal History, 4(2), 11-30. https://doi.org/10.1000/jch.4",
        "Office for Harbour Statistics. (n.d.). Crossings by year. Retrieved from https://example.org/ferries",
    ],
    "harvard": ["Okafor, N. (1998) Ferrymen and their rivers. 2nd edn. Leeds: Salt Press."] * 2,
    "mla": [
        "Marsh, Jane. “Mud and Money.” Coastal History, vol. 4, no. 2, 2001, pp. 11-30.",
        "---. The Long Crossing. Salt Press, 2004.",
    ],
    "ieee": [
        "[1] J. Marsh and N. Okafor, “Load on piers in soft ground,” in Proc. Harbour Conf., 2001, pp. 1-9.",
        "[2] The Ferry Archive, https://example.org/archive",
    ],
    "vancouver": ["1. Marsh JK, Okafor N. Silt and the lungs of ferrymen. J Coast Med. 2001;4(2):11-30."] * 2,
    "acl": [
        "Jane Marsh, Nia Okafor, and Piet Berg. 2001. Counting boats with very little data. In Proceedings "
        "of the Harbour Conference, pages 1-9, Leeds."
    ],
    "chicago": ["Jane Marsh, The Long Crossing (Leeds: Salt Press, 2004)."],
    "agps": ["Okafor, N 1998, The ferrymen of the northern rivers, Salt Press, Leeds."],
    "plain": ["Jane Marsh and Nia Okafor. A simple model of river flow with tides. In Harbours, 2019."],
    "links": ["https://example.org/wiki/Ferry", "www.example.org/bridge"],
}


def found(find, text):
    return [text[start:end] for start, end in find(text)]


@pytest.mark.parametrize(
    "quotation",
    [
        '"the mud won\'t bear it"',
        "“the mud, “our friend”, won’t bear it.”",
        "'the mud won't bear it'",
        "‘the boys’ boats won’t bear it’",
        "‘we lost the boats’",
        "«the mud»",
        "« the mud »",
        "»the mud«",
        "„the mud“",
        "‚the mud‘",
        "``the mud''",
        '"it opened in 1931"',
        '"It sank. It was 1931."',
        '"a 12" pipe won\'t do"',
        "“...the mud\nwon’t bear it”",
        "“'Mud,' he said”",
    ],
)
def test_a_quotation_is_found_with_its_marks(quotation):
    assert found(quotations, f"{PROSE} She wrote {quotation} and left. {PROSE}") == [quotation]


@pytest.mark.parametrize(
    "text",
    [
        "It's the boys' boat, and the girls' oars aren't in it.",
        "In the '90s they sang rock 'n' roll to 'em on the sailors' deck.",
        'A 12" pipe met a 3" one, 5\' 10" above the deck.',
        'She wrote "the mud. Then they laid a 12" pipe.',
        "She wrote “the mud.\n\nThen they left.\n\nIt was over.”",
    ],
)
def test_other_marks_quote_nothing(text):
    assert quotations(f"{PROSE} {text} {PROSE}") == []


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize("marks", ['""', "“”", "''"])
def test_an_unclosed_mark_swallows_nothing(marks, gap):
    quotation = f"{marks[0]}a fine boat{marks[1]}"
    text = f"{PROSE} She wrote {marks[0]}the mud. {PROSE}{gap}It was {quotation}. {PROSE * 3}"
    assert found(quotations, text) == [quotation]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("again", ["", "“"])
def test_a_quotation_runs_over_paragraphs(again, newline):
    quotation = f"“The mud is deep.\n\n{again}It is cold.\n\n{again}We left.”".replace("\n", newline)
    assert found(quotations, f"{PROSE}{newline * 2}{quotation} (Marsh 3){newline * 2}{PROSE}") == [quotation]


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’", "«»", "„“"])
@pytest.mark.parametrize("pieces", [[PROSE], [PROSE] * 3, SENTENCES, PROSE.split()])
@pytest.mark.parametrize("gap", [" ", "\n\n", " (Marsh, 2001, p. 3) "])
def test_wrapping_an_essay_hides_nothing(marks, pieces, gap):
    text = "My essay\n\n" + gap.join(marks[0] + piece + marks[1] for piece in pieces)
    assert quotations(text) == []


def test_a_long_run_is_no_quotation_even_in_a_long_text():
    for count, expected in (MAX_QUOTED_WORDS // 3, MAX_QUOTED_WORDS // 3), (MAX_QUOTED_WORDS // 3 + 1, 0):
        assert len(quotations(f"{PROSE} " * 9 + "“Mud is deep.” " * count)) == expected


def test_references_do_not_dilute_the_quoted_share():
    assert quotations(f"“{PROSE}”\n\nReferences\n\n" + "\n".join(ENTRIES["mla"] * 20)) == []


@pytest.mark.parametrize("style", ENTRIES)
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize("width", [45, 70, 1000])
@pytest.mark.parametrize("after", ["", PROSE, "Appendix A\nMarsh, J. (2001). Interview. Leeds."])
def test_a_reference_list_is_found_to_its_end(style, gap, width, after):
    def filled(text):
        return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)

    listing = gap.join(["References", *map(filled, ENTRIES[style])])
    ending = after if "\n" in after else filled(after)
    assert found(reference_list, gap.join([PROSE, listing, ending])) == [listing]


@pytest.mark.parametrize(
    "heading", ["WORKS CITED", "7. Bibliography", "## References:", "Literaturverzeichnis"]
)
def test_headings_and_subheadings(heading):
    listing = "\n".join([heading, "Books", *ENTRIES["harvard"], "Web sites", *ENTRIES["links"]])
    assert found(reference_list, f"{PROSE}\n{listing}\n") == [listing]


@pytest.mark.parametrize(
    "below",
    [
        PROSE,
        textwrap.fill(PROSE, 60),
        "\n".join(SENTENCES),
        "\n".join(SENTENCES).upper(),
        "\n".join(SENTENCES).title(),
        "\n".join(f"[{number}] {sentence}" for number, sentence in enumerate(SENTENCES)),
        "\n".join(f"Marsh, J. (2001). {sentence}" for sentence in SENTENCES),
        "\n".join(f"{sentence} https://example.org/a" for sentence in SENTENCES),
        f"Marsh, J. (2001). {PROSE}",
    ],
)
def test_a_heading_above_prose_hides_nothing(below):
    assert reference_list(f"References\n\n{below}") == []


def test_prose_between_entries_is_not_in_the_list():
    entry = ENTRIES["harvard"][0]
    text = "\n\n".join(["References", entry, SENTENCES[0], entry])
    assert found(reference_list, text) == [f"References\n\n{entry}", entry]


def test_entries_need_a_heading_on_its_own_line():
    assert reference_list("See the references\n" + "\n".join(ENTRIES["apa"])) == []


PIECES = [*"\"'“”‘’«»„ .\n", "\n\n", "mud", " a b c d e ", "\nReferences\n", *ENTRIES["mla"]]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_spans_are_ordered_and_apart(text):
    for find in quotations, reference_list:
        edges = [0, *(edge for span in find(text) for edge in span), len(text)]
        assert edges == sorted(edges)
