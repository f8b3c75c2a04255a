"""Groups of related pairs, and which of them are held out of training."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.learning.folds import assign_folds, connected_groups
from retold.studies.corpora.overlap import sharing
from retold.text.words import shingles, words


def split(table: pd.DataFrame, sources: dict[str, str], run: int, folds: int, seed: int) -> pd.DataFrame:
    """Add the columns `group` and `held_out`. `sources` has the whole text of each pair's source.

    Pairs are in one group if they share a source, a writer, or `run` running words of an original.
    """
    originals = list(table["original"])
    links = [*sharing(originals, run)]
    links += _found_in_sources(
        [words(text).hashes for text in originals], list(table["source"]), sources, run
    )
    table = table.assign(
        group=connected_groups(len(table), [list(table["source"]), list(table["writer"])], links)
    )
    return table.assign(held_out=last_fold(table, folds, seed))


def _found_in_sources(
    originals: list[NDArray[np.uint64]], homes: list[str], sources: dict[str, str], run: int
) -> list[Any]:
    """Links from each source's first pair to the originals that it holds: corpora share books by other names."""
    runs = [shingles(hashes, run) for hashes in originals]
    values, owners = np.concatenate(runs), np.repeat(np.arange(len(runs)), [len(each) for each in runs])
    order = values.argsort(kind="stable")
    values, owners = values[order], owners[order]
    first = {home: row for row, home in reversed(list(enumerate(homes)))}
    links = []
    for name, text in sources.items():
        # Every other run is enough to find a passage, at half the cost.
        held = np.sort(shingles(words(text).hashes, run)[::2])
        places = values.searchsorted(held).clip(max=len(values) - 1)
        links += [(first[name], row) for row in np.unique(owners[places[values[places] == held]])]
    return links


def last_fold(table: pd.DataFrame, folds: int, seed: int) -> NDArray[np.bool_]:
    """The last fold of each set, which never gets its largest group. A group keeps the side it was first given."""
    side: dict[int, bool] = {}
    for name, part in table.groupby("set"):
        groups = part["group"].to_numpy()
        if (count := min(folds, len(set(groups)))) < 2:
            raise RetoldError(f"direction.sets.{name}: all its pairs share a source, so none can be held out")
        for group, fold in zip(groups, assign_folds(groups, count, seed), strict=True):
            side.setdefault(group, fold == count - 1)
    return table["group"].map(side).to_numpy(bool)
