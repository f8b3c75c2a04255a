"""The 19 binary style features in Table 1 of Almquist and Karlgren (2011).

The paper gives a few examples for each list of words; the lists here are our own.
"""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

ARGUMENTATIVE = """merely, surely, certainly, undoubtedly, doubtless, obviously, evidently, indeed, therefore, thus,
hence, consequently, accordingly, however, nevertheless, nonetheless, moreover, furthermore, arguably, admittedly,
presumably, for sure, of course, in fact, no doubt, for example, for instance, on the contrary, in other words"""
COGNITIVE = """think, remember, believe, know, understand, suppose, imagine, consider, realize, realise, recall,
recollect, forget, doubt, wonder, guess, assume, conclude, infer, reckon, suspect, ponder, comprehend, perceive"""
FIRST_PERSON = "i, me, my, mine, myself, we, us, our, ours, ourselves"
SECOND_PERSON = "you, your, yours, yourself, yourselves, thou, thee, thy, thine, thyself, ye"
THIRD_PERSON = """he, him, his, himself, she, her, hers, herself, it, its, itself, they, them, their, theirs,
themselves"""
NEGATIONS = "not, n't, cannot, never, neither, nor, none, nobody, nothing, nowhere"
PLACES = """inside, outside, indoors, outdoors, upstairs, downstairs, abroad, ashore, aboard, ahead, above, below,
behind, beneath, nearby, overhead, underground, inland, overseas, everywhere, somewhere, elsewhere, here, there,
uphill, downhill, upstream, downstream, north, south, east, west, yonder"""
TIMES = """early, late, later, earlier, presently, soon, now, then, afterwards, afterward, formerly, previously,
recently, lately, immediately, instantly, eventually, shortly, nowadays, meanwhile, already, again, once, ago"""
DAYS = "today, tomorrow, yesterday, tonight"
UNITS = "mm|cm|km|m|mg|kg|g|ml|cc|l|ft|yds?|mi|lbs?|oz|cwt|gal|mph|kph|rpm|hp|kw|mw|hz|khz|mhz|kb|mb|gb|°"

_INNER_MARKS = ",, ;, :, (, ), [, ], !, ?, ..."
# spaCy's labels, then those that Universal Dependencies spells differently.
_CLAUSES = "advcl, ccomp, csubj, csubjpass, relcl, csubj:pass, acl:relcl, advcl:relcl"


def _items(listed: str) -> list[str]:
    return " ".join(listed.split()).split(", ")


