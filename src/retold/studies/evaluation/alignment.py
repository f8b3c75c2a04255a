"""The measures of any aligner, Retold's or a researcher's, and its score for each pair of documents."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from retold.learning.bootstrap import Estimate, bounded, estimate
from retold.pan.breakdown import Part, report
from retold.pan.pairs import Outcome, Pair
from retold.pan.plagdet import Tally, plagdet_of_sums, tally
from retold.studies.evaluation.intervals import ratio
from retold.studies.evaluation.nesting import flatten


def measure_alignment(pairs: Sequence[Pair], outcomes: Sequence[Outcome], path: Path) -> dict[str, float]:
    """PAN's measures, overall and by the corpus's folders. Intervals resample the suspicious documents.

    Each pair's tally is saved at `path`, for `retold compare`.
    """
    table = pd.DataFrame(map(tally, outcomes)).assign(
        pair=[f"{pair.name} {pair.source_name}" for pair in pairs],
        kind=[pair.group for pair in pairs],
        group=[pair.name for pair in pairs],
    )
    table.round(6).to_parquet(path)
    scored = report(outcomes)
    groups = {name: _figures(part, table[table["kind"] == name]) for name, part in scored.groups.items()}
    overall = _figures(scored.overall, table)
    return flatten(overall | {"micro": asdict(scored.overall.scores.micro), "groups": groups})


def _figures(part: Part, table: pd.DataFrame) -> dict[str, Any]:
    counts = {"cases": part.scores.cases, "clean_pairs": part.clean_pairs, "false_alarms": part.false_alarms}
    if not part.scores.cases:
        return counts
    groups = table["group"]
    plagdet = estimate(plagdet_of_sums, groups, *(table[name] for name in Tally._fields))
    intervals: dict[str, Estimate] = {
        "plagdet": bounded(plagdet, groups, table["cases"]),
        "precision": ratio(table["correct"], table["detections"], groups),
        "recall": ratio(table["covered"], table["cases"], groups),
    }
    bounds = {key: value for name, each in intervals.items() for key, value in each.metrics(name).items()}
    return bounds | asdict(part.scores.macro) | counts
