"""The report in a real browser: the overview, decisions, filters, and one author's evidence."""

# ruff: noqa: F811
import json
import random
import re
from dataclasses import replace
from datetime import date

import pytest
from batch_support import findings_of, library_findings, made, shared
from page_support import (  # noqa: F401
    PHONE,
    browser,
    course_findings,
    dismiss,
    fits,
    press,
    saved,
    sharing,
    show,
    texts,
)

from retold.checking.decisions import decide, file_ids, read_decisions
from retold.checking.findings import Decision, Stretch
from retold.checking.recount import recount
from retold.outputs.terms import percent
from retold.precedence.direction import Direction


@pytest.fixture(scope="module")
def course():
    return course_findings()


def shares(page):
    names = [each.split()[0] for each in texts(page, ".documents a")]
    return dict(zip(names, texts(page, ".measure"), strict=True))


def test_the_overview_says_whom_to_look_at_and_why_and_rows_sort_and_search(show, course):
    page = show(course)
    assert texts(page, ".ranking li") == [
        "Ann Abara 75.0% Bob Brandt 50.0% Cy Çelik 25.0% group 1"
        "In the text of Ann Abara, 100 words, verbatim, match Bob Brandt (and 1 other file). "
        "The matched text is neither cited nor quoted. "
    ]
    assert list(shares(page)) == ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"]
    assert texts(page, ".documents tr:last-child td:nth-child(2)") == ["0.0%read in part"]
    assert "Page 2 is a scan" in page.inner_text(".unread")
    for _ in range(2):
        page.locator(".documents").get_by_role("button", name="Document").click()
    assert list(shares(page)) == ["Flo", "Eve", "Dee", "Cy", "Bob", "Ann"]
    page.keyboard.press("/")
    page.keyboard.type("celik")
    assert shares(page) == {"Cy": "25.0%"}
    page.reload()
    assert shares(page) == {"Cy": "25.0%"}
    page.goto(page.url + "document-6")
    assert "Page 2 is a scan" in page.inner_text(".headline .warnings")


def test_equal_shares_are_ordered_by_the_strength_of_the_evidence(show):
    files = {
        name: f"{made(name[0], 50)} {made('x', 50)}" for name in ("a.txt", "b.txt", "c.txt", "source.txt")
    }
    scores = {"a.txt": 0.6, "b.txt": 0.99, "c.txt": 0.8}
    passages = [
        shared(files, name, "source.txt", made("x", 50), score=score) for name, score in scores.items()
    ]
    page = show(findings_of(files, passages, sources=["source.txt"]))
    assert shares(page) == dict.fromkeys(scores, "50.0%")
    assert list(shares(page)) == ["b.txt", "c.txt", "a.txt"]
    assert "not compared with each other" in page.inner_text(".lead")


def test_a_group_says_where_its_text_may_come_from(show):
    v, w, x, y, z = (made(label, 50) for label in "vwxyz")
    cases = {
        "all drew on one outside text": [[v, w, x], [v, x, y], [v, y, z], [v, z, w]],
        "0.txt has nearly all the text that the others share": [[x, y, z], [x], [y], [z]],
        "one of theirs that was passed round": [[x], [x], [x]],
        "": [[w, x], [x, y], [y, z], [z]],
    }
    for sentence, held in cases.items():
        parts = {f"{number}.txt": each for number, each in enumerate(held)}
        said = "".join(show(sharing(parts, dict.fromkeys(parts, 30))).locator(".origin").all_text_contents())
        assert sentence in said and bool(said) == bool(sentence)
    chain = sharing(parts, dict.fromkeys(parts, 30))
    siblings = tuple(replace(each, direction=Direction(0.5, common_source=0.8)) for each in chain.links)
    assert "separate versions of it" in show(replace(chain, links=siblings)).inner_text(".origin")


def test_filters_hold_for_groups_counts_and_order_and_outlast_a_reload(show, course):
    page = show(course, "document-1")
    page.get_by_role("checkbox", name="Bob Brandt").click()
    page.get_by_role("link", name="Overview").click()
    for _ in range(2):
        assert list(shares(page).items())[:2] == [("Bob", "50.0%"), ("Ann", "25.0%")]
        assert texts(page, ".members a") == ["Ann Abara", "Cy Çelik"]
        page.reload()
    page.get_by_label("Passages of at least").fill("60")
    assert texts(page, ".figure")[:3] == ["6 checked", "1 with matching text", "0 groups"]
    assert page.locator(".group").count() == 0
    press(page, "Clear filters")
    assert texts(page, ".figure")[:3] == ["6 checked", "5 with matching text", "1 group"]


