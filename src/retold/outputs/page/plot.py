"""Each sentence's likeness to its nearest neighbour in the candidate sources (Almquist and Karlgren 2011).

A document's candidates are the files that it has a passage from, each taken whole.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retold.checking.findings import Checked, Findings, Stretch
from retold.checking.flags import flagged
from retold.neighbours.word_space import Vectors, WordSpace, train, unit
from retold.text.disguise import undisguise
from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans
from retold.text.words import words

Numbers = NDArray[np.int64]

BANDS = {"Nearly the same words": 85, "Many of the same words": 55, "Little in common": 0}
"""What a likeness means, each from its lowest value in hundredths."""
MOST_SOURCES = 10
"""A document is compared with so many of its sources, those with the most matched words."""

# So little text gives only its commonest words a usable context. Any other word stands for itself.
_SPACE = {"dimensions": 256, "non_zeros": 8, "window": 2, "vocabulary": 500}
_TRAINING_CHARACTERS = 2_000_000
_COMMON = 0.001  # a word with this share of the text weighs half
_FEWEST_WORDS = 4  # shorter sentences, such as headings, are alike by chance
_NEAREST = 3  # sources kept for each sentence, so that the plot can follow when a reader leaves some out
_BLOCK = 256


@dataclass(frozen=True)
class Plot:
    spans: Numbers
    """The start and end of each sentence."""
    sources: list[str]
    nearest: Numbers
    """For each sentence, the places in `sources` of those with the most alike sentence, the best first."""
    scores: Vectors
    """The likeness in each of those, from 0 to 1."""


class _Sentences(NamedTuple):
    spans: Numbers
    vectors: Vectors


def plots(findings: Findings) -> dict[str, Plot]:
    """By path, a plot for each document that has a passage and a sentence."""
    documents = {each.path: each for each in findings.documents}
    candidates = {path: _candidates(each) for path, each in documents.items() if each.passages}
    if not candidates:
        return {}
    users = defaultdict(list)
    for path, sources in candidates.items():
        for source in sources:
            users[source].append(path)
    known = _texts(findings)
    texts = {path: known[path] for path in (*candidates, *users)}
    space = _space(list(texts.values()))
    ours = {
        path: _sentences(texts[path], each.left_out, space)
        for path, each in documents.items()
        if path in texts
    }
    scores = {}
    for source, paths in users.items():  # so that only one source's vectors are in memory
        theirs = ours.get(source) or _sentences(texts[source], (), space)
        for path in paths:
            scores[path, source] = _likeness(ours[path].vectors, theirs.vectors)
    return {
        path: _plot(ours[path].spans, sources, np.column_stack([scores[path, each] for each in sources]))
        for path, sources in candidates.items()
        if len(ours[path].spans)
    }


def _candidates(document: Checked) -> list[str]:
    totals: Counter[str] = Counter()
    for match in document.passages:
        totals[match.source] += match.words
    listed = [source for source, _ in totals.most_common()]
    return list(dict.fromkeys(listed + [match.source for match in document.alternatives]))[:MOST_SOURCES]


def _texts(findings: Findings) -> dict[str, str]:
    """By path. Of a source that only repeats what others have, the findings may hold just the passages."""
    whole = {**findings.source_texts, **{each.path: each.text for each in findings.documents}}
    parts: dict[str, dict[str, None]] = defaultdict(dict)
    for document in findings.documents:
        for match in (*document.passages, *document.alternatives):
            if match.source not in whole:
                parts[match.source][match.source_text] = None
    return whole | {path: "\n".join(each) for path, each in parts.items()}


def _space(texts: Sequence[str]) -> WordSpace:
    """Centred, and with frequent words weighted down: or else all sentences of a long text score about 1."""
    starts = [undisguise(text[: max(1000, _TRAINING_CHARACTERS // len(texts))]) for text in texts]
    space = train(lambda: starts, **_SPACE)
    weights = (_COMMON / (_COMMON + space.shares)).astype(np.float32)
    return replace(space, vectors=unit(space.vectors - space.vectors.mean(axis=0)), scales=weights)


def _sentences(text: str, left_out: Iterable[Stretch], space: WordSpace) -> _Sentences:
    """Without those that are short, or mostly ignored or common text."""
    text = undisguise(text)
    plain, found = normalise(text), words(text)
    listed = [plain.span(start, end) for start, end in sentence_spans(plain.text) if start < end]
    spans = np.array(listed, dtype=np.int64).reshape(-1, 2)
    starts = np.append(found.starts.searchsorted(spans[:, 0]), len(found))
    own = ~flagged(found, [(each.start, each.end) for each in left_out])
    counts = np.diff(np.append(0, own.cumsum())[starts])
    kept = (counts >= _FEWEST_WORDS) & (2 * counts > np.diff(starts))
    return _Sentences(spans[kept], space.centroids(found.hashes, starts)[kept])


def _likeness(ours: Vectors, theirs: Vectors) -> Vectors:
    best = np.zeros(len(ours), dtype=np.float32)
    for start in range(0, len(ours), _BLOCK):
        best[start : start + _BLOCK] = (ours[start : start + _BLOCK] @ theirs.T).max(axis=1, initial=0)
    return best.clip(max=1)


def _plot(spans: Numbers, sources: list[str], scores: Vectors) -> Plot:
    nearest = np.argsort(-scores.round(2), axis=1, kind="stable")[:, :_NEAREST]
    return Plot(spans, sources, nearest, np.take_along_axis(scores, nearest, axis=1))
