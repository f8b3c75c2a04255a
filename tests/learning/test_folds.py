import numpy as np
import pytest
from scipy.cluster.hierarchy import DisjointSet

from retold.errors import RetoldError
from retold.learning.folds import assign_folds, connected_groups


@pytest.mark.parametrize("seed", range(20))
def test_groups_are_numbered_as_by_scipy(seed):
    """The recorded studies' folds rest on this numbering."""
    random = np.random.default_rng(seed)
    keys, links = random.integers(150, size=100).tolist(), random.integers(100, size=(30, 2))
    expected = DisjointSet(range(100))
    for one, other in [*((item, keys.index(key)) for item, key in enumerate(keys) if key), *links.tolist()]:
        expected.merge(one, other)
    roots = [expected[item] for item in range(100)]
    assert connected_groups(100, [keys], links).tolist() == np.unique(roots, return_inverse=True)[1].tolist()


def test_an_empty_key_relates_nothing():
    assert connected_groups(4, [["", "a", "", "a"]]).tolist() == [0, 1, 2, 1]


def test_named_groups_stay_whole_in_even_folds():
    names = np.repeat(list("abcdefgh"), 5)
    folds = assign_folds(names.tolist(), 4, np.random.default_rng(0))
    assert np.bincount(folds).tolist() == [10] * 4
    assert all(len(set(folds[names == name])) == 1 for name in names)
    assert assign_folds(range(6), 4, seed=None).tolist() == [0, 1, 2, 3, 0, 1]
    with pytest.raises(RetoldError, match="9 folds need 9 unrelated groups"):
        assign_folds(names, 9, 0)
