"""Segments as counts of hashed n-grams, and linear models on them."""

from collections.abc import Collection, Iterable, Sequence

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


def word_grams(table: pd.DataFrame) -> list[csr_array]:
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
    return [_grams(table, table["word"].str.lower(), [1, 2]), used @ letters.transform(spellings)]


def tag_grams(table: pd.DataFrame, function_words: Collection[str]) -> list[csr_array]:
    """Runs of tags, with and without function words spelt out, and dependency arcs."""
    form, row = table["word"].str.lower(), table["segment"].to_numpy()
    skeleton = form.where(form.isin(function_words) | (table["upos"] == "PUNCT"), table["xpos"])
    position = table.groupby(["segment", "sentence"]).cumcount()
    head = np.arange(len(table)) + np.where(table["head"] < 0, 0, table["head"] - position)
    dependent = hashed(table["relation"]) * np.uint64(3) + hashed(skeleton) * np.uint64(5)
    arcs = np.concatenate([hashed(table[column])[head] + dependent for column in ("xpos", "lemma")])
    runs = _grams(table, skeleton, [2, 3]) + _grams(table, table["xpos"], [1, 2, 3])
    return [runs, counts(np.tile(row, 2), arcs, row[-1] + 1)]


def _grams(table: pd.DataFrame, values: pd.Series, sizes: Iterable[int]) -> csr_array:
    row, hashes, parts = table["segment"].to_numpy(), hashed(values), []
    for size in sizes:
        whole = row[size - 1 :] == row[: len(row) - size + 1]
        parts.append(counts(row[size - 1 :][whole], shingles(hashes, size)[whole], row[-1] + 1))
    return sum(parts[1:], parts[0])


def linear_scores(
    views: Sequence[csr_array], labels: NDArray[np.bool_], train: Rows, test: Rows, seed: int
) -> pd.DataFrame:
    """The test rows' scores from two SVMs: one trained on single segments, one on differences within pairs."""
    alone, paired = zip(*(_weighted(view, labels, train) for view in views), strict=True)
    single, both = (hstack(each, format="csr") / np.sqrt(len(views)) for each in (alone, paired))
    svm = LinearSVC(dual=True, tol=0.01, random_state=seed)
    scores = {"single": svm.fit(single[train], labels[train]).decision_function(single[test])}
    svm.set_params(fit_intercept=False)
    sides = np.resize(np.array([1, -1], np.float32), len(train) // 2)  # the solver wants two classes
    differences = diags_array(sides) @ (both[train[1::2]] - both[train[0::2]])
    scores["paired"] = svm.fit(differences, (sides > 0) == labels[train[1::2]]).decision_function(both[test])
    return pd.DataFrame(scores, index=test)


def _weighted(view: csr_array, labels: NDArray[np.bool_], train: Rows) -> tuple[csr_array, csr_array]:
    """Counts weighted by how one-sided an n-gram is (Wang and Manning 2012), and presence by its rarity."""
    spreads = np.array(
        [np.bincount(view[train[labels[train] == side]].indices, minlength=view.shape[1]) for side in (0, 1)]
    )
    kept = np.union1d(np.flatnonzero(spreads.sum(axis=0) >= _LEAST_SEGMENTS), [0])
    view, spreads = view[:, kept], spreads[:, kept] + 2
    bias = np.abs(np.diff(np.log(spreads / spreads.sum(axis=1, keepdims=True)), axis=0)[0])
    rarity = np.log(len(train) / spreads.sum(axis=0).clip(max=len(train))) + 1
    return normalize(view.log1p() @ diags_array(np.sqrt(bias))), normalize(view.sign() @ diags_array(rarity))
