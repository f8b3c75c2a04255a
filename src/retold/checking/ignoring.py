"""Finding the text of `--ignore` files in a document, also where the writer copied it with slips."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from retold.checking.flags import Flags
from retold.text.disguise import undisguise
from retold.text.spans import runs
from retold.text.words import Words, shingles, words

IGNORED_RUN = 5
"""So many words in a row must be exact before anything is ignored."""

_SLIP = 2  # the most words in a row that may be changed, added or dropped
_AFTER_SLIP = 2  # so many exact words must follow one
_SKIPS = sorted(product(range(_SLIP + 1), repeat=2), key=sum)


class IgnoredText:
    """Texts that do not count, such as an assignment's prompt. It is false if they are too short to be found."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        # Zeros part the texts by more than a slip can bridge.
        between = np.zeros(_SLIP + 1, np.uint64)
        hashes = [words(undisguise(text)).hashes for text in texts]
        joined = np.concatenate([between, *(part for each in hashes for part in (each, between))])
        self._usable = any(len(each) >= IGNORED_RUN for each in hashes)
        self._runs, self._places = np.unique(shingles(joined, IGNORED_RUN), return_index=True)
        self._forwards = joined.tolist()
        self._backwards = self._forwards[::-1]

    def __bool__(self) -> bool:
        return self._usable

    def flags(self, found: Words) -> Flags:
        """For each of a document's words, whether it is ignored."""
        flags = np.zeros(len(found), dtype=bool)
        if not self:
            return flags
        ours = shingles(found.hashes, IGNORED_RUN)
        nearest = self._runs.searchsorted(ours).clip(max=len(self._runs) - 1)
        forwards, backwards, reach = found.hashes.tolist(), found.hashes[::-1].tolist(), 0
        for here in np.flatnonzero(self._runs[nearest] == ours).tolist():
            if here + IGNORED_RUN > reach:
                there = int(self._places[nearest[here]])
                after = _follow(forwards, here, self._forwards, there)
                flags[here:after] = True
                if here >= reach:
                    back = _follow(backwards, len(found) - here, self._backwards, len(self._forwards) - there)
                    flags[len(found) - back : here] = True
                reach = after
        for start, stop in runs(~flags):
            flags[start:stop] = start > 0 and stop < len(flags) and stop - start <= _SLIP
        return flags


def _follow(ours: Sequence[int], here: int, theirs: Sequence[int], there: int) -> int:
    """The place in `ours` at which it stops following `theirs`, from these two places on and across slips."""
    while True:
        for added, dropped in _SKIPS:
            size = _AFTER_SLIP if added or dropped else 1
            next_words = ours[here + added : here + added + size]
            if len(next_words) == size and next_words == theirs[there + dropped : there + dropped + size]:
                here, there = here + added + size, there + dropped + size
                break
        else:
            return here
