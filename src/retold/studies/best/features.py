"""All that `best` reads from the segments before it has seen a label."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from retold.studies.best import surprisal
from retold.studies.best.edits import Edits
from retold.studies.best.ngrams import tag_ngrams, word_ngrams
from retold.studies.best.token_model import token_features
from retold.studies.rewriting.features import LENGTHS, PAPER_FEATURES

EDITS = "edits"
"""The one family of features that reads both versions, and so only serves for pairs."""
FAMILIES = ["length", "paper_features", "surprisal", "word_grams", "tag_grams", "token_model", EDITS]

MOST_TOKENS = 1000
"""A sentence that starts later in its segment than this is read by the paper's features alone."""

# F15 is among the n-grams. F20 and F23 are sums over tokens, so they would tell the length when that is left out.
_PAPER = [key for key in PAPER_FEATURES if key not in (*LENGTHS, "F15", "F20", "F23")]
_SKEWED = ["F2", "F21", "F22", "F24", "F25"]


class Features:
    """Of segments numbered from 0. If they are `paired`, 2i and 2i + 1 are two versions of one text."""

    def __init__(
        self,
        annotation: pd.DataFrame,
        paper_features: pd.DataFrame,
        language_model: Path,
        function_words: Collection[str],
        paired: bool = True,
    ) -> None:
        position = annotation.groupby("segment").cumcount()
        start = position - annotation.groupby(["segment", "sentence"]).cumcount()
        table = annotation[start < MOST_TOKENS].reset_index(drop=True)
        scores = surprisal.token_scores(table, language_model)
        columns = {
            "length": np.log(paper_features[LENGTHS]),
            "paper_features": paper_features[_PAPER].assign(**np.log(paper_features[_SKEWED])),
            "surprisal": surprisal.statistics(table, scores),
        }
        self.ngrams = {"word_grams": word_ngrams(table), "tag_grams": tag_ngrams(table, function_words)}
        """For each family, tables of counts with a row for each segment."""
        self.tokens = token_features(table, scores)
        if paired:
            edits = Edits(table)
            columns[EDITS], self.ngrams[EDITS] = edits.statistics(scores), [edits.ngrams()]
            self.follows_another = edits.follows_another[self.tokens.index]
            """For each of `tokens`, whether it never follows the same word in the other version."""
        self.columns = pd.concat(columns, axis="columns")
        """A row for each segment, and columns named by family and feature."""
