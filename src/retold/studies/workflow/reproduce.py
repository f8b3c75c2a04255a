"""Runs a study: in a checkout under DVC, or in any other folder under Snakemake alone."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from retold.errors import RetoldError
from retold.files.failures import reported
from retold.studies.workflow import FILES


def reproduce(study: str, folder: Path | None, slurm: bool) -> int:
    if not find_spec("snakemake"):
        raise RetoldError("studies need the `workflow` extra: install Retold again with `[workflow]`")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    if slurm:
        environment["SNAKEMAKE_PROFILE"] = str(FILES / "profiles" / "slurm")
    command = _under_snakemake(study, folder) if folder else _under_dvc(study)
    # The job starts in another folder than the one that these were given in.
    environment |= {
        name: str(Path(os.environ[name]).absolute())
        for name in ("RETOLD_MIRROR", "RETOLD_CACHE")
        if os.environ.get(name)
    }
    return subprocess.run([sys.executable, "-m", *command], cwd=folder, env=environment).returncode


def _under_snakemake(study: str, folder: Path) -> list[str]:
    with reported(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return ["snakemake", f"--snakefile={FILES / 'Snakefile'}", "--quiet=rules", f"--config=study={study}"]


def _under_dvc(study: str) -> list[str]:
    """The top `dvc.yaml` is the demo's. Any other study gets a copy in `studies/<study>/`."""
    root = Path.cwd()
    if not (root / "Snakefile").exists():
        raise RetoldError(
            f"{root}: is not the top of a checkout of Retold; name a folder to work in with --dir"
        )
    from retold.studies.workflow.config import load_config, locate, own_files
    from retold.studies.workflow.stages import write_pipeline

    own = [
        os.path.relpath(locate(root, path))
        for path in own_files(load_config(root, {"study": study})).values()
    ]
    pipeline = Path("dvc.yaml") if study == "demo" else write_pipeline(root, study, own)
    metrics = root / "results" / study / "metrics.json"
    # DVC cannot see that an optional corpus has arrived, so Snakemake is asked again.
    partial = metrics.exists() and "not_run" in json.loads(metrics.read_bytes())
    return ["dvc", "repro", *["--force"] * partial, str(pipeline)]
