import pytest
from prose import prose

from retold.text.language import language_name, language_of

TEXTS = {
    "German": "Die Mühle am Hafen arbeitete nur, wenn das Wasser aus dem Becken zurück ins Meer lief. Der Müller "
    "musste deshalb oft mitten in der Nacht aufstehen, denn die Gezeiten richten sich nicht nach der Uhr.",
    "Spanish": "El molino del puerto solo trabajaba cuando el agua del estanque volvía al mar. Por eso el molinero "
    "tenía que levantarse muchas veces en plena noche, ya que las mareas no obedecen al reloj.",
    "Chinese": "港口的磨坊只有在池水流回大海时才能工作。因此，磨坊主 John Miller "
    "常常要在半夜起床，因为潮汐并不按照钟表的时间来去。",
    "Hebrew": "הטחנה שבנמל עבדה רק כאשר המים חזרו מן הבריכה אל הים. לכן הטוחן היה צריך לקום פעמים רבות באמצע הלילה.",
    "English": "i think studens shoud not go to scool in the sumer becaus they nead tiem whit ther famly and frends, "
    "and alot of them has to werk for help they parants pay the bils of the hous.",
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_paragraph_is_named(name):
    assert language_name(language_of(TEXTS[name])) == name


@pytest.mark.parametrize(
    "text", ["", "Die Mühle am Hafen.", "12 345 6.7 " * 90, " " * 5000, "\0\ud800" * 200]
)
def test_too_little_prose_has_no_language(text):
    assert language_of(text) is None


def test_a_title_and_references_do_not_decide():
    assert language_of(f"{TEXTS['German']} {prose(1)} {TEXTS['Spanish']}") == "en"
    assert language_of(f"{TEXTS['English']} {TEXTS['German'] * 9} {TEXTS['English']}") == "de"


def test_characters_that_cannot_be_encoded_are_passed_over():
    assert language_of(TEXTS["German"].replace(". ", ".\0\ud800 ")) == "de"
