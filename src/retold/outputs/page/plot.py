"""The nearest-neighbour scores of each document's sentences, against the source passages matched to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from retold.checking.findings import Checked
from retold.neighbours.nearest import Sentences, nearest, semantic
from retold.neighbours.word_space import Vectors, WordSpace, train, unit
from retold.outputs.page.style import Styler, styler
from retold.text.disguise import undisguise
from retold.text.normalise import normalise
from retold.text.sentences import sentence_spans
from retold.text.words import words

Spans = NDArray[np.int64]

# So little text gives only its commonest words a usable context. Any other word stands for itself.
_SPACE = {"dimensions": 256, "non_zeros": 8, "window": 2, "vocabulary": 500}
_SHOWN = ("semantic", "stylometric")
_COMMON = 0.001  # a word with this share of the text weighs half
_MOST_PAIRS = 25_000_000  # of sentences in one plot; beyond it, neighbouring sentences are taken together


@dataclass(frozen=True)
class Plot:
    spans: Spans
    """The start and end of each point's text."""
    step: int
    """Sentences to a point."""
    scores: dict[str, Vectors]


def plots(documents: Sequence[Checked], stylometric: bool) -> tuple[dict[str, Plot], str]:
    """A plot for each document that has passages, by path; and if they lack style, why."""
    matched = [each for each in documents if each.passages]
    if not matched:
        return {}, ""
    texts = [undisguise(each.text) for each in matched]
    sources = [
        [undisguise(text) for text in dict.fromkeys(match.source_text for match in each.passages)]
        for each in matched
    ]
    taken = list(dict.fromkeys(text for each in sources for text in each))
    space = _space([*texts, *taken])
    size = sum(each.words for each in matched) + sum(len(text.split()) for each in sources for text in each)
    style = styler(size) if stylometric else "it was not asked for"
    annotate, why = (None, style) if isinstance(style, str) else (style, "")
    drawn = {
        document.path: _plot(text, passages, space, annotate)
        for document, text, passages in zip(matched, texts, sources, strict=True)
    }
    return drawn, why


def _space(texts: Sequence[str]) -> WordSpace:
    """Centred, and with frequent words weighted down: or else all sentences of a long text score about 1."""
    space = train(lambda: texts, **_SPACE)
    weights = (_COMMON / (_COMMON + space.shares)).astype(np.float32)
    return replace(space, vectors=unit(space.vectors - space.vectors.mean(axis=0)), scales=weights)


def _plot(text: str, passages: Sequence[str], space: WordSpace, annotate: Styler | None) -> Plot:
    source, ours = "\n".join(passages), _spans(text)
    offsets = np.cumsum([0, *(len(passage) + 1 for passage in passages[:-1])])
    theirs = np.concatenate([_spans(passage) + at for passage, at in zip(passages, offsets, strict=True)])
    step = 1 + int((len(ours) * len(theirs) / _MOST_PAIRS) ** 0.5)
    ours, theirs = _together(ours, step), _together(theirs, step)
    compared = _sentences(text, ours, annotate), [_sentences(source, theirs, annotate)], space
    scores = nearest(*compared) if annotate else {"semantic": semantic(*compared)}
    return Plot(ours, step, {name: scores[name].clip(0, 1) for name in _SHOWN if name in scores})


def _spans(text: str) -> Spans:
    plain = normalise(text)
    return np.array([plain.span(start, end) for start, end in sentence_spans(plain.text) if start < end])


def _together(spans: Spans, step: int) -> Spans:
    firsts = np.arange(0, len(spans), step)
    return np.column_stack([spans[firsts, 0], spans[(firsts + step).clip(max=len(spans)) - 1, 1]])


def _sentences(text: str, spans: Spans, annotate: Styler | None) -> Sentences:
    found = words(text)
    starts = np.append(found.starts.searchsorted(spans[:, 0]), len(found))
    if annotate is None:
        return Sentences(found.hashes, starts, np.zeros((len(spans), 1), dtype=bool))
    return Sentences(found.hashes, starts, annotate([text[start:end] for start, end in spans.tolist()]))
