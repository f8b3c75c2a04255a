"""An aligner's outcomes as the figures of a record."""

from collections.abc import Sequence
from dataclasses import asdict

from retold.pan.breakdown import Part, report
from retold.pan.pairs import Outcome


def measure(outcomes: Sequence[Outcome]) -> dict[str, object]:
    """PAN's macro measures and the false alarms, overall and under `groups`, and the `micro` measures."""
    scored = report(outcomes)
    groups = {name: _figures(part) for name, part in scored.groups.items()}
    return _figures(scored.overall) | {"micro": asdict(scored.overall.scores.micro), "groups": groups}


def _figures(part: Part) -> dict[str, object]:
    measures = asdict(part.scores.macro) if part.scores.cases else {}
    counts = {"cases": part.scores.cases, "clean_pairs": part.clean_pairs, "false_alarms": part.false_alarms}
    return measures | counts
