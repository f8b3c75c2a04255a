"""Testing models on sets of pairs that they were not trained on."""

from collections.abc import Collection

import pandas as pd

from retold.precedence.comparison import Comparison, compare_texts
from retold.precedence.language import Language
from retold.precedence.training import Trainer
from retold.studies.precedence.examples import documents

# Of each set's training part, for testing the models that leave the set out.
_MOST_PAIRS = 300


class Tests:
    """The held-out pairs and some of the others, compared once for many models."""

    def __init__(self, table: pd.DataFrame, language: Language, seed: int) -> None:
        self._taught = table.loc[~table["held_out"], ["set", "group"]]
        table = table[~table["independent"]]
        some = table[~table["held_out"]].sample(frac=1, random_state=seed).groupby("set").head(_MOST_PAIRS)
        table = pd.concat([table[table["held_out"]], some])
        self.table = table[["set", "group", "held_out"]]
        found = {
            row.Index: compare_texts(row.original, row.rewritten, language, documents(row))
            for row in table.itertuples()
        }
        self._compared: dict[int, Comparison] = {
            row: each for row, each in found.items() if not isinstance(each, str)
        }

    def judge(self, trainer: Trainer, names: Collection[str], rows: pd.DataFrame) -> pd.DataFrame:
        """With the probability that a model of these sets gives the true original, `alone` and in `context`."""
        rows, usable = (
            rows.assign(alone=0.5, context=0.5),
            [row for row in rows.index if row in self._compared],
        )
        if usable and any(trainer.counts[name] for name in names):
            model = trainer.model(names, {})
            pairs = [self._compared[row] for row in usable]
            rows.loc[usable, "alone"] = model.opinion(pairs, with_context=False).probabilities
            rows.loc[usable, "context"] = model.opinion(pairs).probabilities
        return rows

    def left_out(self, trainer: Trainer, names: Collection[str]) -> pd.DataFrame:
        """These sets' pairs, judged by a model of all the others, but for those in a group that it learnt from."""
        others = set(trainer.counts) - set(names)
        taught = self._taught.loc[self._taught["set"].isin(others), "group"]
        rows = self.table[self.table["set"].isin(names) & ~self.table["group"].isin(taught)]
        return self.judge(trainer, others, rows)
