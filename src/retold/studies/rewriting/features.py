"""Features F1 to F25 of Chong and Specia (2012), section 3.3. F26, the trees, is in `tree_kernel`.

To add a feature, add a line to `FEATURES`. It stays out of the paper's experiments, as `all` and the paper's three
families mean F1 to F25 only. An experiment gets it by naming its key, or `added` for all such features.
"""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import pandas as pd

from retold.studies.annotation.table import is_finite_verb

NOUNS = {"NOUN", "PROPN"}
LEXICAL = NOUNS | {"VERB", "ADJ", "ADV", "NUM"}
GRAMMATICAL = {"DET", "ADP", "AUX", "PRON", "CCONJ", "SCONJ", "INTJ"}


class Segments:
    """Counts for each segment of an annotation table. Tokens include punctuation, and words do not."""

    def __init__(
        self,
        table: pd.DataFrame,
        scores: Mapping[int, pd.DataFrame],
        function_words: Collection[str],
        stopwords: Collection[str],
    ) -> None:
        self._table, self._scores = table, scores
        self._segment = table["segment"]
        self._form = table["word"].str.lower()
        self._is_word = self._form.isin([form for form in self._form.unique() if any(map(str.isalnum, form))])
        self._finite_by_sentence = is_finite_verb(table).groupby([self._segment, table["sentence"]]).sum()
        self.function_words, self.stopwords = function_words, stopwords

        self.tokens = self._segment.groupby(self._segment).size()
        self.words = self._sum(self._is_word)
        self.characters = self._sum(table["word"].str.len())
        self.sentences = self._finite_by_sentence.groupby(level=0).size()
        self.finite_verbs = self._finite_by_sentence.groupby(level=0).sum()

    def _sum(self, values: pd.Series) -> pd.Series:
        return values.groupby(self._segment).sum()

    def tagged(self, tags: Collection[str]) -> pd.Series:
        return self._sum(self._table["upos"].isin(tags))

    def listed(self, words: Collection[str]) -> pd.Series:
        return self._sum(self._form.isin(words))

    def each_listed(self, words: Collection[str]) -> pd.DataFrame:
        found = self._form[self._form.isin(words)]
        counts = found.groupby([self._segment, found]).size().unstack(fill_value=0)
        return counts.reindex(index=self.tokens.index, columns=list(words), fill_value=0)

    def types(self, column: str) -> pd.Series:
        return self._table[column].str.lower().where(self._is_word).groupby(self._segment).nunique()

    def sentences_with_finite_verbs(self, least: int, most: float) -> pd.Series:
        return self._finite_by_sentence.between(least, most).groupby(level=0).sum()

    def log_probability(self, order: int) -> pd.Series:
        return self._scores[order]["token_log10"] + self._scores[order]["end_log10"]

    def perplexity(self, order: int) -> pd.Series:
        scores = self._scores[order]
        return _perplexity(self.log_probability(order), scores["tokens"] + scores["ends"])

    def perplexity_without_ends(self, order: int) -> pd.Series:
        return _perplexity(self._scores[order]["token_log10"], self._scores[order]["tokens"])


def _perplexity(log10: pd.Series, count: pd.Series) -> pd.Series:
    """Rounded, as processors differ in a power's last digits."""
    return (10 ** (-log10 / count)).round(6)


class Feature(NamedTuple):
    family: str
    name: str
    measure: Callable[[Segments], pd.Series | pd.DataFrame]
    definition: str = ""
    """For the report."""


SIMPLIFICATION, MORPHOLOGICAL, STATISTICAL = "simplification", "morphological", "statistical"
_MANY = float("inf")

