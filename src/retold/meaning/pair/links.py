"""Links: the pairs of a sentence of the text and one of the source that may match, and the evidence for each.

Two texts on one subject are alike everywhere. So a link is measured against its rivals, which are the next best
matches of either sentence, and by whether the sentences before and after it match too.
"""

from dataclasses import dataclass

import numpy as np

from retold.learning.linear import sigmoid
from retold.learning.network import Matrix
from retold.meaning.pair.sentences import Indices, Sentences, shared_terms

_LINKS_PER_SENTENCE = 3
_RIVALS = 4
# A text of a few sentences has too few rivals. The missing ones get the cosine of two sentences on one subject.
_USUAL_COSINE = 0.35
_REACH = 3
# Steps from a link, in sentences of the text and of the source. Each group gives its best, forwards and backwards.
_STEPS = (
    ((1, 1),),
    ((1, 0),),
    ((0, 1),),
    ((1, 2), (2, 1)),
    ((2, 2), (2, 3), (3, 2)),
    ((1, -1), (1, -2), (2, -1)),
)
# Rectangles before and after a link, near and wide: the steps to their first and past their last rows and columns.
_AROUND = (((-3, 0), (-5, 2)), ((1, 4), (-1, 6)), ((-8, 0), (-12, 6)), ((1, 9), (-5, 13)))

FEATURES = 7 * 5 + 3 * 2 * len(_STEPS) + 16
CONTEXT_FEATURES = FEATURES + 2 * len(_STEPS) + 12


@dataclass(frozen=True)
class Links:
    text: Sentences
    source: Sentences
    rows: Indices
    """Each link's sentence of the text."""
    columns: Indices
    """Its sentence of the source."""
    features: Matrix
    likeness: Matrix
    """For every pair of sentences: the cosine of their vectors plus that of their stems."""


def link(text: Sentences, source: Sentences) -> Links:
    """Each side needs at least one sentence."""
    cosines = np.matmul(text.vectors, source.vectors.T)
    overlaps = [
        shared_terms(*terms, len(text), len(source)) for terms in zip(text.terms, source.terms, strict=True)
    ]
    stems, bigrams, names = (_overlap(shared, here[0], there[0]) for shared, here, there in overlaps)
    likeness = np.add(cosines, stems)
    margins = np.subtract(likeness, _best_and_rivals(likeness, _USUAL_COSINE)[1][:, None] / 2)
    margins -= _best_and_rivals(likeness.T, _USUAL_COSINE)[1] / 2
    rows, columns = _likeliest(margins)

    features = []
    centred = _centred(text.vectors) @ _centred(source.vectors).T
    for matrix in (cosines, centred, stems, bigrams, names, *_in_threes(text, source, *overlaps[0])):
        usual = _USUAL_COSINE if matrix is cosines else 0
        own = matrix[rows, columns]
        features += [own, *(own - each[rows] for each in _best_and_rivals(matrix, usual))]
        features += [own - each[columns] for each in _best_and_rivals(matrix.T, usual)]
    for matrix, beyond in ((cosines, _USUAL_COSINE), (stems, 0), (margins, 0)):
        features += _neighbours(matrix, rows, columns, beyond)
    features += [np.log1p(shared[rows, columns]) for shared, _, _ in overlaps]
    for totals, places, side in ((overlaps[0][1], rows, text), (overlaps[0][2], columns, source)):
        whole, anywhere = totals[:, places] + 0.1
        features += [np.log(whole), anywhere / whole, overlaps[0][0][rows, columns] / whole]
        features += [np.log(side.letters[places]), (places == 0) | (places == len(side) - 1)]
    features += [np.abs(np.log(text.letters[rows] / source.letters[columns])), margins[rows, columns]]
    features.append(np.log1p(np.minimum(overlaps[2][1][0, rows], overlaps[2][2][0, columns])))
    return Links(text, source, rows, columns, np.stack(features, axis=1, dtype=np.float32), likeness)


