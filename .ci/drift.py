"""Fails if the metrics in a file differ from the committed ones, which come on standard input."""

import json
import sys
from pathlib import Path

from retold.studies.evaluation.nesting import flatten

# Processors round differently, which can turn a close call. Counts must match exactly.
TOLERANCE = 0.005

committed, fresh = flatten(json.load(sys.stdin)), flatten(json.loads(Path(sys.argv[1]).read_bytes()))
drifted = [
    f"{name}: committed {committed.get(name)}, now {fresh.get(name)}"
    for name in sorted(committed | fresh)
    if name not in committed or name not in fresh or abs(committed[name] - fresh[name]) > TOLERANCE
]
if drifted:
    sys.exit(
        "\n".join([*drifted, "The demo's metrics have drifted. If that is meant, commit its new results."])
    )
print(f"All {len(fresh)} metrics of the demo match the committed ones.")
