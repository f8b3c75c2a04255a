"""What a share, a pair and a group mean, given the passages that a search found."""

from itertools import combinations, permutations

import pytest
from batch_support import class_findings, findings_of, library_findings, made, shared

from retold.checking import links
from retold.checking.ignoring import IgnoredText
from retold.precedence.direction import Direction
from retold.text.words import words

X, Y, OWN, PROMPT = made("x", 30), made("y", 30), made("o", 20), made("p", 30)


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The texts and the model of each call to direction, which always favours the first."""
    calls = []

    def direction(first, second, model):
        calls.append((first, second, model))
        return Direction(0.99)

    monkeypatch.setattr(links, "direction", direction)
    return calls


def shares(findings):
    return [(each.reused_words, each.words) for each in findings.documents]


def marks(document):
    return [
        (mark.kind, document.text[mark.start : mark.end]) for each in document.passages for mark in each.marks
    ]


def test_own_words_in_a_passage_are_not_counted_and_left_out_text_is_on_neither_side(asked):
    findings = class_findings()
    ann, _, honest, blank = findings.documents
    assert shares(findings) == [(60, 100), (60, 120), (0, 50), (0, 0)]
    assert (ann.passages[0].words, ann.passages[0].wording, marks(ann)) == (
        60,
        "verbatim",
        [("unmatched", OWN[:-1])],
    )
    assert (honest.all_words, [each.kind for each in honest.left_out]) == (90, ["ignored", "common"])
    assert blank.reused_share == 0
    assert [(each.text, len(each.paths)) for each in findings.common] == [(made("d", 25), 4)]
    assert [call[:2] for call in asked] == [(f"{X} {Y}", f"{X} {Y}")]


def test_words_in_one_passages_gap_count_if_another_source_has_them():
    texts = {"essay": f"{X} {OWN} {Y}", "one": f"{X} {Y}", "two": OWN}
    passages = [
        shared(texts, "essay", "one", texts["essay"], texts["one"], [OWN]),
        shared(texts, "essay", "two", OWN),
    ]
    findings = findings_of(texts, passages, sources=["one", "two"])
    assert shares(findings) == [(80, 80)]
    assert [(link.second, link.words) for link in findings.links] == [("one", 60), ("two", 20)]


def test_a_pair_found_from_one_side_is_on_both_without_the_others_own_words(asked):
    texts = {"a": f"{X} {Y}", "b": f"{made('b', 20)} {X} {OWN} {Y}"}
    findings = findings_of(texts, [shared(texts, "a", "b", texts["a"], f"{X} {OWN} {Y}")], model="mine")
    assert shares(findings) == [(60, 60), (60, 100)]
    assert marks(findings.documents[1]) == [("unmatched", OWN[:-1])]
    assert findings.groups == (("a", "b"),)
    assert asked == [(f"{X} {Y}", f"{X} {Y}", "mine")]


def test_a_pair_found_from_both_sides_is_listed_once_on_each():
    texts = {"a": f"{X} {made('a', 9)}", "b": f"{made('b', 9)} {X}"}
    findings = findings_of(texts, [shared(texts, *pair, X) for pair in permutations(texts)])
    assert [len(each.passages) for each in findings.documents] == [1, 1] and len(findings.links) == 1


@pytest.mark.parametrize("sources", [[], ["b"]])
def test_a_pair_has_no_more_words_than_its_shorter_side(sources):
    texts = {"a": f"{X} {X} {X}", "b": X}
    path, one = shared(texts, "a", "b", X)
    starts = [turn * (len(X) + 1) for turn in range(3)]
    repeats = [one._replace(passage=type(one.passage)(at, at + len(X), 0, len(X), 1.0)) for at in starts]
    findings = findings_of(texts, [(path, each) for each in repeats], sources=sources)
    assert (findings.documents[0].reused_words, findings.links[0].words) == (90, 30)


@pytest.mark.parametrize("kind", ["ignore", "common"])
def test_left_out_text_makes_no_passage_and_no_pair(kind):
    # The search ran three words past the prompt, and took c's rewording of it for a copy of a's.
    texts = {
        "a": f"{PROMPT} I think that {X}",
        "b": f"{PROMPT} I think that {Y}",
        "c": f"{OWN} {made('c', 9)}",
    }
    passages = [shared(texts, "a", "b", f"{PROMPT} I think that"), shared(texts, "c", "a", OWN, PROMPT)]
    findings = findings_of(texts, passages, **{kind: [PROMPT]})
    assert shares(findings) == [(0, 33), (0, 33), (0, 29)]
    assert not findings.links and not any(each.passages for each in findings.documents)


@pytest.mark.parametrize("sources", [[], ["b"]])
def test_direction_reads_neither_sides_ignored_text_nor_its_own_words(sources, asked):
    question = made("q", 10)
    texts = {"a": f"{X} {question} {Y} {PROMPT}", "b": f"{X} {question} {Y} {OWN} {PROMPT}"}
    findings_of(texts, [shared(texts, "a", "b", *texts.values())], sources=sources, ignore=[question])
    assert [call[:2] for call in asked] == [(f"{X} {Y} {PROMPT}",) * 2]


def test_a_shared_reference_list_makes_no_pair():
    entries = "".join(
        f"Smith, J. ({2001 + n}). Tides of the North Sea. London: Harbour Press.\n" for n in range(5)
    )
    texts = {name: f"{made(name, 90)}\n\nReferences\n\n{entries}" for name in "ab"}
    findings = findings_of(texts, [shared(texts, "a", "b", f"References\n\n{entries}".strip())])
    assert all(each.marked_words["references"] > 50 for each in findings.documents)
    assert (findings.links, findings.groups) == ((), ())


def test_what_a_source_has_is_put_down_to_it_however_common():
    texts = {name: f"{X} {made(name, 70)} {PROMPT}" for name in "abc"} | {"book": X}
    passages = [shared(texts, name, "book", X) for name in "abc"]
    findings = findings_of(texts, passages, sources=["book"], common=[X, PROMPT])
    assert shares(findings) == [(30, 100)] * 3
    assert [each.text for each in findings.common] == [PROMPT]


def test_common_text_that_is_ignored_is_not_shown_again():
    findings = findings_of(
        {name: f"{PROMPT} {made(name, 9)}" for name in "abc"}, common=[PROMPT], ignore=[PROMPT]
    )
    assert findings.common == () and findings.documents[0].marked_words["ignored"] == 30


@pytest.mark.parametrize("members", [2, 6, 12, 40])
def test_a_ring_of_any_size_keeps_its_pairs_and_its_group(members, asked):
    texts = {f"{number:02}": f"{made(f'{number}w', 200)} {X} {Y}" for number in range(members)}
    findings = findings_of(texts, [shared(texts, *pair, f"{X} {Y}") for pair in combinations(texts, 2)])
    assert findings.groups == (tuple(texts),) and len(findings.links) == members * (members - 1) // 2
    assert set(shares(findings)) == {(60, 260)} and not any(map(marks, findings.documents))
    assert {link.direction.reason for link in findings.links} == {
        "" if members == 2 else links.HELD_ELSEWHERE
    }
    assert len(asked) == (members == 2)


@pytest.mark.parametrize(("own", "groups"), [(200, 0), (25, 1)])
def test_a_sentence_makes_a_pair_but_no_group_unless_it_is_half_of_a_document(own, groups):
    texts = {"a": f"{made('a', 200)} {X}", "b": f"{made('b', own)} {X}"}
    findings = findings_of(texts, [shared(texts, "a", "b", X)])
    assert (len(findings.links), len(findings.groups)) == (1, groups)


def test_a_third_document_with_other_text_leaves_a_verdict():
    texts = {"a": f"{X} {OWN} {Y}", "b": X, "c": Y}
    findings = findings_of(texts, [shared(texts, "a", "b", X), shared(texts, "a", "c", Y)])
    assert [link.direction.verdict for link in findings.links] == ["first", "first"]


def test_covered_passages_are_kept_as_alternatives_with_their_own_offsets():
    (essay,) = library_findings().documents
    assert [(each.source, each.also_in) for each in essay.passages] == [
        ("best.txt", ("last.txt", "next.txt"))
    ]
    assert [(each.source, each.words, each.source_start) for each in essay.alternatives] == [
        ("next.txt", 40, len(made("n", 10)) + 1),
        ("last.txt", 32, len(made("l", 15)) + 1),
    ]
    assert essay.reused_words == 50


def test_min_words_is_about_matched_words():
    texts = {"essay": f"{X} {OWN} {Y}", "book": f"{X} {Y}"}
    passages = [shared(texts, "essay", "book", texts["essay"], texts["book"], [OWN])]
    found = [findings_of(texts, passages, sources=["book"], min_words=least) for least in (60, 61)]
    assert [shares(each) for each in found] == [[(60, 80)], [(0, 80)]]


@pytest.mark.parametrize(
    "slips",
    [
        {},
        {"p15 ": "oops "},
        {"p15 p16 ": ""},
        {"p15 ": "p15 very much "},
        {"p2 ": "oops "},
        {"p27 ": "oops "},
        {"p10 ": "oops ", "p13 ": "oops ", "p16 ": ""},
    ],
)
def test_a_prompt_copied_with_slips_is_ignored_whole_and_nothing_beside_it(slips):
    copy = PROMPT
    for old, new in slips.items():
        copy = copy.replace(old, new)
    flags = IgnoredText([Y, PROMPT, X]).flags(words(f"{OWN} {copy} so p3 p4 x0 x1 {OWN}"))
    assert flags.tolist() == [False] * 20 + [True] * len(copy.split()) + [False] * 25


def test_an_answer_between_two_ignored_questions_is_not_ignored():
    flags = IgnoredText([f"{X} {Y}"]).flags(words(f"{X} my short answer {Y}"))
    assert flags.tolist() == [True] * 30 + [False] * 3 + [True] * 30
