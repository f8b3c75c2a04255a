"""A model of single tokens: was the text edited here? It learns from where a rewrite departs from its original."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier

from retold.studies.best.grams import Rows

_TOKENS_PER_SEGMENT = 80
_CATEGORIES = 250
_WINDOW = 20


class Joins:
    def __init__(self, table: pd.DataFrame, scores: pd.DataFrame, unshared: NDArray[np.bool_]) -> None:
        """`unshared` marks tokens that follow another word than they do in the other version."""
        self._row, self._unshared = table["segment"].to_numpy(), unshared
        word, form = table["word"], table["word"].str.lower()
        own = scores[["help", "rarity", "order"]].assign(
            tag=_ranked(table["xpos"]),
            word=_ranked(form),
            capital=word.str.istitle() + 2 * word.str.isupper(),
        )
        steps = [(name, step) for name in own for step in (-1, 0, 1)]
        steps += [(name, step) for name in ("help", "tag") for step in (-2, 2)]
        within = own.groupby(self._row)
        columns = {f"{name} {step}": within[name].shift(-step, fill_value=0) for name, step in steps}
        columns["repeated"] = table.assign(word=form).duplicated(["segment", "word"], keep=False)
        columns["relation"] = _ranked(table["relation"])
        self._categorical = [name.startswith(("tag", "word", "relation")) for name in columns]
        self._tokens = pd.DataFrame(columns).to_numpy(np.float32)

    def statistics(self, labels: NDArray[np.bool_], train: Rows, test: Rows, seed: int) -> pd.DataFrame:
        """For each test segment, how likely its tokens are to be edits."""
        weights = np.isin(self._row, train) / np.sqrt(np.bincount(self._row))[self._row]
        drawn = np.random.default_rng(seed).random(len(weights))
        chosen = drawn < _TOKENS_PER_SEGMENT * len(train) * weights / weights.sum()
        edited = (self._unshared & labels[self._row])[chosen]
        model = HistGradientBoostingClassifier(
            max_iter=50,
            learning_rate=0.18,
            max_leaf_nodes=48,
            min_samples_leaf=200,
            max_features=0.5,
            early_stopping=False,
            categorical_features=self._categorical,
            random_state=seed,
        ).fit(self._tokens[chosen], edited)
        wanted = np.isin(self._row, test)
        row, odds = self._row[wanted], model.decision_function(self._tokens[wanted])
        chance = pd.Series(expit(odds))
        parts = {
            "chance": chance,
            "odds": odds,
            "evidence": np.logaddexp(odds - logit(edited.mean()), 0) - np.log(2),
        }
        parts |= {f"above {bound}": chance > bound for bound in (0.3, 0.5, 0.7, 0.9)}
        means = pd.DataFrame(parts).groupby(row).mean()
        window = chance.rolling(_WINDOW).mean().where(pd.Series(row).shift(_WINDOW - 1) == row)
        return means.assign(
            most=logit(chance.groupby(row).max()),
            window=window.groupby(row).max().fillna(means["chance"]),
            sure=means["evidence"] * np.sqrt(chance.groupby(row).size()),
        )


def _ranked(values: pd.Series) -> pd.Series:
    """The commonest values by rank from 1, and 0 for all others."""
    return pd.Series(values.value_counts().index[:_CATEGORIES].get_indexer(values) + 1)
