"""Telling a handout from a ring."""

from pathlib import Path

import pytest
from prose import prose, write

import retold
from retold.search.common import find_common
from retold.text.words import words

CASES = Path(__file__).parents[1] / "cases"
DECLARATION = (CASES / "cover-sheet/docs/cod1.txt").read_text("utf-8").partition("\n")[0]
PROMPT = (
    "Some councils are replacing their lawns with wildflower meadows to save money and feed insects. "
    "Others say that parks exist for picnics and ball games, and should be mown every week. "
    "Which policy should your own town adopt, and what would you tell those who disagree?"
)
TAKEN = prose(60, 150)


def essay(number, before="", inside="", after=""):
    return f"{before} {prose(number, 100)} {inside} {prose(number, 100, skip=420)} {after}"


def holders(texts):
    return [{each.document for each in text} for text in find_common([words(text) for text in texts])]


def test_a_declaration_is_shown_once_and_counts_only_with_the_switch():
    findings = retold.check(CASES / "cover-sheet" / "docs")
    (common,) = findings.common
    assert len(common.paths) == 8 and common.text == DECLARATION.rstrip(".")
    counted = retold.check(CASES / "cover-sheet" / "docs", count_common=True)
    assert min(each.reused_share for each in counted.documents) > 0.18 and len(counted.links) == 28


@pytest.mark.parametrize(("size", "having"), [(3, 3), (8, 7), (40, 10), (40, 40)])
def test_a_prompt_that_opens_the_essays_is_common(size, having):
    assert holders([essay(n, before=PROMPT * (n < having)) for n in range(size)]) == [set(range(having))]


def test_a_prompt_that_is_quoted_piecemeal_is_common():
    tokens = PROMPT.split()
    parts = [
        " ".join(tokens[first:stop])
        for first, stop in [(0, 20), (0, 31), (8, 31), (15, 46), (10, 40), (0, 26)]
    ]
    assert holders([essay(n, before=part) for n, part in enumerate(parts + [""] * 24)]) == [set(range(6))]


def test_a_long_template_that_everyone_has_is_common():
    assert holders([essay(n, inside=prose(61, 400)) for n in range(20)]) == [set(range(20))]


@pytest.mark.parametrize(("size", "ring"), [(3, 3), (6, 6), (8, 6), (20, 12), (40, 12)])
@pytest.mark.parametrize("place", ["inside", "after"])
def test_a_ring_is_not_common(size, ring, place):
    assert holders([essay(n, **{place: TAKEN * (n < ring)}) for n in range(size)]) == []


@pytest.mark.parametrize("ring", [2, 6, 12])
def test_a_ring_in_a_class_with_a_prompt_is_exactly_its_group(tmp_path, ring):
    essays = {f"{n:02}": essay(3 * n + 1, before=PROMPT, inside=TAKEN * (n < ring)) for n in range(40)}
    findings = retold.check(write(tmp_path, **essays))
    assert [[int(Path(path).stem) for path in group] for group in findings.groups] == [list(range(ring))]


def test_common_text_that_a_source_has_is_put_down_to_it(tmp_path):
    essays = write(tmp_path / "essays", **{str(n): essay(n, before=DECLARATION) for n in range(5)})
    findings = retold.check(essays, sources=write(tmp_path / "sources", rules=DECLARATION))
    assert [[Path(each.source).stem for each in document.passages] for document in findings.documents] == [
        ["rules"]
    ] * 5


def test_a_ring_whose_passage_quotes_the_prompt_is_not_common_with_it():
    tokens = PROMPT.split()
    ring = [essay(n, before=f"{' '.join(tokens[:31])} {TAKEN}") for n in range(12)]
    others = [essay(n, before=" ".join(tokens[n % 3 * 8 :][: 11 + n % 4 * 3])) for n in range(12, 32)]
    texts = ring + others + [essay(n) for n in range(32, 40)]
    found = find_common([words(text) for text in texts])
    assert found and max(each.end - each.start for places in found for each in places) < len(PROMPT)
