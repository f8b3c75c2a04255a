"""Sweeps and a researcher's detectors in the real workflow."""

import os

import pytest
from project import rules_in

DETECTOR = """from .sizes import size

class Shorter:
    def decision_function(self, pairs):
        return [size(first) - size(second) for first, second in pairs]
"""


def test_a_new_seed_reruns_no_annotation_or_language_model(rerun):
    rerun.change_study({"seed": 7})
    assert rerun.planned() == {"ripper", "svm_rank", "tree_kernel", "report"}


def test_a_sweep_and_a_detector_get_rows_and_runs_and_rerun_when_its_code_changes(rerun):
    (rerun.root / "my").mkdir()
    (rerun.root / "my/detectors.py").write_text(DETECTOR)
    (rerun.root / "my/sizes.py").write_text("size = len\n")
    shorter = {"detector": "my.detectors:Shorter", "task": "ranking"}
    rerun.change_study({"experiments": {"shorter": shorter, "svm_rank": {"seed": [2012, 7]}}})
    before = rerun.metrics()
    assert rules_in(rerun.run("snakemake")) == {"own_detector", "svm_rank", "report", "track_study"}

    metrics = rerun.metrics()
    assert before.items() <= metrics.items()
    seeds = [metrics[f"ranking.artificial.{name}.accuracy"] for name in ("svm_rank", "svm_rank@seed=7")]
    assert metrics["ranking.artificial.svm_rank.accuracy_mean"] == pytest.approx(sum(seeds) / 2, abs=1e-6)
    assert "shorter" in (rerun.root / "results/demo/report.html").read_text()
    (run,) = (run for run in rerun.runs() if run.data.tags["name"] == "artificial.shorter")
    assert run.data.metrics["accuracy_low"] == pytest.approx(
        metrics["ranking.artificial.shorter.accuracy_low"], abs=1e-6
    )
    assert run.data.tags["uncommitted"] == "my/detectors.py my/sizes.py"
    assert str(rerun.root) not in (rerun.root / "results/demo/records/artificial.shorter.json").read_text()

    (rerun.root / "my/sizes.py").write_text("size = lambda text: -len(text)\n")
    os.utime(rerun.root / "my/sizes.py", (0, 0))
    assert rerun.planned() == {"own_detector", "report"}
