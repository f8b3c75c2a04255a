import json
import sys

import pytest
from project import ROOT, Project


@pytest.mark.parametrize(
    ("now", "drift"),
    [
        ({"right": 0.804, "pairs": 10}, None),
        ({"right": 0.79, "pairs": 10}, "task.right: committed 0.8, now 0.79"),
        ({"right": 0.8}, "task.pairs: committed 10, now None"),
    ],
)
def test_a_figure_that_moves_or_goes_is_drift(tmp_path, now, drift):
    project, figures = Project(tmp_path), tmp_path / "figures.json"
    figures.write_text(json.dumps({"task": {"right": 0.8, "pairs": 10}}))
    project.run("git", "init")
    project.commit()
    figures.write_text(json.dumps({"task": now}))
    printed = project.run(sys.executable, ROOT / ".ci/drift.py", figures.name, fails=bool(drift))
    assert (drift or "The figures match") in printed
