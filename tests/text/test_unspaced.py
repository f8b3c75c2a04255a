import textwrap

import pytest

from retold.text.words import words

SENTENCES = {
    "zh": "河口的渡船每天清晨出发，把村民和他们的货物运到对岸的集市，直到大桥建成才停止运行。",
    "ja": "河口のフェリーは毎朝早く出発し、橋が完成するまで村人と荷物を対岸の市場へ運んでいました。",
    "th": "เรือข้ามฟากออกจากปากแม่น้ำทุกเช้าเพื่อพาชาวบ้านและสินค้าไปยังตลาดฝั่งตรงข้ามจนกระทั่งสะพานสร้างเสร็จ",
}
ENGLISH = (
    "The ferry left the estuary each morning to take villagers and their goods to the market on the far bank, "
    "until the bridge was built."
)


def units(text):
    found = words(text)
    return [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)]


@pytest.mark.parametrize("language", SENTENCES)
def test_a_sentence_has_about_as_many_units_as_its_translation_has_words(language):
    assert 0.6 < len(words(SENTENCES[language])) / len(words(ENGLISH)) < 1.4
    assert "".join(units(SENTENCES[language])) == SENTENCES[language].translate(
        dict.fromkeys(map(ord, "，、。"))
    )


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("wrap", ["\n", "\r\n", " \n"])
def test_units_do_not_depend_on_line_ends_or_on_where_the_text_starts(language, wrap):
    text = SENTENCES[language]
    whole = words(text).hashes.tolist()
    assert words(wrap.join(textwrap.wrap(text, 7))).hashes.tolist() == whole
    for start in range(1, 9):
        rest = words(text[start:]).hashes.tolist()[1:]
        assert rest == whole[-len(rest) :]


def test_a_chinese_character_is_as_long_as_a_short_word():
    assert words("河, of 河").lengths.tolist() == [3, 2, 3]
    assert words("a river").lengths.tolist() == [1, 5]


def test_other_scripts_and_paragraphs_are_kept_apart():
    assert units("在2019年Python写 나룻배가") == ["在", "2019", "年", "Python", "写", "나룻배가"]
    assert words("河café河").hashes[1] == words("café").hashes[0]
    assert units("フェリー\n\nフェリー") == 2 * units("フェリー")
