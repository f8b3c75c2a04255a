"""What alignment finds in the held-out exercises, by words alone and with meaning."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import pandas as pd

from retold.alignment.aligner import Passage, align_readings
from retold.alignment.model import Model
from retold.alignment.reading import read_undisguised
from retold.meaning.pair.matcher import Matcher
from retold.pan.pairs import Pair
from retold.studies.meaning.pair_exercises import HONEST

_WAYS = ("by_words", "with_meaning")


def measure(pairs: Iterable[Pair], aligner: Model, matcher: Matcher) -> dict[str, Any]:
    """Honest pairs are counted if they get a passage. For the others, shares are of the text's characters."""
    reading_of, honest, reused = cache(read_undisguised), [], []
    for pair in pairs:
        readings = reading_of(pair.text), reading_of(pair.source)
        by_words = align_readings(*readings, aligner)
        passages = matcher(*readings, by_words)
        task, _, kind = pair.group.partition(".")
        if task == HONEST:
            by_meaning = any(each.sentences for each in passages)
            honest.append({"kind": kind, "pairs": 1, "by_words": bool(by_words), "by_meaning": by_meaning})
            continue
        form, _, kind = kind.partition(".")
        for way, found in zip(_WAYS, (by_words, passages), strict=True):
            reused.append({"task": task, "form": form, "way": way, "kind": kind} | _characters(pair, found))
    counts = pd.DataFrame(honest).groupby("kind").sum()
    counts.loc["all"] = counts.sum()
    groups = pd.DataFrame(reused).groupby(["task", "form", "way"])
    return {HONEST: counts.to_dict("index")} | {
        ".".join(map(str, key)): _shares(rows) for key, rows in groups
    }


def _characters(pair: Pair, passages: list[Passage]) -> dict[str, Any]:
    true = pair.cases[0].passage
    found = sum(max(0, min(each.end, true.end) - max(each.start, true.start)) for each in passages)
    beside = sum(each.end - each.start for each in passages) - found
    return {"found": found / len(true), "beside": beside, "surrounding": len(pair.text) - len(true)}


def _shares(rows: pd.DataFrame) -> dict[str, Any]:
    by_kind = rows.groupby("kind")["found"].mean()
    return {
        "pairs": len(rows),
        "found": float(by_kind.mean()),
        "worst": float(by_kind.min()),
        "surrounding_marked": float(rows["beside"].sum() / max(1, rows["surrounding"].sum())),
        "by_kind": by_kind.to_dict(),
    }
