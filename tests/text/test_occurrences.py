import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from retold.text.occurrences import occurrences, shared

# Few values, so that they repeat, and some that differ only in their high bits.
HASHES = st.lists(st.sampled_from([0, 1, 2, 3, 2**63, 2**63 + 1, 2**64 - 1]), max_size=20)


@given(HASHES, HASHES)
def test_following_the_places_visits_every_match(ours, theirs):
    hashes = ours + theirs
    found = occurrences(np.array(hashes, np.uint64), len(ours)).tolist()
    for place, value in enumerate(hashes):
        later = [each for each in range(max(len(ours), place + 1), len(hashes)) if hashes[each] == value]
        assert found[place] == [(*later, -1)[0], len(later)]


@given(HASHES, HASHES)
def test_shared_hashes_are_those_that_the_other_side_has(ours, theirs):
    flags = shared(np.array(ours, np.uint64), np.array(theirs, np.uint64))
    assert flags.tolist() == [each in theirs for each in ours]
