import numpy as np

from retold.meaning.chains import chains


def found(cells, shape=(12, 30), skip=0.1):
    gains = np.full(shape, -0.4, np.float32)
    gains[tuple(np.transpose(cells))] = 0.4
    return sorted(each.tolist() for each in chains(gains, np.full(shape[0], skip, np.float32), 0.5))


def test_a_chain_goes_through_a_split_a_swap_and_a_sentence_of_the_writers_own():
    cells = [[1, 3], [2, 4], [3, 4], [4, 6], [5, 5], [7, 7]]
    assert found(cells) == [cells]


def test_far_places_of_the_source_are_two_chains():
    one, other = [[0, 20], [1, 21], [2, 22]], [[3, 2], [4, 3]]
    assert found(one + other) == [one, other]


def test_single_sentences_far_apart_are_no_chain():
    assert found([[0, 20], [5, 2], [11, 12]]) == []
