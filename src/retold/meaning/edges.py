"""Where a passage's sentences lie. The last is cut where it runs into the writer's own without a full stop."""

import re

import numpy as np
from numpy.typing import NDArray

from retold.meaning.encoding.encoder import Remembering
from retold.meaning.encoding.units import cut
from retold.meaning.passages import Counterparts
from retold.meaning.regions import Region

_SPACE_BEFORE_WORD = re.compile(r"\s+(?=[^\W\d])")
_SHORTEST_REST = 20  # characters
_UNRELATED = 0.35  # the cosine with the source's sentences below which the rest is not from them
_NEARBY = 1  # sentences on each side of the counterpart


def counterparts(region: Region, cells: NDArray[np.int64], encoder: Remembering) -> tuple[Counterparts, ...]:
    spans = np.hstack([region.ours.spans[cells[:, 0]], region.theirs.spans[cells[:, 1]]])
    spans[-1, 1] = _end(region, cells[-1, 0], cells[-1, 1], encoder)
    return tuple(Counterparts(*each) for each in spans.tolist())


def _end(region: Region, row: int, column: int, encoder: Remembering) -> int:
    """Before a capital from which the sentence has nothing to do with the source, while its start has."""
    (start, end), text = region.ours.spans[row], region.query.text
    sentence = text[start:end]
    gaps = [
        gap
        for gap in _SPACE_BEFORE_WORD.finditer(sentence, 0, len(sentence) - _SHORTEST_REST)
        if sentence[gap.end()].isupper()
    ]
    if not gaps:
        return int(end)
    theirs = encoder.encode(region.theirs.texts[max(0, column - _NEARBY) : column + _NEARBY + 1])
    parts = [
        " ".join(cut(part)[1]) for gap in gaps for part in (sentence[: gap.start()], sentence[gap.end() :])
    ]
    heads, rests = (encoder.encode(parts) @ theirs.T).max(axis=1).reshape(-1, 2).T
    whole = (encoder.encode([region.ours.texts[row]]) @ theirs.T).max()
    gains = np.where((rests < _UNRELATED) & (heads > whole - 0.05), heads - rests, 0)
    return int(start + gaps[gains.argmax()].start() if gains.max() > 0 else end)
