"""What is a match and what is not, through `retold.check` with the shipped model."""

import codecs
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prose import prose, write

import retold
from retold.checking.sides import matched_text
from retold.text.figures import is_data

CASES = Path(__file__).parents[1] / "cases"
HEAT = (CASES / "own-words-between" / "source.txt").read_text("utf-8")
SENTENCE = "Street trees give both shade and moisture, yet they take twenty years to mature."
SHORT = "Rain runs straight into the drains instead of soaking into the soil."
LIBRARY = f"{prose(2)} {SENTENCE} {prose(3)} {SHORT} {prose(4)}"


def case(name):
    folder = CASES / name
    return retold.check(list(folder.glob("doc*")), sources=list(folder.glob("source*")) or None)


@pytest.fixture
def check(tmp_path):
    def check(text, min_words=8, **sources):
        folder = write(tmp_path / "sources", **sources or {"book": LIBRARY})
        return retold.check(
            write(tmp_path / "essays", essay=text), sources=folder, min_words=min_words
        ).documents[0]

    return check


def matched(document):
    return [matched_text(document.text, each) for each in document.passages]


@pytest.mark.parametrize("name", ["same-topic", "number-tables", "axis-ticks", "cover-sheet"])
def test_honest_writers_share_nothing(name):
    findings = case(name)
    assert {each.reused_share for each in findings.documents} == {0} and findings.links == ()


def test_own_words_between_two_copies_do_not_count():
    assert case("own-words-between").documents[0].reused_share == pytest.approx(0.8, abs=0.01)


def test_a_mosaic_of_sentences_is_found_whole():
    assert case("mosaic").documents[0].reused_share == 1


def test_every_repeat_of_a_passage_is_found():
    assert len(case("repeated-passage").documents[0].passages) == 16


@pytest.mark.parametrize(
    "sentence",
    [
        SHORT,
        SENTENCE,
        "Water runs straight into the drains instead of soaking into the ground.",
        "Street trees offer both shade and moisture, yet they take thirty years to mature.",
    ],
)
def test_one_sentence_is_found_whole_also_with_two_words_changed(check, sentence):
    assert matched(check(f"{prose(0)} {sentence} {prose(1)}")) == [sentence]


def test_a_sentence_is_found_among_many_duplicates_of_its_source(check):
    sources = {f"copy{number}": f"{HEAT} {SENTENCE}" for number in range(70)}
    assert matched(check(f"{prose(0)} {SENTENCE} {prose(1)}", **sources)) == [SENTENCE]


def test_min_words_is_the_shortest_match(check):
    assert matched(check(f"{prose(0)} {SHORT} {prose(1)} {SENTENCE}", min_words=13)) == [SENTENCE]


def test_a_stock_phrase_is_no_match(check):
    phrase = "on the other hand it is important to note that"
    text, source = f"{prose(0)} But {phrase} bees sleep.", f"{prose(7)} Still, {phrase} prices rose."
    assert check(text, book=source).passages == ()


@pytest.mark.parametrize("size", [3, 20])
def test_a_copied_third_does_not_swell_in_another_language(check, size):
    """A cipher has no word that the model knows, and cutting it up makes words as short as Vietnamese has."""

    def foreign(text):
        tokens = codecs.encode(text, "rot13").split()
        return " ".join(word[start : start + size] for word in tokens for start in range(0, len(word), size))

    taken = foreign(prose(5, 150))
    document = check(
        f"{foreign(prose(0, 150))} {taken} {foreign(prose(1, 150))}", book=foreign(prose(5, 600))
    )
    assert matched(document) == [taken]


def table(seed):
    rng = random.Random(seed)
    return "\n".join("\t".join(f"{rng.uniform(0, 99):.1f}" for _ in range(5)) for _ in range(6))


def test_a_copied_table_is_reuse_and_another_is_not(check):
    source = f"{prose(7)}\n{table(1)}\n"
    assert check(f"{prose(0)}\n{table(1)}\n", book=source).reused_words == 60
    assert check(f"{prose(0)}\n{table(2)}\n", book=source).passages == ()


def test_a_well_known_formula_is_not_reuse(check):
    formula = "x = (-b + √(b^2 - 4 a c)) / (2 a), a x^2 + b x + c = 0, f(x) = a_0 + a_1 x + a_2 x^2"
    assert check(f"{prose(0)} {formula}", book=f"{prose(7)} {formula}").passages == ()


@given(
    st.lists(st.tuples(st.integers(0, 2000), st.integers(1, 50), st.integers(8, 60)), min_size=1, max_size=3)
)
def test_the_ticks_of_axes_are_not_data(axes):
    ticks = [f"{(first + step * tick) / 10:g}" for first, step, count in axes for tick in range(count)]
    assert not is_data(" ".join(ticks), 1)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 380), st.integers(1, 90), st.booleans()), max_size=8))
def test_passages_stay_inside_both_texts_and_apart(tmp_path_factory, cuts):
    taken, own = prose(5).split(), prose(0).split()
    text = " ".join(
        " ".join((taken if copied else own)[start : start + size]) for start, size, copied in cuts
    )
    folder = write(tmp_path_factory.mktemp("texts"), essay=f"Go {text}", book=prose(5))
    (document,) = retold.check(folder / "essay.txt", sources=folder / "book.txt").documents
    reached = 0
    for each in document.passages:
        assert reached <= each.start < each.end <= len(document.text)
        assert each.source_text and each.source_text == prose(5)[each.source_start : each.source_end]
        reached = each.end
    assert document.reused_words >= 0.9 * sum(
        min(size, len(taken) - start) for start, size, copied in cuts if copied and size >= 30 and start < 300
    )


def test_a_document_gets_the_same_passages_alone_and_in_a_batch(tmp_path):
    def reworded(text):
        return " ".join("indeed" if place % 4 == 3 else word for place, word in enumerate(text.split()))

    sources = write(tmp_path / "sources", **{str(n): prose(n) for n in range(10, 14)})
    texts = {str(n): f"{prose(n + 20, 100)} {reworded(prose(n, 30 * (n - 8)))}" for n in range(10, 14)}
    essays = write(tmp_path / "essays", **texts)
    together = retold.check(essays, sources=sources).documents
    assert all(each.passages and each.passages[0].wording == "heavy" for each in together)
    for each in together:
        (alone,) = retold.check(each.path, sources=sources).documents
        assert alone.passages == each.passages


def test_a_template_that_many_sources_have_does_not_bring_in_the_own_words_between_its_parts(tmp_path):
    parts = [prose(70, 40, skip=200 + 100 * part) for part in range(5)]

    def filled(number):
        return " ".join(f"{each} {prose(number, 30, skip=100 + 120 * n)}" for n, each in enumerate(parts))

    sources = write(tmp_path / "sources", **{str(n): filled(n) for n in range(41, 53)})
    (essay,) = retold.check(write(tmp_path / "essays", essay=filled(40)), sources=sources).documents
    assert essay.reused_words == pytest.approx(sum(len(each.split()) for each in parts), rel=0.05)
