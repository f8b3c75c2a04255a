"""A model of single tokens: was the text edited here? It learns from where rewrites depart from their originals."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier

from retold.studies.best.ngrams import hashed

_READ = 300  # tokens at the start of each segment
_TRAINED_ON = 40  # tokens for each segment, on average
_CATEGORIES = 250
_WINDOW = 20
_CATEGORICAL = ("tag", "word", "relation")


def token_features(table: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """The first tokens of each segment, each with its own and its neighbours' tags, words and surprisal."""
    word, segment = table["word"], table["segment"]
    own = scores[["pmi", "rarity", "order"]].astype(np.float32)
    own = own.assign(capital=(word.str.istitle() + 2 * word.str.isupper()).astype(np.int8))
    for name, values in {
        "tag": table["xpos"],
        "word": word.str.lower(),
        "relation": table["relation"],
    }.items():
        own[name] = hashed(values).astype(np.int32)
    steps = [(name, step) for name in own.columns.drop("relation") for step in (-1, 0, 1)]
    steps += [(name, step) for name in ("pmi", "tag") for step in (-2, 2)] + [("relation", 0)]
    within = own.groupby(segment)
    columns = {f"{name} {step}": within[name].shift(-step, fill_value=0) for name, step in steps}
    columns["repeated"] = own.assign(segment=segment).duplicated(["segment", "word"], keep=False)
    return pd.DataFrame(columns | {"segment": segment})[within.cumcount() < _READ]


class TokenModel:
    """Boosted trees on rows of `token_features`."""

    def __init__(self, tokens: pd.DataFrame, edited: NDArray[np.bool_], seed: int) -> None:
        """Trains on a sample, in which long segments weigh less than their length."""
        sizes = np.bincount(tokens["segment"])
        weights = 1 / np.sqrt(sizes[tokens["segment"]])
        share = _TRAINED_ON * np.count_nonzero(sizes) * weights / weights.sum()
        chosen = np.random.default_rng(seed).random(len(tokens)) < share
        tokens, edited = tokens[chosen], edited[chosen]
        self._commonest = {
            name: tokens[f"{name} 0"].value_counts().index[:_CATEGORIES] for name in _CATEGORICAL
        }
        self._prior = logit(edited.mean())
        self._trees = HistGradientBoostingClassifier(
            max_iter=40,
            learning_rate=0.2,
            max_leaf_nodes=40,
            min_samples_leaf=200,
            max_features=0.5,
            early_stopping=False,
            categorical_features=[name.startswith(_CATEGORICAL) for name in tokens.columns.drop("segment")],
            random_state=seed,
        ).fit(self._numbers(tokens), edited)

    def scores(self, tokens: pd.DataFrame) -> pd.DataFrame:
        """For each segment, statistics of how likely its tokens are to be edits."""
        row, odds = tokens["segment"].to_numpy(), self._trees.decision_function(self._numbers(tokens))
        chance = pd.Series(expit(odds))
        parts = {"chance": chance, "odds": odds, "evidence": np.logaddexp(odds - self._prior, 0) - np.log(2)}
        parts |= {f"above {bound}": chance > bound for bound in (0.3, 0.5, 0.7, 0.9)}
        means = pd.DataFrame(parts).groupby(row).mean()
        window = chance.rolling(_WINDOW).mean().where(pd.Series(row).shift(_WINDOW - 1) == row)
        return means.assign(
            most=logit(chance.groupby(row).max()),
            window=window.groupby(row).max().fillna(means["chance"]),
            total=means["evidence"] * np.sqrt(chance.groupby(row).size()),
        )

    def _numbers(self, tokens: pd.DataFrame) -> NDArray[np.float64]:
        """Each tag, word and relation becomes its rank in training, from 1, or 0 if it was not common."""
        columns = []
        for name, values in tokens.drop(columns="segment").items():
            commonest = self._commonest.get(name.split()[0])
            columns.append(values if commonest is None else commonest.get_indexer(values) + 1)
        return np.column_stack(columns).astype(float, copy=False)
