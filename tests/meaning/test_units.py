import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retold.meaning.encoding.units import cut


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lane paid 3.50 for it.", "Was that a lot?", "Nobody knew."],
        ["we walk to school.", "it takes an hour"],
        ["Tide mills of the north", "The first was built in The Hague."],
        ["他来了。", "她走了！", "你去吗？"],
        ["वह आया।", "वह गई।"],
        ["هل جاء؟", "نعم جاء."],
    ],
)
def test_sentences_are_found_however_they_end(sentences):
    text = ("" if sentences[0].endswith("。") else " ").join(sentences)
    assert [text[start:end] for start, end in cut(text)[0]] == sentences


def test_thai_is_cut_at_its_spaces():
    clause = "โรงสีแห่งนี้สร้างขึ้นโดยหญิงม่ายผู้ได้รับมรดกเป็นที่ลุ่มชายทะเลซึ่งไม่มีใครต้องการเลยสักคน"
    text = " ".join([clause] * 3)
    assert [text[start:end] for start, end in cut(text)[0]] == [clause] * 3


def test_layout_makes_no_difference():
    assert cut("“Stop,” she\r\nsaid.  It\n\nstopped.")[1] == cut('"Stop," she said. It stopped.')[1]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["word", "The", "磨坊", "x" * 450, " ", "\n", ".", ", ", "。", "\u200b"]), max_size=40
    )
)
def test_every_letter_is_in_one_short_sentence(parts):
    text = "".join(parts)
    spans, sentences = cut(text)
    assert all(0 < len(each) <= 400 for each in sentences)
    assert (spans[1:, 0] >= spans[:-1, 1]).all()
    assert sum(map(str.isalpha, text)) == sum(
        each.isalpha() for start, end in spans for each in text[start:end]
    )