# fmt: off
FEATURES = {
    "F1": Feature(SIMPLIFICATION, "token length", lambda s: s.characters / s.tokens,
                  "Characters per token."),
    "F2": Feature(SIMPLIFICATION, "sentence length", lambda s: s.tokens / s.sentences,
                  "Tokens per sentence."),
    "F3": Feature(SIMPLIFICATION, "information load", lambda s: s.tagged(LEXICAL) / s.tokens,
                  "The share of tokens that are lexical words: nouns, main verbs, adjectives, adverbs and numerals."),
    "F4": Feature(SIMPLIFICATION, "lexical variety", lambda s: s.types("word") / s.words,
                  "Distinct words over all words."),
    "F5": Feature(SIMPLIFICATION, "lexical richness", lambda s: s.types("lemma") / s.words,
                  "Distinct lemmas (dictionary forms) over all words."),
    "F6": Feature(SIMPLIFICATION, "sentences without finite verbs",
                  lambda s: s.sentences_with_finite_verbs(0, 0) / s.sentences,
                  "The share of sentences with no finite verb."),
    "F7": Feature(SIMPLIFICATION, "simple sentences",
                  lambda s: s.sentences_with_finite_verbs(1, 1) / s.sentences,
                  "The share of sentences with exactly one finite verb."),
    "F8": Feature(SIMPLIFICATION, "complex sentences",
                  lambda s: s.sentences_with_finite_verbs(2, _MANY) / s.sentences,
                  "The share of sentences with two or more finite verbs."),

    "F9": Feature(MORPHOLOGICAL, "nouns", lambda s: s.tagged(NOUNS) / s.tokens,
                  "The share of tokens that are common or proper nouns."),
    "F10": Feature(MORPHOLOGICAL, "prepositions", lambda s: s.tagged({"ADP"}) / s.tokens,
                   "The share of tokens that are prepositions."),
    "F11": Feature(MORPHOLOGICAL, "pronouns", lambda s: s.tagged({"PRON"}) / s.tokens,
                   "The share of tokens that are pronouns."),
    "F12": Feature(MORPHOLOGICAL, "stopwords", lambda s: s.listed(s.stopwords) / s.tokens,
                   "The share of tokens on a list of very common words."),
    "F13": Feature(MORPHOLOGICAL, "finite verbs", lambda s: s.finite_verbs / s.tokens,
                   "The share of tokens that are finite verbs."),
    "F14": Feature(MORPHOLOGICAL, "grammatical cohesion",
                   lambda s: s.tagged(GRAMMATICAL) / s.tagged(LEXICAL).clip(lower=1),
                   "Determiners, prepositions, auxiliaries, pronouns, conjunctions, interjections per lexical word."),
    "F15": Feature(MORPHOLOGICAL, "function word",
                   lambda s: s.each_listed(s.function_words).div(s.words, axis="index"),
                   "One feature for each word on a list of function words, such as “of”: its share of the words."),
    "F16": Feature(MORPHOLOGICAL, "function words", lambda s: s.listed(s.function_words) / s.words,
                   "The share of words on that list."),

    "F17": Feature(STATISTICAL, "sentences", lambda s: s.sentences,
                   "The number of sentences."),
    "F18": Feature(STATISTICAL, "tokens", lambda s: s.tokens,
                   "The number of tokens."),
    "F19": Feature(STATISTICAL, "characters", lambda s: s.characters,
                   "The number of characters, without spaces."),
    "F20": Feature(STATISTICAL, "3-gram log probability", lambda s: s.log_probability(3),
                   "The log probability of the whole segment under the 3-gram language model."),
    "F21": Feature(STATISTICAL, "3-gram perplexity", lambda s: s.perplexity(3),
                   "That model's perplexity over all tokens and sentence ends."),
    "F22": Feature(STATISTICAL, "3-gram perplexity without ends", lambda s: s.perplexity_without_ends(3),
                   "That model's perplexity over the tokens alone."),
    "F23": Feature(STATISTICAL, "5-gram log probability", lambda s: s.log_probability(5),
                   "As F20, with the 5-gram model."),
    "F24": Feature(STATISTICAL, "5-gram perplexity", lambda s: s.perplexity(5),
                   "As F21, with the 5-gram model."),
    "F25": Feature(STATISTICAL, "5-gram perplexity without ends", lambda s: s.perplexity_without_ends(5),
                   "As F22, with the 5-gram model."),
}
# fmt: on

PAPER_FEATURES = [f"F{number}" for number in range(1, 26)]
LENGTHS = ["F17", "F18", "F19"]


def extract(segments: Segments) -> pd.DataFrame:
    """A row for each segment. Columns are named `F1`, `F2`…, and `F15:the` for each function word."""
    parts = []
    for key, feature in FEATURES.items():
        values = feature.measure(segments)
        parts.append(values.add_prefix(f"{key}:") if values.ndim == 2 else values.rename(key))
    return pd.concat(parts, axis="columns").astype(float).fillna(0)


def choose(columns: Collection[str], wanted: Collection[str]) -> list[str]:
    """The columns of the wanted features (`F2`), of the paper's (`all`, or a family), or of those `added`."""
    names = {
        key: {key, "all", feature.family} if key in PAPER_FEATURES else {key, "added"}
        for key, feature in FEATURES.items()
    }
    keys = {key for key in FEATURES if names[key] & set(wanted)}
    return [column for column in columns if column.partition(":")[0] in keys]


def describe(column: str) -> str:
    key, _, word = column.partition(":")
    if key not in FEATURES:
        return column
    return f"{key} {FEATURES[key].name}" + (f" “{word}”" if word else "")
