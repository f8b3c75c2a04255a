"""Which sentences in and around a believed chain are part of its passage, and which are the writer's own."""

import numpy as np
from numpy.typing import NDArray

from retold.learning.network import Matrix
from retold.meaning.chains import Chain
from retold.meaning.encoding.encoder import Remembering
from retold.meaning.encoding.transformer import unit_rows
from retold.meaning.regions import Region, weights

FEATURES = 45

_OWN_SENTENCE = -0.5  # the tagger's logit below which a sentence inside a passage is left unmarked
_REACH = 4  # sentences beyond the chain that may belong to it
_OUTSIDE = 12  # sentences on each side that show what else the document is about


def candidates(region: Region, chain: Chain) -> NDArray[np.int64]:
    """Each sentence in or near the chain, with its counterpart: the chain's, or else the likeliest nearby."""
    rows = np.arange(max(0, chain[0, 0] - _REACH), min(len(region.ours), chain[-1, 0] + 1 + _REACH))
    expected = np.interp(rows, *chain.T)
    away = np.abs(np.arange(len(region.theirs)) - expected[:, None])
    columns = (region.gains[rows] - 0.01 * away - (away > 2 * _REACH)).argmax(axis=1)
    columns[chain[:, 0] - rows[0]] = chain[:, 1]
    return np.column_stack([rows, columns])


def describe(region: Region, chain: Chain, cells: NDArray[np.int64], encoder: Remembering) -> Matrix:
    """A row for each of the `candidates`."""
    rows, columns = cells.T
    ours, theirs, whole = region.ours, region.theirs, region.query.sentences
    in_chain, weight = np.isin(rows, chain[:, 0]), weights(ours)[rows]
    low, high = chain[:, 1].min(), chain[:, 1].max()
    before, after = np.maximum(chain[0, 0] - rows, 0), np.maximum(rows - chain[-1, 0], 0)
    first, stop = region.rows[0] + rows[0], region.rows[0] + rows[-1] + 1
    outside = sum(
        each.sums().sum(axis=0)
        for each in (
            whole.part(max(0, first - _OUTSIDE), first),
            whole.part(stop, min(len(whole), stop + _OUTSIDE)),
        )
    )
    static, their_static = ours.sums()[rows], theirs.sums()[low : high + 1].sum(axis=0)
    encoded = encoder.encode(ours.texts)[rows]
    their_encoded = weights(theirs)[low : high + 1] @ encoder.encode(theirs.texts[low : high + 1])
    inner, inner_static = encoded * (weight * in_chain)[:, None], static * in_chain[:, None]
    own = [
        region.alike.encoded[rows, columns],
        region.alike.tokens[rows, columns],
        encoded @ unit_rows(their_encoded),
        (encoded * unit_rows(inner.sum(axis=0) - inner)).sum(axis=1),
        unit_rows(static) @ unit_rows(their_static),
        unit_rows(static) @ unit_rows(np.asarray(outside)),
        np.log(ours.lengths[rows] + 1),
        np.array([text[-1] in '.!?"。।' for text in ours.texts])[rows],
    ]
    # The neighbour that lies towards the chain's middle, and the one that lies away from it.
    inwards = np.where(rows < chain[:, 0].mean(), 1, -1)
    neighbours = [np.clip(np.arange(len(rows)) + step * inwards, 0, len(rows) - 1) for step in (1, -1)]
    room = np.where(
        inwards > 0, region.columns[0] + low, len(region.source_sentences) - 1 - region.columns[0] - high
    )
    features = [
        *own,
        *(each[other] for other in neighbours for each in own),
        in_chain,
        in_chain[neighbours[0]],
        in_chain[neighbours[1]],
        neighbours[1] == np.arange(len(rows)),
        inwards,
        before + after,
        np.minimum(np.minimum(rows - chain[0, 0], chain[-1, 0] - rows), 3).clip(0),
        np.minimum(room, 4),
        np.clip((columns[neighbours[0]] - columns) * inwards, -3, 4),
        (columns[neighbours[0]] - columns) * inwards == 1,
        region.gains[rows, columns],
        region.alike.static[rows, columns],
        region.alike.pairs[rows, columns],
        np.log((ours.lengths[rows] + 3) / (theirs.lengths[columns] + 3)),
        (unit_rows(static) * unit_rows(inner_static.sum(axis=0) - inner_static)).sum(axis=1),
        unit_rows(inner_static.sum(axis=0)) @ unit_rows(np.asarray(outside)),
        bool(np.any(outside)),
        region.alike.encoded[chain[:, 0], chain[:, 1]].mean(),
        region.alike.tokens[chain[:, 0], chain[:, 1]].mean(),
        np.log(len(chain)),
        np.log(ours.lengths[chain[:, 0]].sum() / (theirs.lengths[low : high + 1].sum() + 1) + 0.01),
    ]
    return np.stack(np.broadcast_arrays(*features), axis=1, dtype=np.float32)


def chosen(region: Region, cells: NDArray[np.int64], logits: Matrix) -> NDArray[np.int64]:
    """The run of `cells` that the tagger is surest of, without the writer's own sentences inside it."""
    usable = region.query.usable[region.rows[0] + cells[:, 0]]
    totals = np.cumsum([0, *np.clip(logits, -3, 3) * usable])
    stop = int((totals - np.minimum.accumulate(totals)).argmax())
    first = stop - int(totals[stop::-1].argmin())
    return cells[first:stop][(usable & (logits > _OWN_SENTENCE))[first:stop]]
