"""Splits a dataset's pairs into folds so that related pairs are never on both sides of a split."""

import numpy as np
import pandas as pd

from retold.files.pairs import Pair
from retold.learning.folds import assign_folds, connected_groups
from retold.studies.corpora.overlap import sharing
from retold.studies.corpora.segments import segment_table
from retold.studies.rewriting.examples import EXAMPLES


def split(pairs: list[Pair], folds: int, seed: int, run: int) -> pd.DataFrame:
    """The table of segments with `group` and `fold`, and the paper's examples at its end.

    Pairs form a group if they share a writer, a source document or a run of `run` words of their
    originals. An example gets the fold of its group, so that its own pair is held out with it.
    """
    everything = pairs + EXAMPLES
    keys = [[pair.writer for pair in everything], [pair.source for pair in everything]]
    groups = connected_groups(len(everything), keys, sharing([pair.original for pair in everything], run))
    fold_of = np.zeros(groups.max() + 1, dtype=int)
    fold_of[groups[: len(pairs)]] = assign_folds(groups[: len(pairs)], folds, seed)
    is_example = np.arange(len(everything)) >= len(pairs)
    return segment_table(everything).assign(
        group=groups.repeat(2), fold=fold_of[groups].repeat(2), example=is_example.repeat(2)
    )
