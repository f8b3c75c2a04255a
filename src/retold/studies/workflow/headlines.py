"""The few figures that a finished study prints."""

import json
import re
from pathlib import Path

from retold.studies.evaluation.nesting import flatten

# Paths in metrics.json, and what each is called. A study prints those that it has.
_HEADLINES = {
    r"classification\.([^.]+)\.ripper_preselected\.accuracy": "Is a segment a rewrite? RIPPER on {}: {:.1%} right",
    r"classification\.([^.]+)\.tree_kernel\.accuracy": "Is a segment a rewrite? The tree kernel on {}: {:.1%} right",
    r"ranking\.([^.]+)\.svm_rank\.accuracy": "Which of a pair is the rewrite? SVM-rank on {}: {:.1%} right",
    r"alignment\.([^.]+)\.retold\.plagdet": "Aligning passages on {}: plagdet {:.3f}",
    r"check\.(books)\.plagdet": "Checking {}: plagdet {:.3f}",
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
        if (found := re.fullmatch(pattern, name))
    ]
    return f"\nThe {study.name} study:\n{''.join(lines)}Report: {(study / 'report.html').relative_to(root)}\n"