def test_decisions_change_both_sides_outlast_a_new_check_and_can_be_given_to_one(show, course, tmp_path):
    page = show(course, "document-1-with-2")
    dismiss(page, "Dismiss passage", "Joint work <b>allowed</b>")
    assert texts(page, ".share") == ["25.0%"]
    assert "Cy Çelik" in page.inner_text(".heads")
    page.get_by_role("link", name="Overview").click()
    dismiss(page, "Dismiss pair: Dee")
    expected = {"Ann": "25.0%", "Cy": "25.0%"} | dict.fromkeys(["Bob", "Dee", "Eve", "Flo"], "0.0%")
    page.reload()
    assert shares(page) == expected
    assert texts(page, ".remark") == ["Joint work <b>allowed</b>"]

    exported = saved(page, lambda: press(page, "Export decisions"))
    decided = decide(course, read_decisions(exported))
    assert {
        each.author.split()[0]: percent(each.reused_words, each.words) for each in decided.documents
    } == expected

    assert shares(show(replace(course, documents=course.documents[:-1])))["Bob"] == "0.0%"
    show(decided)
    press(page, "Restore Dee")
    page.get_by_role("button", name="Restore Dee").wait_for(state="detached")
    page.reload()
    assert (shares(page)["Dee"], shares(page)["Bob"]) == ("10.0%", "0.0%")

    page.locator("input[type=file]").set_input_files(exported)
    assert texts(page, "dialog h2") == ["2 decisions imported"]
    page.keyboard.press("Escape")
    assert shares(page) == expected
    (tmp_path / "bad.json").write_text(json.dumps(json.loads(exported.read_bytes()) | {"decisions": [None]}))
    page.locator("input[type=file]").set_input_files(tmp_path / "bad.json")
    assert "Decision 1 in bad.json is damaged" in page.inner_text("dialog")


def test_other_local_pages_cannot_read_the_names_and_notes(show, course, tmp_path):
    page = show(course)
    dismiss(page, "Dismiss pair: Dee", "Dee’s mother is ill")
    (tmp_path / "essay.html").write_text("<p>An essay")
    other = page.context.new_page()
    other.goto((tmp_path / "essay.html").as_uri())
    stored = other.evaluate("JSON.stringify(localStorage)")
    assert "pair" in stored and not re.search("Dee |Eze|mother", stored)
    assert texts(show(replace(course, documents=course.documents[:-1])), ".remark") == ["Dee’s mother is ill"]
    dismiss(show(library_findings(), "document-1"), "Dismiss source: best", "A check of one document")
    page.reload()
    assert texts(page, ".remark") == ["A check of one document"]


def test_a_dismissed_source_has_a_stand_in_and_a_dismissed_passage_has_none(show):
    page = show(library_findings(), "document-1")
    dismiss(page, "Dismiss source: best")
    assert texts(page, ".share") == ["40.0%"]
    press(page, "Restore")
    page.keyboard.press("n")
    dismiss(page, "Dismiss passage")
    assert texts(page, ".share") == ["0.0%"]


