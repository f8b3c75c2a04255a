"""Runs a study under DVC, with a pipeline file and a lock file of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

from retold.errors import RetoldError


def reproduce(study: str) -> int:
    """The top `dvc.yaml` is the demo's. Any other study gets a copy in `studies/<study>/`."""
    root = Path.cwd()
    if not (root / "Snakefile").exists():
        raise RetoldError(f"{root}: has no Snakefile; run this at the top of a checkout of Retold")
    pipeline = Path("dvc.yaml") if study == "demo" else _write_pipeline(root, study)
    metrics = root / "results" / study / "metrics.json"
    # DVC cannot see that an optional corpus has arrived, so Snakemake is asked again.
    partial = metrics.exists() and "not_run" in json.loads(metrics.read_bytes())
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-m", "dvc", "repro", *["--force"] * partial, str(pipeline)]
    return subprocess.run(command, env=environment).returncode


def _write_pipeline(root: Path, study: str) -> Path:
    try:
        import yaml

        from retold.workflow.config import load_config, locate, own_files
    except ImportError as error:
        raise RetoldError(f"studies need the `workflow` extra ({error}); `./run` installs it") from error

    config = load_config(root, {"study": study})
    stages = yaml.safe_load((root / "dvc.yaml").read_bytes())["stages"]
    stages["results"]["deps"] += [os.path.relpath(locate(root, path)) for path in own_files(config).values()]
    content = {
        "vars": [{"study": study}],
        "stages": {name: {"wdir": "../..", **stages[name]} for name in stages},
    }
    pipeline = Path("studies", study, "dvc.yaml")
    pipeline.parent.mkdir(parents=True, exist_ok=True)
    heading = "# Written by `retold reproduce` from the top dvc.yaml. Make changes there.\n"
    pipeline.write_text(heading + yaml.safe_dump(content, sort_keys=False), "utf-8")
    return pipeline
