"""Passages that were found by meaning, in the report."""

# ruff: noqa: F811
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from meaning_support import MILL, OWN, mill_findings
from page_support import PHONE, browser, dismiss, fits, press, saved, show, texts  # noqa: F401

from retold.checking.findings import Match, NotCompared
from retold.outputs.page.sentences import sentence_rows, shared_words

OURS, THEIRS = (" ".join(f"{side}{number}." for number in range(6)) for side in "ab")


def rows(pairs, start=0, end=None):
    """Of a passage in which sentences with these numbers are paired."""
    sentences = tuple((4 * one, 4 * one + 3, 4 * other, 4 * other + 3) for one, other in pairs)
    passage = OURS[start:end]
    match = Match(
        start, start + len(passage), "", 0, len(THEIRS), THEIRS, 6, "paraphrased", 1, sentences=sentences
    )
    return [
        tuple(span and text[slice(*span)] for text, span in zip((passage, THEIRS), row, strict=True))
        for row in sentence_rows(match, passage)
    ]


def test_split_joined_added_and_dropped_sentences_have_their_rows():
    assert rows([(0, 0), (0, 1), (1, 2), (2, 2), (4, 5), (5, 4)]) == [
        ("a0.", "b0. b1."),
        ("a1. a2.", "b2."),
        ("a3.", None),
        (None, "b3."),
        ("a4.", "b5."),
        ("a5.", "b4."),
    ]


@given(
    st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1),
    st.integers(0, 9),
    st.integers(14, 23),
)
def test_rows_hold_each_word_of_the_passage_once_and_all_of_its_source(pairs, start, end):
    ours, theirs = ("".join(filter(None, side)) for side in zip(*rows(pairs, start, end), strict=True))
    assert [*filter(str.isalnum, ours)] == [*filter(str.isalnum, OURS[start:end])]
    assert all(sentence in theirs for sentence in THEIRS.split())


def test_names_numbers_and_phrases_are_shared_but_short_words_are_not():
    one, other = (
        "In 1743 the mill at Orlebeck was one of the best.",
        "The best was one of Orlebeck's, from 1743.",
    )
    assert [one[slice(*span)] for span in shared_words(one, other)[0]] == ["1743", "Orlebeck was one of"]


def test_a_translation_is_read_sentence_by_sentence_on_a_phone_by_keyboard(show):
    page = show(mill_findings("ar"), "document-1")
    page.set_viewport_size(PHONE)
    assert "78 match by meaning alone" in texts(page, ".headline")[0]
    page.keyboard.press("n")
    assert "translated from Arabic" in texts(page, ".pair h2")[0] and fits(page)
    english, arabic = MILL["en"], MILL["ar"]
    assert texts(page, ".sentence > p") == [
        *(english[0], arabic[0], english[1], arabic[1]),
        *(OWN, "No counterpart, and not counted", "No counterpart", arabic[2]),
        *(english[3], arabic[3], english[4], arabic[4]),
    ]
    assert texts(page, ".sentence b") == ["1743", "1743"]
    assert (
        page.locator(".sentence [lang=ar]").first.evaluate("(cell) => getComputedStyle(cell).direction")
        == "rtl"
    )
    assert "Undecided: the texts are in different languages" in texts(page, ".pair .direction")[0]
    dismiss(page, "Dismiss passage")
    assert texts(page, ".share") == ["0.0%"]


def test_evidence_explains_a_match_by_meaning_and_filters_hide_it(show):
    uncompared = NotCompared("en", ("essay.txt", "someone else.txt"), {"zu": 2}, {})
    page = show(replace(mill_findings("zh", as_class=True), not_compared=(uncompared,)))
    assert "2 documents in English could not be compared with 2 sources in Zulu" in texts(page, ".lead")[0]
    assert "translated to or from Chinese, match mill.txt" in texts(page, ".documents")[0]
    assert len(texts(page, ".members a")) == 2
    page.goto(f"{page.url}evidence-1")
    content = saved(page, lambda: press(page, "Save as a file")).read_text("utf-8")
    assert all(each in content for each in (MILL["zh"][1], "Two honest writers", "2 sources in Zulu"))
    assert "someone else" not in content
    page.get_by_role("link", name="Overview").click()
    page.get_by_label("Translated", exact=True).uncheck()
    assert texts(page, ".measure") == ["0.0%", "0.0%"] and not page.locator(".members").count()


def test_a_filter_set_in_a_check_by_words_does_not_hide_passages_by_meaning(show):
    findings = mill_findings("reworded")
    page = show(replace(findings, by_meaning=False))
    assert not page.get_by_label("Paraphrased").count()
    page.get_by_label("Verbatim").uncheck()
    page = show(findings)
    assert texts(page, ".measure") == ["18.1%"] and not page.get_by_label("Verbatim").is_checked()
