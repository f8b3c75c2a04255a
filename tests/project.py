"""A copy of the project with a tiny study in place of the demo, to run the real workflow in."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from retold.studies.evaluation.nesting import flatten
from retold.studies.workflow.config import merge

ROOT = Path(__file__).parents[1]
PARTS = [
    "Snakefile",
    "config",
    "dvc.yaml",
    "profiles",
    "rules",
    "src",
    ".dvc/config",
    ".dvc/.gitignore",
    ".dvcignore",
    ".gitignore",
]

FEWER_RIPPERS = dict.fromkeys(
    ["ripper_all", "ripper_simplification", "ripper_morphological", "ripper_statistical"]
)
TINY = {
    "datasets": {"artificial": {"corpus": "generated", "kinds": ["low", "high"]}},
    "corpora": {"generated": {"documents": 30, "cases": 40}},
    "folds": 2,
    "language_model": {"corpora": ["generated"], "segments": 500, "memory_mb": 100},
    "annotation": {"shards": 1},
    "ripper": {"optimisations": 1, "quantiles": 0},
    "svm_rank": {"c": 1.0},
    "experiments": FEWER_RIPPERS,
    "controls": {"layout_only": None, "leaky_language_model": None},
}
_TARGETS = {"all", "results", "corpora", "language_models", "all_features", "experiments"}
_UNSET = ("RETOLD_MIRROR", "MLFLOW_TRACKING_URI")


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def create(cls, root):
        for part in PARTS:
            (root / part).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, root / part)
        project = cls(root)
        project.write_study("demo", TINY)
        project.run("git", "init", "--initial-branch=main")
        project.commit()
        return project

    def copy(self, root):
        return Project(shutil.copytree(self.root, root, symlinks=True))

    def clone(self, root):
        self.run("git", "clone", ".", root)
        return Project(root)

    def changed_files(self):
        return self.run("git", "status", "--porcelain").splitlines()

    def write_study(self, name, overlay):
        (self.root / "config" / f"{name}.yaml").write_text(yaml.safe_dump(overlay, sort_keys=False))

    def change_study(self, changes):
        self.write_study("demo", merge(TINY, changes))

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--message=Save")

    def start(self, *command, **variables):
        person = {
            f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
        }
        environment = {name: value for name, value in os.environ.items() if name not in _UNSET} | person
        environment |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "DVC_NO_ANALYTICS": "1",
            "DVC_SITE_CACHE_DIR": str(self.root.parent / "dvc-state"),
            "MLFLOW_DISABLE_TELEMETRY": "true",
        }
        return subprocess.Popen(
            list(map(str, command)),
            cwd=self.root,
            env=environment | {name: str(value) for name, value in variables.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *command, fails=False, **variables):
        """What the command printed."""
        process = self.start(*command, **variables)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def planned(self, *arguments):
        """The rules that Snakemake would run, besides the targets."""
        return rules_in(self.run("snakemake", "results", "--dry-run", *arguments))

    def metrics(self, study="demo"):
        return flatten(json.loads((self.root / "results" / study / "metrics.json").read_bytes()))

    def runs(self, uri=None):
        """MLflow's runs of records, oldest first. The tag `name` is the record's."""
        from mlflow import MlflowClient

        client = MlflowClient(uri or f"sqlite:///{self.root / 'mlflow.db'}")
        experiments = [each.experiment_id for each in client.search_experiments()]
        return client.search_runs(experiments, "tags.name != ''", order_by=["start_time ASC"])


def rules_in(output):
    """From Snakemake's own account, or from the short one."""
    return set(re.findall(r"^(?:(?:local)?rule|\[\d+/\d+\]) (\w+)", output, re.MULTILINE)) - _TARGETS
