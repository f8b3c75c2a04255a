import textwrap

import pytest
from essay_support import ENTRIES, PROSE, SENTENCES, found
from hypothesis import given
from hypothesis import strategies as st

from retold.text.quotations import MAX_QUOTED_WORDS, quotations, within_limits
from retold.text.references import reference_list


def excusable(text):
    references = reference_list(text)
    return within_limits(text, quotations(text, references), references)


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
    assert excusable(text) == []


def test_a_long_run_is_no_quotation_even_in_a_long_text():
    for count, expected in (MAX_QUOTED_WORDS // 3, MAX_QUOTED_WORDS // 3), (MAX_QUOTED_WORDS // 3 + 1, 0):
        assert len(excusable(f"{PROSE} " * 9 + "“Mud is deep.” " * count)) == expected


def test_references_do_not_dilute_the_quoted_share():
    assert excusable(f"“{PROSE}”\n\nReferences\n\n" + "\n".join(ENTRIES["mla"] * 20)) == []


@pytest.mark.parametrize("indent", ["    ", "\t"])
@pytest.mark.parametrize("width", [60, 1000])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_indented_block_is_a_quotation(indent, width, newline):
    block = textwrap.indent(textwrap.fill(" ".join(SENTENCES[:2]), width), indent).replace("\n", newline)
    assert found(quotations, (newline * 2).join([PROSE, block, PROSE])) == [block.strip()]


@pytest.mark.parametrize("width", [60, 120, 1000])
@pytest.mark.parametrize(("first", "rest"), [("    ", ""), ("    ", "    "), ("- ", "  "), ("", "    ")])
def test_other_indentation_quotes_nothing(first, rest, width):
    paragraph = textwrap.fill(PROSE, width, initial_indent=first, subsequent_indent=rest)
    assert quotations("\n\n".join(["My essay", paragraph, paragraph])) == []


PIECES = [*"\"'“”‘’«»„ .\n", "\n\n", "mud", " a b c d e ", "\nReferences\n", *ENTRIES["mla"]]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_spans_are_ordered_and_apart(text):
    for find in quotations, reference_list:
        edges = [0, *(edge for span in find(text) for edge in span), len(text)]
        assert edges == sorted(edges)
