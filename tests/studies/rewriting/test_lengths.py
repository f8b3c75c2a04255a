import numpy as np
import pandas as pd
import pytest

from retold.errors import RetoldError
from retold.studies.rewriting.lengths import has_mirror_image, length_matched


def dataset(lengths, folds):
    texts = ["x" * length for pair in lengths for length in pair]
    return pd.DataFrame({"text": texts, "fold": np.repeat(folds, 2), "example": False})


def test_a_pair_is_kept_only_with_its_mirror_image_in_the_same_fold():
    lengths = [(100, 200), (201, 100), (205, 101), (300, 400), (400, 300), (50, 50)]
    table = dataset(lengths, [0, 0, 0, 0, 1, 2])
    assert np.flatnonzero(has_mirror_image(table)).tolist() == [0, 1, 2, 3, 10, 11]
    with pytest.raises(RetoldError, match="in some fold no pairs match"):
        length_matched(table)


def test_originals_cut_to_set_lengths_no_longer_stand_out():
    random = np.random.default_rng(0)
    originals = random.choice([250, 600], 2000) + random.integers(50, size=2000)
    rewrites = (originals * random.lognormal(-0.05, 0.2, 2000)).astype(int)
    whole = dataset(zip(originals, rewrites, strict=True), np.arange(2000) % 2)

    def shortcuts(table):
        length = table["text"].str.len().to_numpy()
        uncut = ~((length >= 250) & (length < 300) | (length >= 600) & (length < 650))
        return uncut[1::2].mean() - uncut[0::2].mean(), np.sign(length[0::2] - length[1::2]).mean()

    assert min(shortcuts(whole)) > 0.15
    matched = length_matched(whole)
    assert len(matched) > 600
    assert shortcuts(matched)[0] < shortcuts(whole)[0] / 4 and shortcuts(matched)[1] == 0