def with_quotations(findings):
    """The first third of every other passage is a cited quotation."""

    def marked(number, match):
        quotation = Stretch("quotation", match.start, (2 * match.start + match.end) // 3)
        return replace(match, marks=(quotation,) * (number % 2))

    def changed(document):  # with a passage to take out, so that it is counted again
        passages = [marked(*each) for each in enumerate(document.passages)]
        return replace(document, passages=(*passages, replace(passages[0], id="spare")))

    documents = tuple(map(changed, findings.documents))
    return recount(replace(findings, documents=documents), {"spare"}, lambda *_: True)


def test_the_page_and_python_agree_on_shares_pairs_and_groups_under_any_decisions(show):
    chance, pool = (
        random.Random(0),
        [made(label, size) for label, size in zip("uvwxyz", (12, 25, 39, 45, 60, 90), strict=True)],
    )
    parts = {f"{number}.txt": chance.sample(pool, 2) for number in range(7)}
    for findings in library_findings(), with_quotations(sharing(parts, dict.fromkeys(parts, 40))):
        page, ids = show(findings), file_ids(findings.documents)
        matches = [
            (each.path, match)
            for each in findings.documents
            for match in (*each.passages, *each.alternatives)
        ]
        possible = [
            Decision(kind, about)
            for path, match in matches
            for kind, about in (
                ("passage", (match.id,)),
                ("source", (ids[match.source],)),
                ("pair", (ids[path], ids[match.source])),
            )
        ]
        for _ in range(8):
            chosen = chance.sample(possible, chance.randint(1, len(possible) // 4))
            # As another window of the same report would store them.
            page.evaluate(
                """async (decisions) => {
                  const key = `retold decisions ${JSON.parse(document.getElementById("findings").textContent).id}`;
                  localStorage.setItem(key, JSON.stringify({ documents: [], seen: [], decisions }));
                  dispatchEvent(new StorageEvent("storage", { key }));
                  await new Promise((done) => document.addEventListener("review", done, { once: true }));
                  for (let more; (more = document.querySelector("button.more")); ) more.click();
                }""",
                [vars(each) | {"ids": list(each.ids)} for each in chosen],
            )
            decided = decide(findings, chosen)
            rows = page.locator(".documents tbody tr").evaluate_all(
                "rows => rows.map((row) => [0, 2].map((at) => row.cells[at].textContent))"
            )
            members = page.locator(".members").evaluate_all(
                "all => all.map((list) => [...list.querySelectorAll('a')].map((a) => a.text).sort())"
            )
            pairs = page.locator(".pairs tbody tr").evaluate_all(
                "rows => rows.map((row) => `${row.cells[0].textContent}: ${row.cells[1].textContent}`)"
            )
            assert members == list(map(list, decided.groups))
            peers = [each for each in decided.links if each.second in parts]
            assert sorted(pairs) == sorted(
                f"{' and '.join(sorted([each.first, each.second]))}: {each.words} words" for each in peers
            )
            assert dict(rows) == {
                each.path: f"{each.reused_words} of {each.words}" for each in decided.documents
            }


def test_evidence_names_and_holds_nobody_who_was_left_out(show, course):
    page = show(course, "document-1")
    dismiss(
        page,
        "Dismiss pair: Ann Abara and Cy",
        "Ann and CY ÇELIK worked as a team (see cy-work.txt); ask Dee on the eve.",
    )
    page.get_by_role("link", name="Save or print evidence").click()
    content = saved(page, lambda: press(page, "Save as a file")).read_text("utf-8")
    body = content.partition("<body>")[2]
    assert (
        "Ann and [name left out] worked as a team (see [name left out]); ask [name left out] on the eve."
        in body
    )
    assert "Bob Brandt" in body and "<h2>Key</h2>" in body and f"{date.today():%B %Y}" in body
    assert not re.search(r"(?i)\b(Cy|Çelik|Dee|Eze|Flo)\b|\bo[b-f]\d|<script|href=", body)
    assert "<script" not in content

    page.get_by_role("checkbox", name="Bob Brandt").click()
    page.get_by_role("checkbox", name="worked as a team").click()
    body = saved(page, lambda: press(page, "Save as a file")).read_text("utf-8")
    assert not re.search("Bob|Brandt|bo-work|team", body)
    page.go_back()
    page.wait_for_selector(".plot")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    printed = page.inner_text("body")
    assert "Ann Abara" in printed and "This is a selection" in printed and not re.search("Bob|Çelik", printed)


def test_on_a_phone_by_keyboard_and_the_readers_place_is_kept(show, course):
    page = show(course)
    page.set_viewport_size(PHONE)
    page.reload()
    assert fits(page)
    page.locator(".documents a", has_text="Cy").focus()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    page.wait_for_selector(".text")
    page.keyboard.press("n")
    page.reload()
    assert page.inner_text("#pair-title").startswith("Passage 1 of 1") and fits(page)
    page.keyboard.press("d")
    page.keyboard.type("a prompt, and no copy")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    page.wait_for_selector("dialog", state="detached")
    assert texts(page, ".share") == ["0.0%"] and texts(page, ".remark") == ["a prompt, and no copy"]
    assert page.get_attribute(":focus", "aria-label").startswith("Restore")
    page.keyboard.press("Enter")
    assert texts(page, ".share") == ["25.0%"]
    page.go_back()
    assert texts(page, ".documents a:focus") == ["Cy Çelik"]
    assert page.evaluate("scrollY") == scrolled > 0
