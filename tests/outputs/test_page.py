"""The report in a real browser: reading a document beside its sources."""

# ruff: noqa: F811
import re
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from batch_support import class_findings, findings_of, library_findings, made, shared
from hypothesis import given
from hypothesis import strategies as st
from page_support import browser, show, texts  # noqa: F401

from retold.checking.check import check
from retold.checking.findings import DISCOUNTED, Checked, Findings, Link, Match, NotChecked, Stretch
from retold.cli.check import EXAMPLE
from retold.outputs.page import changes as check_changes
from retold.outputs.page import plot as check_plot
from retold.outputs.page.html_file import write_html
from retold.outputs.terms import percent
from retold.precedence.direction import Direction
from retold.text.words import words

# A hundred words, in sentences of ten. The waves take two units each in JavaScript.
TEXT = " ".join(
    f"{'🌊 W' if place % 10 == 0 else 'w'}{place}{'.' * (place % 10 == 9)}" for place in range(100)
)


def span(first, stop, text=TEXT):
    found = words(text)
    return int(found.starts[first]), int(found.ends[stop - 1])


def match(first, stop, source, wording, *marks, text=TEXT):
    start, end = span(first, stop, text)
    stretches = tuple(Stretch(kind, *span(*place)) for kind, *place in marks)
    return Match(start, end, source, 0, end - start, text[start:end], stop - first, wording, 0.9, stretches)


def overlapping():
    """Words 10 to 60 and 80 to 95 are in passages. Ten are quoted, five unmatched and five boilerplate."""
    reworded = match(30, 60, "b.txt", "light", ("quotation", 35, 45))
    passages = (
        match(10, 40, "a.txt", "verbatim", ("quotation", 35, 40)),
        replace(
            reworded, source_text=reworded.source_text.replace("w52 w53", "🌊 other").replace("w57", "W57")
        ),
        match(80, 95, "a.txt", "heavy", ("unmatched", 82, 87), ("boilerplate", 90, 95)),
    )
    marked = {"quotation": 10, "boilerplate": 5}
    links = (
        Link("essay.txt", "a.txt", 45, Direction(0.5, obstacle="the texts are identical")),
        Link("essay.txt", "b.txt", 30, Direction(0.04, ("the second text chooses longer words",))),
    )
    document = Checked("essay.txt", TEXT, 100, 50, marked, passages, (span(71, 72),))
    return Findings((document,), (NotChecked("scan.pdf", "scanned: it has no text"),), links, (), 2)


@pytest.fixture(scope="module")
def example():
    return check(EXAMPLE / "essays", sources=EXAMPLE / "sources")


def test_from_the_overview_to_a_document_to_side_by_side_and_back(show):
    page = show(overlapping())
    assert texts(page, ".unread td") == ["scan.pdf", "not checked", "scanned: it has no text"]
    assert texts(page, ".measure") == ["50.0%"]
    page.locator(".documents").get_by_role("link", name="essay.txt").click()
    assert texts(page, ".text") == [TEXT]
    assert texts(page, ".text [data-disguised]") == ["w71"]
    assert "".join(texts(page, ".text .quotation")) == TEXT[slice(*span(35, 45))]

    page.locator(".text .light", has_text="w55").click()
    assert texts(page, ".pair-body .changed") == ["w52 w53", "other"]
    assert "b.txt's wording looks closer to the original (about 96% likely)" in page.inner_text(".pair")
    assert texts(page, ".pair li") == ["b.txt chooses longer words"]
    page.get_by_role("button", name="Next", exact=True).click()
    assert "the passages that they share are the same word for word" in page.inner_text(".pair")
    page.go_back()
    assert texts(page, ".measure") == ["50.0%"]


