from retold.text.spans import covered_length, merge_spans
from retold.text.tokens import BRACKET, COLON, COMMA, DASH, QUOTE, STOP, token_table


def test_each_gap_has_the_marks_in_it():
    table = token_table('"Well, no" (a:b) then—Go。')
    assert table.gap_marks().tolist() == [QUOTE, COMMA, QUOTE | BRACKET, COLON, BRACKET, DASH, STOP]
    assert "".join(map(chr, table.initials)) == "WnabtG"
    assert table.endings(8)[[2, 5]].tolist() == [ord("a") << 8 | ord("a"), ord("g") << 8 | ord("o")]


def test_a_text_without_words_has_one_gap():
    assert [token_table(text).gap_marks().tolist() for text in ("", "?,")] == [[0], [STOP | COMMA]]


def test_spans_are_joined_where_they_overlap_and_not_where_they_touch():
    spans = [(8, 9), (0, 5), (1, 2), (4, 8)]
    assert (merge_spans(spans), covered_length(spans)) == ([(0, 8), (8, 9)], 9)
