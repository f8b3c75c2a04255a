"""The few figures that a finished study prints."""

import json
import re
from pathlib import Path

from retold.studies.evaluation.nesting import flatten

_SEGMENT, _PAIR = "Is a segment a rewrite?", "Which of a pair is the rewrite?"
# Paths in metrics.json, where * is a dataset, and how each is shown. A study prints those that it has.
_HEADLINES = {
    "classification.*.ripper_preselected.accuracy": _SEGMENT + " RIPPER on {}: {:.1%} right",
    "controls.*.length_matched.accuracy": _SEGMENT + " RIPPER on {}, length-matched: {:.1%} right",
    "best.*.length_matched.classification": _SEGMENT
    + " The model `best` on {}, length-matched: {:.1%} right",
    "ranking.*.svm_rank.accuracy": _PAIR + " SVM-rank on {}: {:.1%} right",
    "controls.*.rank_length_matched.accuracy": _PAIR + " SVM-rank on {}, length-matched: {:.1%} right",
    "best.*.length_matched.ranking": _PAIR + " The model `best` on {}, length-matched: {:.1%} right",
    "alignment.*.retold.plagdet": "Aligning passages on {}: plagdet {:.3f}",
    "check.classes.honest.over_10": "Checking: {:.1%} of honest essays have over 10% marked",
    "check.classes.rewrites.found": "Checking: {:.1%} of the planted rewrites' text is found",
    "check.books.plagdet": "Checking books: plagdet {:.3f}",
    "direction.held_out.without_context.modern.right": "Direction of modern rewrites: {:.1%} right",
    "direction.held_out.without_context.modern.wrong": "Direction of modern rewrites: {:.1%} wrong",
}


def headlines(study: Path, root: Path) -> str:
    """Empty if the study has no report yet. Its path is given from `root`."""
    if not (study / "report.html").exists() or not (study / "metrics.json").exists():
        return ""
    metrics = flatten(json.loads((study / "metrics.json").read_bytes()))
    lines = [
        f"  {text.format(*found.groups(), value)}\n"
        for pattern, text in _HEADLINES.items()
        for name, value in metrics.items()
        if (found := re.fullmatch(pattern.replace("*", "([^.]+)"), name))
    ]
    return f"\nThe {study.name} study:\n{''.join(lines)}Report: {(study / 'report.html').relative_to(root)}\n"
