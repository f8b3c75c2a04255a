import numpy as np
import pytest

from retold.meaning.codes import coded
from retold.meaning.encoding.transformer import WIDTH, unit_rows
from retold.meaning.nearest import KEPT, Nearest

RANDOM = np.random.default_rng(0)
LIBRARY = unit_rows(RANDOM.normal(size=(3000, WIDTH)).astype(np.float32))
WANTED = RANDOM.choice(len(LIBRARY), 200, replace=False)
QUERIES = unit_rows(LIBRARY[WANTED] + 1.5 * unit_rows(RANDOM.normal(size=(200, WIDTH)).astype(np.float32)))


def hits(library=LIBRARY, step=10_000, excluded=()):
    """Ten windows to a source, `step` characters apart. All the queries are of document 7."""
    nearest = Nearest(
        QUERIES, np.full(len(QUERIES), 7), np.array([7 << 32 | each for each in excluded], np.int64)
    )
    starts = np.arange(10) * step
    for source, vectors in enumerate(library.reshape(-1, 10, WIDTH)):
        nearest.add(source, coded(vectors, np.column_stack([starts, starts + 100])))
    return nearest.hits()


def test_the_nearest_window_and_its_cosine_are_those_of_the_full_vectors():
    found = hits()
    assert found.searched == len(LIBRARY)
    assert (found.sources[:, 0] * 10 + found.spans[:, 0, 0] // 10_000).tolist() == WANTED.tolist()
    assert found.cosines[:, 0] == pytest.approx((QUERIES * LIBRARY[WANTED]).sum(axis=1), abs=0.06)
    assert (np.diff(found.cosines) <= 0).all()


def test_an_excluded_source_is_never_hit():
    source = WANTED[0] // 10
    assert source not in hits(excluded=[source]).sources


def test_neighbouring_windows_are_one_place_and_far_ones_are_rivals():
    copies = np.tile(QUERIES[0], (10, 1))
    assert hits(copies, step=100).sources[0].tolist() == [0] + [-1] * (KEPT - 1)
    assert hits(copies).sources[0].tolist() == [0] * 10 + [-1] * (KEPT - 10)
