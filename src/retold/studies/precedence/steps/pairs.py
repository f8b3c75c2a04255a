"""The pairs of every corpus as one table, each marked as held out or not."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.learning.folds import assign_folds, connected_groups
from retold.studies.corpora.overlap import sharing
from retold.studies.evaluation.record import Record
from retold.studies.precedence.versions import Corpus
from retold.text.words import shingles, words


def run(
    *,
    corpora: list[Path],
    formats: dict[str, str],
    sets: dict[str, dict[str, Any]],
    folds: int,
    seed: int,
    shared_run: int,
    pairs: Path,
) -> Record:
    rows, sources = [], dict[str, str]()
    for path in corpora:
        corpus = Corpus.stored(path, formats[path.stem])
        for name, chosen in sets.items():
            if path.stem in chosen["corpora"]:
                unrelated = chosen.get("independent", [])
                found, texts = corpus.versions(chosen["kinds"] + unrelated)
                sources |= {f"{path.stem}/{source}": text for source, text in texts.items()}
                rows += [
                    vars(pair)
                    | {"set": name, "source": f"{path.stem}/{pair.source}"}
                    | {"independent": pair.kind in unrelated}
                    for pair in found
                ]
    table = pd.DataFrame(rows)
    hashes = {side: [words(text).hashes for text in table[side]] for side in ("original", "rewritten")}
    verbatim = np.array([np.array_equal(*pair) for pair in zip(*hashes.values(), strict=True)])
    links = [*sharing(list(table["original"]), shared_run)]
    links += _found_in_sources(hashes["original"], list(table["source"]), sources, shared_run)
    table["group"] = connected_groups(len(table), [list(table["source"]), list(table["writer"])], links)
    table["held_out"] = _held_out(table, folds, seed)
    table[~verbatim].reset_index(drop=True).to_parquet(pairs, compression="zstd")

    metrics: dict[str, float] = {}
    for name, part in table[~table["independent"]].assign(verbatim=pd.Series(verbatim)).groupby("set"):
        kept = part[~part["verbatim"]]
        counts = {"pairs": len(kept), "groups": kept["group"].nunique(), "held_out": kept["held_out"].sum()}
        counts |= {"verbatim": len(part) - len(kept), "not_english": (kept["language"] != "en").sum()}
        metrics |= {f"{name}.{key}": int(count) for key, count in counts.items()}
    return Record(metrics)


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


def _held_out(table: pd.DataFrame, folds: int, seed: int) -> NDArray[np.bool_]:
    """The last fold of each set, which never gets its largest group. A group keeps the side it was first given."""
    side: dict[int, bool] = {}
    for name, part in table.groupby("set"):
        groups = part["group"].to_numpy()
        if (count := min(folds, len(set(groups)))) < 2:
            raise RetoldError(f"direction.sets.{name}: all its pairs share a source, so none can be held out")
        for group, fold in zip(groups, assign_folds(groups, count, seed), strict=True):
            side.setdefault(group, fold == count - 1)
    return table["group"].map(side).to_numpy(bool)
