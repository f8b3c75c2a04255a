"""Which language a text is in, by Google's Compact Language Detector 3 on a sample of it."""

from functools import cache

from gcld3 import NNetLanguageIdentifier

_LISTING = """
    af Afrikaans; am Amharic; ar Arabic; az Azerbaijani; be Belarusian; bg Bulgarian; bn Bengali; ca Catalan;
    ceb Cebuano; co Corsican; cs Czech; cy Welsh; da Danish; de German; el Greek; en English; eo Esperanto;
    es Spanish; et Estonian; eu Basque; fa Persian; fi Finnish; fr French; fy Frisian; ga Irish; gd Scottish Gaelic;
    gl Galician; gu Gujarati; ha Hausa; haw Hawaiian; he Hebrew; hi Hindi; hmn Hmong; hr Croatian or Bosnian;
    ht Haitian Creole; hu Hungarian; hy Armenian; id Indonesian or Malay; ig Igbo; is Icelandic; it Italian;
    ja Japanese; jv Javanese; ka Georgian; kk Kazakh; km Khmer; kn Kannada; ko Korean; ku Kurdish; ky Kyrgyz; la Latin;
    lb Luxembourgish; lo Lao; lt Lithuanian; lv Latvian; mg Malagasy; mi Maori; mk Macedonian; ml Malayalam;
    mn Mongolian; mr Marathi; mt Maltese; my Burmese; ne Nepali; nl Dutch; no Norwegian; ny Chichewa; pa Punjabi;
    pl Polish; ps Pashto; pt Portuguese; ro Romanian; ru Russian; sd Sindhi; si Sinhala; sk Slovak; sl Slovenian;
    sm Samoan; sn Shona; so Somali; sq Albanian; sr Serbian; st Sotho; su Sundanese; sv Swedish; sw Swahili; ta Tamil;
    te Telugu; tg Tajik; th Thai; tl Filipino; tr Turkish; uk Ukrainian; ur Urdu; uz Uzbek; vi Vietnamese; xh Xhosa;
    yi Yiddish; yo Yoruba; zh Chinese; zu Zulu
"""
_NAMES = dict(entry.strip().split(" ", 1) for entry in _LISTING.split(";"))
_CODES = {"iw": "he", "fil": "tl", "ms": "id", "bs": "hr"}
# Each of these stands for two languages that the detector cannot tell apart, and divides its probability between.
_TWINS = ("id", "hr")

_FEWEST_BYTES = 120  # of UTF-8, in which a Chinese character, which says more than a letter, takes three
_ENOUGH_BYTES = 250  # a shorter side of a passage is too often taken for a kindred language
_GLANCE, _LOOK = (3, 50), (6, 150)  # how many pieces a sample has, and how many characters each
_SURE, _PLAINLY = 0.9, 0.999


def language_of(text: str) -> str | None:
    """The ISO 639-1 code of a text's main language, or None if the text is too short or the detector unsure.

    The time does not depend on the text's length. Malay goes as "id" and Bosnian as "hr". Cebuano, Hawaiian and
    Hmong have no such code, and get three letters.
    """
    code, probability = _detected(_sample(text, *_GLANCE))
    if (
        code != "en" or probability < _PLAINLY
    ):  # for most texts the small sample is enough, at a third of the cost
        code, probability = _detected(_sample(text, *_LOOK))
    return code if code in _NAMES and probability >= _SURE / (2 if code in _TWINS else 1) else None


def language_of_part(side: str, whole: str) -> str | None:
    """Of one side of a passage. It need not be that of the whole text, which decides only if the side cannot."""
    own = language_of(side)
    is_long = len(side.encode("utf-8", "ignore")) >= _ENOUGH_BYTES
    return own if own and is_long else language_of(whole) or own


def language_name(code: str) -> str:
    """In English. A code that `language_of` does not give is returned as it is."""
    return _NAMES.get(code, code)


def _sample(text: str, pieces: int, size: int) -> bytes:
    """From all along the text, and away from its ends, where a title or a list of references may be in any language."""
    if len(text) > pieces * size:
        starts = ((len(text) - size) * (number + 1) // (pieces + 1) for number in range(pieces))
        text = " ".join(text[start : start + size] for start in starts)
    return " ".join(text.replace("\0", " ").split()).encode("utf-8", "ignore")


def _detected(sample: bytes) -> tuple[str, float]:
    if len(sample) < _FEWEST_BYTES:
        return "", 0.0
    found = _detector().FindTopNMostFreqLangs(sample, 1)[
        0
    ]  # unlike `FindLanguage`, it reads each script apart
    return _CODES.get(found.language, found.language), found.probability


@cache
def _detector() -> NNetLanguageIdentifier:
    return NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=4 * _LOOK[0] * _LOOK[1])
