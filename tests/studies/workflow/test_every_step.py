"""The `standard` study, made tiny, on a mirror of generated corpora. With the tiny demo it runs every step."""

import json
import re

import small_mirror
import yaml
from archive_study import run_archive
from project import FEWER_RIPPERS, ROOT, TINY

from retold.studies.workflow.config import merge

KINDS = ["teacher-elementary", "gpt4-rewrite"]
DETECTORS = """
class Longer:
    def decision_function(self, texts):
        return [len(text) - 400 for text in texts]


class Everything:
    def align(self, text, source):
        return [(0, len(text), 0, len(source))]
"""


def small_study(corpora):
    """All of the standard study's tasks, with one of each kind of thing that it has many of."""
    standard = yaml.safe_load((ROOT / "config/standard.yaml").read_text())
    sets = standard["direction"]["sets"]
    return merge(
        standard | {"controls": {}, "explanations": []},
        {
            "corpora": corpora,
            "folds": 3,
            "datasets": {"simulated": None, "artificial": None, "modern": {"kinds": KINDS}},
            "language_model": {"segments": None, "memory_mb": 100},
            **{key: TINY[key] for key in ("annotation", "ripper", "controls")},
            "experiments": FEWER_RIPPERS | {"longer": {"detector": "mine:Longer", "task": "classification"}},
            "best": {"learning_curve": [0.7]},
            "neighbours": {"documents": 6, "others": 1, "max_words": 1000},
            "word_space": {"dimensions": 300},
            "alignment": {
                "folds": 2,
                "detectors": {"all": {"detector": "mine:Everything", "datasets": ["pan25"]}},
            },
            "direction": {
                "sets": dict.fromkeys(
                    sets.keys() - {"crowd", "random", "students", "teacher_elementary", "gpt4_rewrite"}
                ),
                "order": {"chains": 4},
            },
            "scan": {
                "cases": {"last_development": 14},
                "sizes": {
                    "documents": 4,
                    "characters": 1,
                    "excerpts": [{"words": 200, "count": 2}],
                    "planted": 5,
                },
            },
            "check": {"last_development": 14},
            "meaning": {"translations": ["machine-ru-en"]},
        },
    )


def prepare(project, mirror):
    corpora = yaml.safe_load((ROOT / "config/defaults.yaml").read_text())["corpora"]
    project.write_study("small", small_study(small_mirror.build(mirror, corpora, KINDS)))
    (project.root / "mine.py").write_text(DETECTORS)


def test_every_step_runs(rerun, tmp_path):
    """One test, as the run is slow. A new step fails it until this study, or the demo, runs that step."""
    project, mirror, results = rerun, tmp_path / "mirror", rerun.root / "results" / "small"
    prepare(project, mirror)
    project.run("retold", "reproduce", "--study", "small", RETOLD_MIRROR=mirror)

    metrics = project.metrics("small")
    assert not [name for name in metrics if name.startswith("not_run")]
    assert metrics["datasets.modern.pairs"] == 24
    assert "classification.modern.longer.accuracy" in metrics
    assert {"best.modern.without.edits.ranking", "best.modern.learning_curve.70.ranking"} <= metrics.keys()
    assert metrics["ranking.modern.best.accuracy"] > 0.8
    assert metrics["best.modern.shuffled_labels.ranking"] < 0.75
    assert metrics["neighbours.documents"] == 6
    assert metrics["alignment.pan13_test.retold.plagdet"] > 0.7
    assert metrics["check.books.recall"] > 0.7
    assert metrics["meaning.pairs.pan25.plagdet"] > 0.5
    assert metrics["meaning.pairs.held_out.rewrites.planted.with_meaning.found"] > 0.7

    # No stage wrote in the folders of an earlier one, or outside them all.
    pipeline = "studies/small/dvc.yaml"
    assert json.loads(project.run("dvc", "status", "--json", pipeline)) == {
        f"{pipeline}:{stage}": ["always changed"] for stage in ("experiments", "track")
    }
    versioned = set(re.findall(r"/data/(\w+)", (project.root / pipeline).read_text()))
    assert {folder.name for folder in (results / "data").iterdir()} == versioned

    tool = tmp_path / "cache" / "7zip" / ".complete"
    project.run("snakemake", tool, RETOLD_CACHE=tool.parents[1])
    project.run("snakemake", "items", "ship", "--config", "study=small", RETOLD_MIRROR=mirror)
    shipped = {path.read_bytes() for path in project.root.glob("src/**/*.npz")}
    assert shipped == {path.read_bytes() for path in results.glob("data/models/*.npz")}

    run_archive(project, tmp_path)

    logs = "".join(path.read_text() for path in project.root.glob("results/*/logs/**/*.log"))
    steps = {
        f"{path.parents[1].name}.{path.stem}" for path in ROOT.glob("src/retold/studies/*/steps/[!_]*.py")
    }
    assert (
        steps - {json.loads(cost)["step"] for cost in re.findall(r"^cost: (.*)", logs, re.MULTILINE)} == set()
    )
