"""What each segment has that the other version of it lacks. Segments 2i and 2i + 1 are a pair."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from retold.studies.best.ngrams import Hashes, counts, hashed
from retold.text.hashing import GOLDEN_RATIO

_LEFT, _RIGHT, _PAIR = (
    GOLDEN_RATIO,
    np.uint64(0xC2B2AE3D27D4EB4F),
    np.uint64(0x165667B19E3779F9),
)


class Edits:
    """Tokens are matched by their neighbours and not by position, as rewriting moves words about."""

    def __init__(self, table: pd.DataFrame) -> None:
        self._table, self._row = table, table["segment"].to_numpy()
        self._form = hashed(table["word"].str.lower())
        opens = np.diff(self._row, prepend=-1) != 0
        self._before = np.where(opens, 0, np.roll(self._form, 1)) * _LEFT
        self._after = np.where(np.roll(opens, -1), 0, np.roll(self._form, -1)) * _RIGHT
        self._new = self._counterpart(self._form) < 0
        self.follows_another = self._counterpart(self._form + self._before) < 0
        """Whether each token never follows the same word in the other version."""

    def _counterpart(self, keys: Hashes) -> NDArray[np.intp]:
        """For each token, the first token of the other version with the same key, or -1."""
        own, other = (keys + row.astype(np.uint64) * _PAIR for row in (self._row, self._row ^ 1))
        first = np.flatnonzero(~pd.Index(own).duplicated())
        return np.append(first, -1)[pd.Index(own[first]).get_indexer(other)]

    def ngrams(self) -> csr_array:
        """Each word that the other version lacks: alone, with each neighbour, and with the word in its place."""
        rows, keys = [], []
        for context in (np.zeros_like(self._form), self._before, self._after):
            chosen = self._counterpart(self._form + context) < 0
            rows.append(self._row[chosen])
            keys.append((self._form + context)[chosen])
        for context in (self._before + self._after, self._before, self._after):
            theirs = self._counterpart(context)
            chosen = self._new & (theirs >= 0) & self._new[theirs]
            rows.append(self._row[chosen])
            keys.append((self._form + self._form[theirs] * _PAIR)[chosen])
        return counts(np.concatenate(rows), np.concatenate(keys), self._row[-1] + 1)

    def statistics(self, scores: pd.DataFrame) -> pd.DataFrame:
        """For each segment, the count and the fluency of the words that it adds, replaces or moves."""
        table, known = self._table, scores["order"] > 0
        swapped = self._new & (self._counterpart(self._before + self._after) >= 0)
        parts = {
            "new": self._new,
            "swapped": swapped,
            "moved": self.follows_another & ~self._new,
            "after new": np.roll(self._new, 1) & (self._before != 0),
        }
        parts |= {
            f"new {tag}": self._new & (table["upos"] == tag) for tag in ("PROPN", "NOUN", "VERB", "NUM")
        }
        repeated = table.assign(form=self._form).duplicated(["segment", "form"], keep=False)
        values = {
            "unknown": ~known,
            "pmi": scores["pmi"] * known,
            "rarity": scores["rarity"] * known,
            "repeated": repeated,
        }
        values |= {
            "unseen bigram": scores["order"] == 1,
            "seen trigram": scores["order"] >= 3,
            "letters": table["word"].str.len(),
        }
        pair = self._row // 2
        centred = {
            name: value - (np.bincount(pair, value) / np.bincount(pair))[pair]
            for name, value in values.items()
        }
        columns = {}
        for part, chosen in parts.items():
            count = np.bincount(self._row, chosen)
            columns[f"{part}, count"] = np.log1p(count)
            for name, value in centred.items():  # shrunk toward the pair's mean, as a few edits say little
                columns[f"{part}, {name}"] = np.bincount(self._row, chosen * value) / (count + 3)
        return pd.DataFrame(columns)
