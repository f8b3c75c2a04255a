from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from retold.errors import RetoldError
from retold.learning import ngrams
from retold.learning.ngrams import Ngrams, count_ngrams
from retold.learning.weights import read_weights, write_weights
from retold.text.words import words

TEXTS = ["the cat sat on the mat"] * 16 + ["the dog sat on a log"] * 4 + ["a zebra"]


def hashed(text):
    return words(text).hashes


@pytest.fixture
def model():
    return count_ngrams(map(hashed, TEXTS))


def test_counts_are_those_of_the_texts(model):
    assert model.total == 122
    assert model.word_counts(hashed("Cat dog zebra unicorn")).tolist() == [16, 4, 0, 0]
    assert model.bigram_counts(hashed("the cat the dog")).tolist() == [0, 16, 0, 4]
    assert model.bigram_counts(hashed("mat the")).tolist() == [0, 0]


def test_chances_after_a_word_sum_to_about_one(model):
    vocabulary = set(" ".join(TEXTS).split())
    total = sum(2 ** -model.surprisal(hashed(f"the {word}"))[1] for word in vocabulary)
    assert total == pytest.approx(1, abs=0.1)


def test_shuffled_and_unknown_words_surprise(model):
    assert model.surprisal(hashed("the cat sat")).sum() < model.surprisal(hashed("sat cat the")).sum()
    unknown = hashed("unicorn griffin")
    assert model.surprisal(unknown) == pytest.approx([np.log2(244)] * 2)


def test_counting_in_batches_agrees_with_a_counter(monkeypatch):
    monkeypatch.setattr(ngrams, "_BATCH_WORDS", 500)
    tokens = hashed(" ".join(f"w{n}" for n in np.random.default_rng(0).zipf(1.5, 20_000)))
    model = count_ngrams(np.split(tokens, 100), least=1)
    exact = Counter(pair for text in np.split(tokens, 100) for pair in pairwise(text.tolist()))
    expected = [exact[pair] for pair in pairwise(tokens[:200].tolist())]
    assert model.bigram_counts(tokens[:200])[1:] == pytest.approx(expected, rel=0.1)


def test_only_the_commonest_are_kept():
    model = count_ngrams(map(hashed, TEXTS), most_words=3)
    assert (model.word_counts(hashed("the sat on cat")) > 0).tolist() == [True, True, True, False]


@pytest.mark.parametrize("text", ["", "one", "one two"])
def test_nothing_counted_still_answers(text):
    assert np.isfinite(count_ngrams([]).surprisal(hashed(text))).sum() == len(text.split())


def test_a_model_survives_its_file_and_damage_is_reported(model, tmp_path):
    def reread(arrays):
        write_weights(tmp_path / "model.npz", "test", 1, {}, arrays)
        with read_weights(tmp_path / "model.npz", "test", 1) as (_, stored):
            return Ngrams.from_arrays(stored)

    text = hashed("the dog sat on the zebra")
    assert reread(model.arrays()).surprisal(text).tolist() == model.surprisal(text).tolist()
    with pytest.raises(RetoldError, match="damaged"):
        reread(model.arrays() | {"ngrams_words_levels": np.zeros(3, np.uint8)})