def test_filters_update_the_share_and_count_overlaps_once(show):
    page = show(overlapping(), "document-1")
    shares = {
        "a.txt": 20,
        "b.txt": 35,
        "Verbatim": 30,
        "Heavily reworded": 40,
        "Cited and quoted": 60,
        "Found in many sources": 45,
        "Neither cited nor quoted": 5,
    }
    for label, share in shares.items():
        page.get_by_role("checkbox", name=label).click()
        assert texts(page, ".share") == [f"{share}.0%"], label
        assert "Without filters the share is 50.0%" in page.inner_text(".headline")
        page.get_by_role("button", name="Reset filters").click()
        assert texts(page, ".share") == ["50.0%"]
    assert "Filters are on" not in page.inner_text(".headline")

    page.get_by_label("Passages of at least").fill("16")
    assert texts(page, ".share") == ["40.0%"]
    assert page.locator(".text .heavy, .text button:visible").count() == 2
    page.get_by_role("link", name="Overview").click()
    assert texts(page, ".measure") == ["40.0%"]


def test_the_page_counts_as_the_check_does(show, example):
    page = show(example)
    ranked = sorted(example.documents, key=lambda each: -each.reused_share)
    assert texts(page, ".measure") == [percent(each.reused_words, each.words) for each in ranked]
    for label in "Cited and quoted", "Reference list":
        page.get_by_role("checkbox", name=label).click()
    apart = [sum(each.marked_words[kind] for kind in DISCOUNTED) for each in ranked]
    whole = [f"{each.reused_words + more} of {each.words}" for each, more in zip(ranked, apart, strict=True)]
    assert sorted(texts(page, ".documents td:nth-child(3)")) == sorted(whole)


def test_everything_works_by_keyboard(show):
    page = show(overlapping())

    def tab_to(selector):
        for _ in range(45):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to(".documents a")
    page.keyboard.press("Enter")
    page.wait_for_selector(".text")
    tab_to(".sources input")
    page.keyboard.press("Space")
    assert texts(page, ".share") == ["20.0%"]
    page.keyboard.press("Space")
    tab_to("[role=slider]")
    for key in "End", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    assert "".join(texts(page, "[data-pointed]")).startswith("🌊 W80 w81")
    tab_to(".text button")
    for key, number in ("Enter", 1), ("n", 2), ("ArrowRight", 3), ("n", 1), ("p", 3):
        page.keyboard.press(key)
        assert page.inner_text("#pair-title").startswith(f"Passage {number} of 3")
    page.keyboard.press("Escape")
    assert not page.is_visible(".pair")
    assert "heavily reworded" in page.get_attribute(":focus", "aria-label")


def test_the_plot_and_the_text_lead_to_each_other(show):
    page = show(overlapping(), "document-1")
    page.locator(".chart svg").click(position={"x": 3, "y": 10})
    assert "".join(texts(page, "[data-pointed]")) == TEXT[: TEXT.index(".") + 1]
    page.locator(".text span", has_text="w25").click()
    assert page.get_attribute("[role=slider]", "aria-valuenow") == "3"
    assert "Nearly the same words (nearest: a.txt): 🌊 W20" in page.inner_text(".readout")
    assert texts(page, ".bands span") == list(check_plot.BANDS)
    page.get_by_role("checkbox", name="a.txt").click()
    assert "Little in common (nearest: b.txt): 🌊 W20" in page.inner_text(".readout")


def test_colour_is_not_the_only_sign(show):
    page = show(overlapping(), "document-1")

    def style(selector, name, part=None):
        script = "(node, [name, part]) => getComputedStyle(node, part)[name]"
        return page.locator(f".text {selector}").first.evaluate(script, [name, part])

    lines = [
        style(f".{wording}.unmarked", "textDecorationStyle") for wording in ("verbatim", "light", "heavy")
    ]
    assert lines == ["solid", "dashed", "dotted"]
    assert style(".quotation", "content", "::before") == '"cited and quoted"'
    assert style("button", "content", "::before") == '"1"'


def test_on_paper_every_passage_stands_beside_its_source(show):
    page = show(overlapping(), "document-1")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("#paper .row:visible").count() == 3
    assert "chooses longer words" in page.inner_text("#paper")
    assert page.locator("nav:visible, .filters:visible").count() == 0