class Tokens:
    """Tests on each token of an annotation table, whose segments are sentences."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table.assign(word=table["word"].str.lower(), lemma=table["lemma"].str.lower())
        self._segment = table["segment"]
        self.is_word = self.table["word"].map(lambda form: any(map(str.isalnum, form))).astype(bool)

    def among(self, column: str, listed: str) -> pd.Series:
        return self.table[column].isin(_items(listed))

    def matches(self, pattern: str) -> pd.Series:
        return self.table["word"].str.fullmatch(pattern)

    def ahead(self, test: pd.Series, places: int = 1) -> pd.Series:
        """Whether the token so many places on, in the same sentence, passes the test."""
        return test.shift(-places, fill_value=False) & (self._segment.shift(-places) == self._segment)

    def begins(self, phrases: str) -> pd.Series:
        found = []
        for phrase in _items(phrases):
            steps = [self.ahead(self.table["word"] == word, n) for n, word in enumerate(phrase.split())]
            found.append(pd.concat(steps, axis="columns").all(axis="columns"))
        return pd.concat(found, axis="columns").any(axis="columns")

    def total(self, values: pd.Series) -> pd.Series:
        return values.groupby(self._segment).transform("sum")

    def between_words(self) -> pd.Series:
        before = self.is_word.groupby(self._segment).cumsum()
        return (before > 0) & (before < self.total(self.is_word))


def _pronoun(listed: str) -> Callable[[Tokens], pd.Series]:
    return lambda t: t.among("word", listed) & t.among("upos", "PRON")


def _is_complex(t: Tokens) -> pd.Series:
    count = t.total(t.is_word)
    return (t.total(t.table["word"].str.len() * t.is_word) > 6 * count) | (count > 25)


def _is_split_or_stranded(t: Tokens) -> pd.Series:
    adverb, verb = t.among("upos", "ADV"), t.among("xpos", "VB")
    split = t.among("xpos", "TO") & t.ahead(adverb & (t.ahead(verb) | t.ahead(adverb & t.ahead(verb))))
    preposition = t.among("upos", "ADP") & t.among("xpos", "IN")
    return split | (preposition & t.ahead(t.matches("[.,;!?]")))


def _is_unit(t: Tokens) -> pd.Series:
    return t.matches(rf"\d+(?:{UNITS})") | (t.among("upos", "NUM") & t.ahead(t.matches(UNITS)))


class StyleFeature(NamedTuple):
    name: str
    test: Callable[[Tokens], pd.Series]
    """A sentence has the feature if any of its tokens passes."""


# fmt: off
STYLE_FEATURES = {
    "arg": StyleFeature("argumentative", lambda t: t.begins(ARGUMENTATIVE)),
    "cog": StyleFeature("cognitive process", lambda t: t.among("lemma", COGNITIVE) & t.among("upos", "VERB")),
    "com": StyleFeature("complex", _is_complex),
    "date": StyleFeature("date", lambda t: t.among("entity", "DATE")),
    "fin": StyleFeature("money or percent sign", lambda t: t.matches("[$£€¥¢%]")),
    "fpp": StyleFeature("first person pronoun", _pronoun(FIRST_PERSON)),
    "le": StyleFeature("person or organisation", lambda t: t.among("entity", "PERSON, ORG")),
    "loc": StyleFeature("location", lambda t: t.among("entity", "GPE, LOC, FAC")),
    "neg": StyleFeature("negation",
                        lambda t: t.among("word", NEGATIONS) | (t.matches("no") & t.among("upos", "DET, ADV"))),
    "num": StyleFeature("number", lambda t: t.among("upos", "NUM")),
    "pa": StyleFeature("place adverbial", lambda t: t.among("word", PLACES) & t.among("upos", "ADV")),
    "pun": StyleFeature("inner punctuation", lambda t: t.among("word", _INNER_MARKS) & t.between_words()),
    "se": StyleFeature("split infinitive or stranded preposition", _is_split_or_stranded),
    "spp": StyleFeature("second person pronoun", _pronoun(SECOND_PERSON)),
    "sub": StyleFeature("subordinate clause", lambda t: t.among("relation", _CLAUSES)),
    "ta": StyleFeature("time adverbial",
                       lambda t: (t.among("word", TIMES) & t.among("upos", "ADV")) | t.among("word", DAYS)),
    "tim": StyleFeature("time", lambda t: t.among("entity", "TIME")),
    "tpp": StyleFeature("third person pronoun", _pronoun(THIRD_PERSON)),
    "uni": StyleFeature("unit of measurement", _is_unit),
}
# fmt: on


DEFINITIONS = {
    "arg": "A word or phrase of argument, such as “merely” or “for sure”.",
    "cog": "A verb of thought, such as “remember”.",
    "com": "More than 25 words, or more than 6 characters a word.",
    "date": "An entity tagged as a date.",
    "fin": "A currency sign or a percent sign.",
    "fpp": "“I”, “we” or one of their forms.",
    "le": "An entity tagged as a person or an organisation.",
    "loc": "An entity tagged as a place.",
    "neg": "A word such as “not” or “never”.",
    "num": "A numeral, in digits or in words.",
    "pa": "An adverb of place, such as “outdoors”.",
    "pun": "A comma, colon, semicolon, bracket, ellipsis, “!” or “?” between the first word and the last.",
    "se": "One or two adverbs between “to” and its verb, or a preposition just before a punctuation mark.",
    "spp": "“You”, “thou” or one of their forms.",
    "sub": "An adverbial, complement, subject or relative clause.",
    "ta": "An adverb of time, such as “soon”.",
    "tim": "An entity tagged as a time of day or a short duration.",
    "tpp": "“He”, “she”, “it”, “they” or one of their forms.",
    "uni": "A number followed by a unit's symbol, such as “km”.",
}
"""What a sentence must hold to have each feature, for the report."""


def styles(table: pd.DataFrame) -> pd.DataFrame:
    """A row of 19 flags for each segment of an annotation table with entities."""
    tokens = Tokens(table)
    flags = pd.DataFrame({key: feature.test(tokens) for key, feature in STYLE_FEATURES.items()})
    return flags.groupby(table["segment"]).any()
