from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from retold.alignment.aligner import align_pairs
from retold.alignment.model import load_model
from retold.pan.breakdown import Part, report
from retold.studies.alignment.validation import out_of_fold
from retold.studies.corpora.store import stored_pairs
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record


def run(
    *, corpus: Path, model: Path | None = None, background: Sequence[Path] = (), folds: int = 0, seed: int = 0
) -> Record:
    """With no model, each pair is aligned by one trained on the background and the other folds."""
    pairs = stored_pairs(corpus)
    if model:
        outcomes = align_pairs(pairs, load_model(model))
    else:
        outcomes = out_of_fold(
            pairs, [pair for path in background for pair in stored_pairs(path)], folds, seed
        )
    scored = report(outcomes)
    groups = {name: _figures(part) for name, part in scored.groups.items()}
    overall = _figures(scored.overall) | {"micro": asdict(scored.overall.scores.micro), "groups": groups}
    return Record(flatten({"pairs": len(pairs), "retold": overall}))


def _figures(part: Part) -> dict[str, object]:
    measures = asdict(part.scores.macro) if part.scores.cases else {}
    return measures | {
        "cases": part.scores.cases,
        "clean_pairs": part.clean_pairs,
        "false_alarms": part.false_alarms,
    }