def test_hostile_text_and_names_stay_text(show):
    attack = (
        "</script><!--<script>document.title='x'</script><img src=x onerror=alert(1)> $data & </noscript><b>"
    )
    text, name = f"{attack} {attack} \ud800", f"<img src=y>{attack.replace('/', '')}\u202e\udcff"
    passage = replace(match(0, 12, f"{name}2", "light", text=text), source_text=f"<i>{attack}")
    document = Checked(name, text, len(words(text)), 12, {}, (passage,))
    link = Link(name, f"{name}2", 12, Direction(0.99, (attack,)))
    page = show(Findings((document,), (NotChecked(name, attack),), (link,), (), 1))
    assert texts(page, ".unread td")[2] == attack
    page.locator(".documents a").click()
    page.locator(".text button").click()
    assert texts(page, ".text") == [text.replace("\ud800", "\ufffd")]
    assert texts(page, ".row p")[1] == f"<i>{attack}"
    assert texts(page, "h1")[0].endswith(r"<b>\u202e\xff")
    assert page.locator("img, b, i").count() == 0
    assert page.locator("script").count() == 3
    policy = page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


def test_documents_compared_with_each_other_are_shown_in_groups(show):
    page = show(check([EXAMPLE / "essays", EXAMPLE / "sources" / "tide-mills.html"]))
    assert texts(page, ".group h3") == ["Group 1: 2 documents"]
    assert sorted(texts(page, ".members a")) == ["harbour.txt", "tide-mills.html"]
    page.locator(".pairs a").click()
    assert "Its drawback" in texts(page, ".row p:last-child .changed")


def test_a_long_passage_is_in_level_rows_and_opens_where_it_was_clicked(show):
    text = " ".join(f"W{place}{'.' * (place % 10 == 9)}" for place in range(3000))
    passage = match(0, 3000, "a.txt", "light", text=text)
    source = re.sub(r"W\d*5\b", "quite another word", passage.source_text)
    document = Checked("essay.txt", text, 3000, 3000, {}, (replace(passage, source_text=source),))
    page = show(Findings((document,), (), (), (), 1), "document-1")
    page.locator(".text span", has_text="W2501 ").click()
    ours, theirs = texts(page, ".row p:first-child"), texts(page, ".row p:last-child")
    assert ("".join(ours), "".join(theirs)) == (passage.source_text, source)
    assert len(ours) > 20
    assert [each.split()[0] for each in ours] == [each.split()[0] for each in theirs]
    assert len(texts(page, ".row .changed")) == 600
    row, panel = (page.locator(each, has_text="W2501 ").bounding_box() for each in (".row", ".pair-body"))
    assert panel["y"] <= row["y"] < panel["y"] + panel["height"] / 2


def test_a_report_with_nothing_checked_says_so(show):
    page = show(Findings((), (NotChecked("a.pdf", "encrypted"),), (), (), 3), "document-1")
    assert "not checked" in page.inner_text(".unread")
    assert "%" not in page.inner_text("main")


def test_matched_sentences_score_higher_in_the_plot(example):
    document = example.documents[0]
    plot = check_plot.plots(example)[document.path]
    middles, scores = plot.spans.mean(axis=1), plot.scores[:, 0]
    inside = np.any([(each.start < middles) & (middles < each.end) for each in document.passages], axis=0)
    assert scores[inside].mean() > scores[~inside].mean() + 0.25


def test_the_plot_compares_with_whole_sources_and_not_only_their_passages():
    copied, missed, own, prompt = (made(label, 12).capitalize() for label in "xyzp")
    files = {"essay.txt": f"{prompt} {copied} {own} {missed}", "book.txt": f"{missed} {prompt} {copied}"}
    passage = shared(files, "essay.txt", "book.txt", copied)
    findings = findings_of(files, [passage], sources=["book.txt"], ignore=[prompt])
    plot = check_plot.plots(replace(findings, source_texts={"book.txt": files["book.txt"]}))["essay.txt"]
    assert [files["essay.txt"][start:end] for start, end in plot.spans] == [copied, own, missed]
    assert (plot.scores[:, 0] > 0.99).tolist() == [True, False, True]


def test_a_report_is_the_same_whatever_is_installed(tmp_path, monkeypatch):
    write_html(overlapping(), tmp_path / "with.html", stylometric=True)
    for package in "spacy", "pandas":
        monkeypatch.setitem(sys.modules, package, None)
    write_html(overlapping(), tmp_path / "without.html")
    assert (tmp_path / "with.html").read_bytes() == (tmp_path / "without.html").read_bytes()


