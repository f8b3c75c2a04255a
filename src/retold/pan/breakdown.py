"""PAN's measures over a corpus: overall, by the corpus's folders and by kind of obfuscation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace

from retold.pan.cases import Case
from retold.pan.pairs import Outcome
from retold.pan.plagdet import Scores, overlaps, score


@dataclass(frozen=True)
class Part:
    """The scores of some pairs, and how many of those without reuse got a detection all the same."""

    scores: Scores
    clean_pairs: int
    false_alarms: int


@dataclass(frozen=True)
class Report:
    overall: Part
    groups: dict[str, Part]
    """By the corpus's own grouping of pairs. PAN13's official figures by obfuscation are these."""
    kinds: dict[str, Scores]
    """By the cases' own labels. A detection of no case counts against every kind in its pair."""


def report(outcomes: Iterable[Outcome], sources: bool = True) -> Report:
    """Score the outcomes. Without `sources`, only the suspicious side counts, as in intrinsic detection."""
    judged = [outcome if sources else _without_sources(outcome) for outcome in outcomes]
    groups = defaultdict(list)
    for outcome in judged:
        if outcome.group:
            groups[outcome.group].append(outcome)
    return Report(_part(judged), {name: _part(groups[name]) for name in sorted(groups)}, _by_kind(judged))


def as_table(result: Report) -> str:
    """The report as text for a terminal."""
    parts = {"all": result.overall} | {f"folder {name}": part for name, part in result.groups.items()}
    rows = {name: part.scores for name, part in parts.items() if part.scores.cases or name == "all"}
    rows |= {f"kind {name}": scores for name, scores in result.kinds.items()}
    width = max(map(len, rows))
    lines = []
    for average in ("macro", "micro"):
        lines.append(
            f"{average:{width + 2}}   plagdet  precision     recall  granularity   cases  detections"
        )
        for name, scores in rows.items():
            figures = "{:9.6f} {:10.6f} {:10.6f} {:12.6f}".format(*astuple(getattr(scores, average)))
            lines.append(f"  {name:{width}} {figures} {scores.cases:7} {scores.detections:11}")
    lines += [
        f"Pairs without reuse that got a detection, {name}: {part.false_alarms} of {part.clean_pairs}"
        for name, part in parts.items()
        if part.clean_pairs
    ]
    return "\n".join(lines)


def _without_sources(outcome: Outcome) -> Outcome:
    cases, detections = (
        [replace(case, source=None) for case in side] for side in (outcome.cases, outcome.detections)
    )
    return Outcome(cases, detections, outcome.group)


def _part(outcomes: Sequence[Outcome]) -> Part:
    clean = [outcome for outcome in outcomes if not outcome.cases]
    scores = score(
        (case for outcome in outcomes for case in outcome.cases),
        (detection for outcome in outcomes for detection in outcome.detections),
    )
    return Part(scores, len(clean), sum(bool(outcome.detections) for outcome in clean))


def _by_kind(outcomes: Sequence[Outcome]) -> dict[str, Scores]:
    cases: dict[str, list[Case]] = defaultdict(list)
    detections: dict[str, list[Case]] = defaultdict(list)
    for outcome in outcomes:
        for case in outcome.cases:
            cases[case.kind].append(case)
        for detection, hits in overlaps(outcome.cases, outcome.detections)[1].items():
            for kind in {case.kind for case in hits or outcome.cases}:
                detections[kind].append(detection)
    return {kind: score(cases[kind], detections[kind]) for kind in sorted(cases) if kind}