def in_context(links: Links, logits: Matrix) -> Matrix:
    """Each link's features, and what a first judgement said of it, of the links around it and of its rivals."""
    rows, columns, own = links.rows, links.columns, sigmoid(logits)
    chances = np.zeros(links.likeness.shape, np.float32)
    chances[rows, columns] = own
    of_rows, of_columns = chances.max(axis=1), chances.max(axis=0)
    features = [
        logits,
        own,
        own - of_rows[rows],
        own - of_columns[columns],
        *_neighbours(chances, rows, columns, 0),
    ]
    # Sums over rectangles, from a table of the sums above and to the left of each cell.
    table = np.pad(chances, ((1, 0), (1, 0))).cumsum(axis=0).cumsum(axis=1)
    for down, across in _AROUND:
        top, bottom = (np.clip(rows + step, 0, len(of_rows)) for step in down)
        left, right = (np.clip(columns + step, 0, len(of_columns)) for step in across)
        total = table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]
        features.append(np.log1p(np.maximum(total, 0)))
    beside = np.pad(of_rows, 1)
    features += [beside[rows], beside[rows + 2], np.log1p(chances.sum(axis=0)[columns] - own)]
    features.append(np.log1p(np.square(of_rows).sum() - np.square(of_rows[rows])))
    return np.hstack([links.features, np.stack(features, axis=1)], dtype=np.float32)


def _neighbours(matrix: Matrix, rows: Indices, columns: Indices, beyond: float) -> list[Matrix]:
    """The matrix's values around each link. `beyond` stands for those past the end of a text."""
    width = matrix.shape[1] + 2 * _REACH
    padded = np.full((len(matrix) + 2 * _REACH, width), beyond, np.float32)
    padded[_REACH:-_REACH, _REACH:-_REACH] = matrix
    places = (rows + _REACH) * width + columns + _REACH
    return [
        np.max([padded.take(places + way * (down * width + across)) for down, across in steps], axis=0)
        for steps in _STEPS
        for way in (1, -1)
    ]


def _best_and_rivals(matrix: Matrix, usual: float) -> tuple[Matrix, Matrix]:
    """For each row, its highest value and the mean of the next few."""
    missing = np.full((len(matrix), max(0, _RIVALS + 1 - matrix.shape[1])), usual, np.float32)
    filled = np.hstack([matrix, missing])
    filled.partition(-_RIVALS - 1, axis=1)
    top = filled[:, -_RIVALS - 1 :]
    return top.max(axis=1), (top.sum(axis=1) - top.max(axis=1)) / _RIVALS


def _in_threes(
    text: Sentences, source: Sentences, shared: Matrix, here: Matrix, there: Matrix
) -> tuple[Matrix, Matrix]:
    """Cosines of vectors and of stems with each sentence's two neighbours added, as a rewrite cuts them anew."""

    def summed(rows: Matrix) -> Matrix:
        sums = rows.copy()
        sums[1:] += rows[:-1]
        sums[:-1] += rows[1:]
        return sums

    cosines = np.matmul(_centred(summed(text.vectors)), _centred(summed(source.vectors)).T)
    return cosines, _overlap(summed(summed(shared).T).T, summed(here[0]), summed(there[0]))


def _overlap(shared: Matrix, here: Matrix, there: Matrix) -> Matrix:
    """The cosine of two sentences' terms, held back a little where they have few."""
    return np.divide(shared, np.sqrt(np.outer(here + 0.3, there + 0.3)))


def _centred(vectors: Matrix) -> Matrix:
    """Without what a text's sentences have in common, which is its subject and its language."""
    rest = vectors - vectors.sum(axis=0) / np.float32(len(vectors) + 4)
    return np.divide(rest, np.linalg.norm(rest, axis=1, keepdims=True) + np.float32(1e-6))


def _likeliest(margins: Matrix) -> tuple[Indices, Indices]:
    """The best few for each sentence of the text, counting in the matches just before and after."""
    support = margins.copy()
    support[1:, 1:] += np.maximum(margins[:-1, :-1], 0) / 2
    support[:-1, :-1] += np.maximum(margins[1:, 1:], 0) / 2
    count = min(_LINKS_PER_SENTENCE, margins.shape[1])
    columns = np.sort(support.argpartition(-count, axis=1)[:, -count:], axis=1)
    return np.arange(len(margins)).repeat(count), columns.ravel()
