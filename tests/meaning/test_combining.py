from retold.alignment.aligner import Passage
from retold.meaning.combining import with_paraphrase
from retold.meaning.passages import Counterparts, Paraphrase, joined
from retold.search.search import Found

SOURCE = "x" * 9000


def paraphrase(*starts, shift=1000, source=0):
    """Sentences of 99 characters, each `shift` further on in the source."""
    return Paraphrase(
        source, tuple(Counterparts(at, at + 99, at + shift, at + shift + 99) for at in starts), 0.9
    )


def by_words(start, end, source="a", shift=1000):
    return Found(source, Passage(start, end, start + shift, end + shift, 1.0), "")


def added(known, new):
    found = with_paraphrase(known, new, "a", SOURCE)
    return sorted(
        (each.source, each.passage.start, each.passage.end, len(each.sentences), each.gaps) for each in found
    )


def test_a_sentence_left_out_is_a_gap():
    assert added([], paraphrase(0, 100, 300)) == [("a", 0, 399, 3, ((199, 300),))]


def test_a_few_shared_words_become_part_of_the_paraphrase():
    assert added([by_words(120, 180)], paraphrase(0, 100, 200)) == [("a", 0, 299, 3, ())]


def test_a_copy_stays_a_copy_when_a_reworded_sentence_follows_it():
    assert added([by_words(0, 899)], paraphrase(700, 800, 900)) == [("a", 0, 999, 0, ())]


def test_text_that_another_source_has_word_for_word_is_no_paraphrase():
    assert added([by_words(0, 280, "b")], paraphrase(0, 100, 200)) == [("b", 0, 280, 0, ())]


def test_passages_from_two_places_of_one_source_do_not_overlap():
    found = added([by_words(110, 190, shift=7000)], paraphrase(0, 100, 200, 300, 400))
    assert found == [("a", 110, 190, 0, ()), ("a", 200, 499, 3, ())]


def test_parts_of_one_passage_are_joined_and_other_places_are_not():
    parts = [
        paraphrase(0, 100, 200),
        paraphrase(200, 300),
        paraphrase(400, shift=6000),
        paraphrase(0, source=1),
    ]
    assert [(each.source, each.span) for each in joined(parts)] == [
        (0, (0, 399)),
        (0, (400, 499)),
        (1, (0, 99)),
    ]
