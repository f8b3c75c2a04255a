"""Fails if the figures in the given JSON files differ from the committed ones."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from retold.studies.evaluation.nesting import flatten

# Processors round differently, which can turn a close call. Counts must match exactly.
TOLERANCE = 0.005


def drifted(path: str) -> Iterator[str]:
    committed = flatten(json.loads(subprocess.check_output(["git", "show", f"HEAD:./{path}"])))
    fresh = flatten(json.loads(Path(path).read_bytes()))
    for name in sorted(committed | fresh):
        if name not in committed or name not in fresh or abs(committed[name] - fresh[name]) > TOLERANCE:
            yield f"{path}: {name}: committed {committed.get(name)}, now {fresh.get(name)}"


if changes := [change for path in sys.argv[1:] for change in drifted(path)]:
    sys.exit("\n".join([*changes, "Figures have drifted. If that is meant, commit the new results."]))
print(f"The figures match the committed ones: {', '.join(sys.argv[1:])}")
