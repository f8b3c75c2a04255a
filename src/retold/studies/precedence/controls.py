"""Further tests made from the held-out pairs: short passages, and pairs that have no direction."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np
import pandas as pd

from retold.precedence.examples import Draft, mismatched, siblings
from retold.precedence.variants import Aligned, shortened
from retold.studies.precedence.examples import given
from retold.studies.precedence.honest import HONEST

# From each set.
_MOST_PAIRS = 100


def variants(table: pd.DataFrame, seed: int) -> Iterator[tuple[str, pd.DataFrame]]:
    """Some of each set's rewrites as a passage of 20 to 150 words, and with clauses cut from either text."""
    random, rows = np.random.default_rng(seed), _sample(table, seed)
    pairs = list(zip(rows["original"], rows["rewritten"], strict=True))
    made = {
        "passages": [Aligned(*pair).passage(random) for pair in pairs],
        "shortened": [shortened(pair, random) for pair in pairs],
    }
    for name, texts in made.items():
        yield name, rows.assign(original=[each[0] for each in texts], rewritten=[each[1] for each in texts])


def without_direction(
    table: pd.DataFrame, modern: Collection[str], seed: int
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Named tables of pairs on which every verdict is a false one."""
    random, rows, both = np.random.default_rng(seed), _sample(table, seed), list(siblings(given(table)))
    recent = [each for each in both if each.kinds[0] in modern]
    yield "siblings", _table(recent)
    yield (
        "sibling_passages",
        _table(each._replace(texts=Aligned(*each.texts).passage(random)) for each in recent),
    )
    yield "other_siblings", _table(each for each in both if each.kinds[0] not in modern)
    for kind, part in table[table["set"] == HONEST].groupby("kind"):
        yield f"honest_{kind}", part
    yield "independent", table[table["independent"] & (table["set"] != HONEST)]

    rows = rows[rows["language"] == "en"]
    batches = (
        [Draft(each[:2], "rewrite", (each.kind, each.kind), each.group) for each in given(part)]
        for _, part in rows.groupby("set")
    )
    yield "same_topic", _table(draft for batch in batches for draft in mismatched(batch))
    others = rows.groupby("set")[["rewritten", "group"]].shift(1)
    yield (
        "unrelated",
        rows.assign(rewritten=others["rewritten"])[
            others["group"].notna() & (others["group"] != rows["group"])
        ],
    )


def _sample(table: pd.DataFrame, seed: int) -> pd.DataFrame:
    return table[~table["independent"]].sample(frac=1, random_state=seed).groupby("set").head(_MOST_PAIRS)


def _table(drafts: Iterable[Draft]) -> pd.DataFrame:
    rows = [(*each.texts, each.kinds[0], each.group) for each in drafts]
    return pd.DataFrame(rows, columns=["original", "rewritten", "set", "group"])
