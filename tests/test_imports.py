"""Which part of the package may import which, and what importing it does."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import grimp
import pytest

from retold.kernel_cache import ensure_kernel_cache

# Each may import only those after it.
LAYERS = (
    "cli studies app outputs checking scanning precedence meaning search neighbours alignment pan learning text "
    "files parallel kernel_cache errors"
)
MOST_FILES = 22


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("retold", include_external_packages=True, cache_dir=None)


def test_imports_run_one_way(graph):
    layers = [f"retold.{name}" for name in LAYERS.split()]
    assert set(layers) == graph.find_children("retold")
    assert graph.find_illegal_dependencies_for_layers(layers) == set()


def test_only_reproduce_reaches_the_studies(graph):
    studies = {"retold.studies", *graph.find_descendants("retold.studies")}
    importers = {each for module in studies for each in graph.find_modules_that_directly_import(module)}
    assert importers - studies == {"retold.cli.reproduce"}


def test_no_folder_is_crowded():
    root = Path(__file__).parents[1]
    sizes = Counter(path.parent for top in ("src", "tests") for path in (root / top).rglob("*.py"))
    assert {folder: size for folder, size in sizes.items() if size > MOST_FILES} == {}


def test_few_modules_know_of_mlflow_or_snakemake(graph):
    importers = graph.find_modules_that_directly_import("mlflow")
    others = importers - graph.find_descendants("retold.studies.tracking")
    assert others == {"retold.studies.workflow.steps.track", "retold.outputs.saved_scores"}
    assert graph.find_modules_that_directly_import("snakemake") == {"retold.studies.workflow.progress"}


def test_the_command_starts_without_numpy():
    script = "import sys, retold.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.posix
def test_kernels_get_a_cache_where_nothing_can_be_written(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    ensure_kernel_cache()
    assert not os.environ["NUMBA_CACHE_DIR"]
    monkeypatch.setattr(os, "access", lambda *_: False)
    ensure_kernel_cache()
    assert Path(os.environ["NUMBA_CACHE_DIR"]).stat().st_mode & 0o777 == 0o700
