"""Segments as counts of hashed n-grams, and linear models on them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from retold.text.words import shingles

Hashes = NDArray[np.uint64]
Rows = NDArray[np.intp]

_COLUMNS = 1 << 21
_LEAST_SEGMENTS = 3


def hashed(values: pd.Series) -> Hashes:
    return pd.util.hash_array(values.to_numpy(dtype=object))


def counts(rows: Rows, keys: Hashes, height: int) -> csr_array:
    places = rows.astype(np.int32), (pd.util.hash_array(keys) % _COLUMNS).astype(np.int32)
    return csr_array((np.ones(len(keys), np.float32), places), shape=(height, _COLUMNS))


def word_ngrams(table: pd.DataFrame) -> list[csr_array]:
    """Words and pairs of words, and runs of characters inside words. A row for each segment."""
    spelling, spellings = pd.factorize(table["word"])
    used = csr_array((np.ones(len(table), np.float32), (table["segment"], spelling.astype(np.int32))))
    letters = HashingVectorizer(
        analyzer="char_wb",
        ngram_range=(2, 4),
        lowercase=False,
        norm=None,
        alternate_sign=False,
        dtype=np.float32,
    )
    return [_ngrams(table, table["word"].str.lower(), [1, 2]), used @ letters.transform(spellings)]


def tag_ngrams(table: pd.DataFrame, function_words: Collection[str]) -> list[csr_array]:
    """Runs of tags, with and without function words spelt out, and dependency arcs."""
    form, row = table["word"].str.lower(), table["segment"].to_numpy()
    skeleton = form.where(form.isin(function_words) | (table["upos"] == "PUNCT"), table["xpos"])
    position = table.groupby(["segment", "sentence"]).cumcount()
    head = np.arange(len(table)) + np.where(table["head"] < 0, 0, table["head"] - position)
    dependent = hashed(table["relation"]) * np.uint64(3) + hashed(skeleton) * np.uint64(5)
    arcs = np.concatenate([hashed(table[column])[head] + dependent for column in ("xpos", "lemma")])
    runs = _ngrams(table, skeleton, [2, 3]) + _ngrams(table, table["xpos"], [1, 2, 3])
    return [runs, counts(np.tile(row, 2), arcs, row[-1] + 1)]


def _ngrams(table: pd.DataFrame, values: pd.Series, sizes: Iterable[int]) -> csr_array:
    row, hashes, parts = table["segment"].to_numpy(), hashed(values), []
    for size in sizes:
        whole = row[size - 1 :] == row[: len(row) - size + 1]
        parts.append(counts(row[size - 1 :][whole], shingles(hashes, size)[whole], row[-1] + 1))
    return sum(parts[1:], parts[0])


class NgramModel:
    """Two linear SVMs on some tables of n-gram counts: one of single segments, one of differences within pairs.

    For single segments an n-gram weighs more the more it belongs to one class (Wang and Manning 2012), and
    for pairs the rarer it is.
    """

    def __init__(self, tables: Sequence[csr_array], labels: NDArray[np.bool_], seed: int) -> None:
        """Trains on whole pairs, in rows 2i and 2i + 1."""
        self._weights = [_weights(table, labels) for table in tables]
        single, paired = self._weighted(tables)
        svm = LinearSVC(dual=True, tol=0.01, random_state=seed).fit(single, labels)
        self._single, self._bias = svm.coef_[0].astype(np.float32), float(svm.intercept_[0])
        # The solver wants two classes, so every other pair is put the wrong way round.
        right_way = np.resize([True, False], len(labels) // 2)
        signs = np.where(right_way == labels[1::2], np.float32(1), np.float32(-1))
        differences = diags_array(signs) @ (paired[1::2] - paired[0::2])
        svm.set_params(fit_intercept=False).fit(differences, right_way)
        self._paired = svm.coef_[0].astype(np.float32)

    def scores(self, tables: Sequence[csr_array]) -> pd.DataFrame:
        single, paired = self._weighted(tables)
        return pd.DataFrame({"single": single @ self._single + self._bias, "paired": paired @ self._paired})

    def _weighted(self, tables: Sequence[csr_array]) -> list[csr_array]:
        single, paired = [], []
        for table, (columns, one_sided, rare) in zip(tables, self._weights, strict=True):
            kept = table[:, columns]
            single.append(_unit_rows(kept, np.log1p(kept.data) * one_sided[kept.indices]))
            paired.append(_unit_rows(kept, rare[kept.indices]))
        return [hstack(each, format="csr") * np.float32(len(tables) ** -0.5) for each in (single, paired)]


def _weights(table: csr_array, labels: NDArray[np.bool_]) -> tuple[NDArray[Any], ...]:
    """The columns that enough segments have, and each one's weight for single segments and for pairs."""
    in_rewrite = labels.repeat(np.diff(table.indptr))
    found = np.bincount(table.indices * 2 + in_rewrite, minlength=2 * table.shape[1]).reshape(-1, 2)
    columns = np.union1d(np.flatnonzero(found[:, 0] + found[:, 1] >= _LEAST_SEGMENTS), [0])
    found = found[columns] + 2
    one_sided = np.abs(np.diff(np.log(found / found.sum(axis=0)))[:, 0]) ** 0.5
    rare = np.log(len(labels) / found.sum(axis=1).clip(max=len(labels))) + 1
    return columns.astype(np.int32), one_sided.astype(np.float32), rare.astype(np.float32)


def _unit_rows(table: csr_array, values: NDArray[np.float32]) -> csr_array:
    return normalize(csr_array((values, table.indices, table.indptr), shape=table.shape), copy=False)