def test_the_four_groups_the_pages_and_the_lean_of_weak_signs_are_shown(show):
    marks = ("cited", 20, 30), ("quoted", 30, 35), ("quotation", 35, 50)
    passage = replace(match(0, 50, "a.txt", "verbatim", *marks), page=3, source_page=12)
    link = Link("essay.txt", "a.txt", 50, Direction(0.4, ("the second text chooses longer words",)))
    page = show(
        Findings((Checked("essay.txt", TEXT, 100, 35, {}, (passage,)),), (), (link,), (), 1), "document-1"
    )
    assert texts(page, ".share") + texts(page, ".credits li") == [
        "35.0%",
        "20.0% neither cited nor quoted",
        "10.0% cited but not quoted",
        "5.0% quoted but not cited",
        "15.0% cited and quoted (not counted)",
    ]
    page.keyboard.press("n")
    assert texts(page, ".heads h3") == ["essay.txt page 3", "1a.txt page 12"]
    assert "These signs suggest that a.txt is the closer" in page.text_content(".pair")


@given(*[st.lists(st.integers(0, 4), max_size=40)] * 2)
def test_partners_are_equal_words_in_order_however_a_passage_is_halved(one, other):
    one, other = np.array(one, np.uint64), np.array(other, np.uint64)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(check_changes, "_MOST_CELLS", 16)
        paired = check_changes.partners(one, other)
    assert (one[paired[:, 0]] == other[paired[:, 1]]).all()
    assert (np.diff(paired, axis=0) > 0).all()


def test_moved_words_are_not_changed_ones():
    one, other = words("a b c d e f g h i x").hashes, words("f g h i a b c d e").hashes
    ours, theirs = check_changes.changed(one, other, check_changes.partners(one, other))
    assert (np.flatnonzero(ours).tolist(), theirs.any()) == ([9], False)


def test_own_words_and_left_out_text_are_neither_highlighted_nor_counted(show):
    findings = class_findings()
    page = show(findings)
    assert texts(page, ".measure") == [percent(each.reused_words, each.words) for each in findings.documents]
    assert texts(page, ".common-text blockquote") == [made("d", 25)]
    assert len(texts(page, ".common-text a")) == 4
    for name, share in ("ann.txt", "60.0%"), ("bob.txt", "50.0%"):
        page.locator(".documents").get_by_role("link", name=name).click()
        assert texts(page, ".share") == [share]
        assert re.findall(r"[a-z]\d+", "".join(texts(page, ".text .match"))) == re.findall(
            r"[a-z]\d+", made("x", 30) + made("y", 30)
        )
        assert "".join(texts(page, ".text .common")) == made("d", 25)[:-1]
        assert "15 words in ignored text, 25 words in common text" in page.inner_text(".headline")
        page.go_back()


def test_leaving_out_a_source_keeps_what_another_has(show):
    page = show(library_findings(), "document-1")
    assert texts(page, ".share") == ["50.0%"] and page.locator(".text button:visible").count() == 1
    for without, share, instead in ("best", "40.0%", "next.txt"), ("next", "30.0%", "last.txt"):
        page.get_by_role("checkbox", name=without).click()
        assert texts(page, ".share") == [share]
        page.locator(".text button:visible").click()
        assert instead in page.inner_text(".heads")
        page.keyboard.press("Escape")
    page.get_by_role("checkbox", name="last").click()
    assert texts(page, ".share") == ["0.0%"]


def test_a_large_group_shows_its_members_and_folds_its_pairs(show):
    essays = {f"{number}.txt": made("x", 50) for number in range(10)}
    page = show(
        findings_of(essays, [shared(essays, *pair, made("x", 50)) for pair in combinations(essays, 2)])
    )
    assert (len(texts(page, ".members a")), len(texts(page, ".group tbody tr"))) == (10, 3)
    assert page.locator(".who circle").count() == 10 and page.locator(".who line").count() == 45
    page.get_by_role("button", name="Show all 45 pairs").click()
    assert len(texts(page, ".group tbody tr")) == 45
