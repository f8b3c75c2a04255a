import pytest
from hypothesis import given
from hypothesis import strategies as st

from retold.text.disguise import disguises, undisguise
from retold.text.words import words

ENGLISH = "A cop saw a boat pass the Old Harbour, so he took a copy of the café's tide table."
RUSSIAN = "Москва стоит на реке, а сор с улиц уносит вода, и о ней все говорят."


def swapped(text, old, new):
    return text.translate(str.maketrans(old, new))


def marked(text):
    return [text[start:end] for start, end in disguises(text)]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (ENGLISH, "e", "е"),
        (ENGLISH, "acopeAOH", "асореАОН"),
        (ENGLISH, "acopeyishdwAOH", "асореуіѕһԁԝАОН"),
        (ENGLISH, "tk", "тк"),
        (ENGLISH, "oAOH", "οΑΟΗ"),
        (ENGLISH, "ao", "αο"),
        (RUSSIAN, "асореуМ", "acopeyM"),
        (RUSSIAN, "о", "o"),
    ],
)
def test_look_alikes_are_turned_back_and_pointed_out(text, old, new):
    disguised = swapped(text, old, new)
    assert undisguise(disguised) == text
    changed = {place for place, letter in enumerate(text) if letter != disguised[place]}
    spans = [set(range(*span)) for span in disguises(disguised)]
    assert changed <= set().union(*spans)
    assert all(span & changed for span in spans)


def test_whole_words_are_turned_back_without_other_evidence():
    assert undisguise("They saw а сор there.") == "They saw a cop there."
    assert marked("They saw а сор there.") == ["а", "сор"]


def test_one_quoted_word_of_another_script_is_not_pointed_out():
    quoted = "The Russian for litter is сор, and сор is what they swept from the street."
    assert marked(quoted) == []
    assert marked(quoted.replace("street", "strеet")) == ["сор", "сор", "strеet"]
    assert marked("They saw a cоp there.") == ["cоp"]


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        RUSSIAN,
        f"{ENGLISH} {RUSSIAN} {ENGLISH}",
        "He answered: а я не знаю. She said нет, and left the СССР for good.",
        "В XX веке витамин C и ось x изучали на Windows с Linux, а потом забыли про iPhoneы.",
        "Ο ήλιος και το φως είναι ο κόσμος, ΚΑΙ ΤΟ ΝΕΡΟ.",
        "The α-helix binds TNFα and NFκB at 5 μm, where E = hν, p = ρgh, Δx = 2σ and σmax is 3 kΩ.",
        "The terms Zlmαil and Wjkρst, the vector prχv, sinωt and αji.",
        ENGLISH.replace(" ", "\u200b \u200b"),
        "A hy\xadphen, a family 👨\u200d👩\u200d👧, I❤\ufe0f you, and 1\ufe0f\u20e3.",
        "می\u200cخواهم PDF\u200cها क्\u200dष ภาษา\u200bไทย",
        "\ufeffDie Auf\u200clage, \u200eLeeds\u200e, ılık, Zażółć, Việt.",
    ],
)
def test_honest_text_is_left_alone(text):
    assert disguises(text) == []
    assert list(words(undisguise(text)).hashes) == list(words(text).hashes)


@pytest.mark.parametrize("unseen", "\u200b\u200c\u200d\u2060\ufeff\u034f\ufe0f\u115f\u200a\u200e\U000e0041")
def test_invisible_characters_inside_words(unseen):
    for disguised in ENGLISH.replace("ar", f"a{unseen}r"), ENGLISH.replace("ar", f"а{unseen * 2}r"):
        assert list(words(undisguise(disguised)).hashes) == list(words(ENGLISH).hashes)
        assert marked(disguised) == [disguised.split(" ")[8].rstrip(",")]


@pytest.mark.parametrize("unseen", "\u200b\u2060\u034f")
def test_an_invisible_character_after_every_letter(unseen):
    text = "The incomprehensibilities of a tide table"
    assert list(words(undisguise(unseen.join(text))).hashes) == list(words(text).hashes)


@pytest.mark.parametrize("unseen", "\u200b\u2060\u3164\uffa0\u2800")
def test_invisible_characters_in_place_of_spaces(unseen):
    disguised = ENGLISH.replace(" ", unseen)
    assert list(words(undisguise(disguised)).hashes) == list(words(ENGLISH).hashes)
    assert disguises(disguised)


@given(st.text("aсоxяαΟ \n.\u200b\u034f\u3164\u0301\xad😀\ud800", max_size=40) | st.text())
def test_length_is_kept_and_spans_are_ordered(text):
    assert len(undisguise(text)) == len(text)
    edges = [0, *(edge for span in disguises(text) for edge in span), len(text)]
    assert edges == sorted(edges)
