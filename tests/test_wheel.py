"""The package as users install it: from a wheel, in a new environment outside the checkout."""

import json
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from project import ROOT, TINY, Project
from prose import prose, write
from scan_support import address, garble, planted


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.iterdir())


def install(folder, *arguments):
    """The command in a new environment."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip("--python", folder / "bin" / "python", "install", "--no-compile", *arguments)
    return folder / "bin" / "retold"


def test_the_wheel_holds_nothing_that_a_run_left(wheel):
    suffixes = {Path(name).suffix for name in zipfile.ZipFile(wheel).namelist()}
    assert ".npz" in suffixes and suffixes.isdisjoint({".pyc", ".nbi", ".nbc", ".parquet", ".db"})


def test_the_core_install_runs_the_commands_for_users(wheel, tmp_path):
    retold, here = (
        install(tmp_path / "new env", "--constraint", ROOT / "requirements.lock", wheel),
        Project(tmp_path),
    )
    scanned, _ = planted(address(1995)[:12_000], garble(address(1850)[9000:10500]))
    write(tmp_path, source=prose(0), text=garble(prose(0)), scanned=scanned)
    (tmp_path / "pairs").write_text("text.txt source.txt")

    here.run(retold, "check", "--example", "--html", "report.html", "--json", "found.json")
    assert (
        max(each["reused_share"] for each in json.loads((tmp_path / "found.json").read_bytes())["documents"])
        > 0.2
    )
    here.run(retold, "align", "pairs", ".", ".", "aligned")
    assert "detected-plagiarism" in (tmp_path / "aligned" / "text-source.xml").read_text()
    assert "source.txt, looks closer to the original" in here.run(
        retold, "direction", "text.txt", "source.txt"
    )
    assert "1 passage marked" in here.run(retold, "scan", "scanned.txt")
    assert "need the `workflow` extra" in here.run(retold, "reproduce", "--dir", "out", fails=True)


def test_the_packaged_workflow_gives_the_checkouts_metrics(wheel, finished, tmp_path):
    retold, study = install(tmp_path / "new env", "--no-deps", wheel), Project(tmp_path / "my study")
    # The extra's packages are borrowed from this environment, as installing them takes minutes.
    packages = next((tmp_path / "new env").glob("lib/*/site-packages"))
    (packages / "extra.pth").write_text(sysconfig.get_path("purelib"))
    (study.root / "config").mkdir(parents=True)
    study.write_study("demo", TINY)
    assert str(packages) in Project(tmp_path).run(retold, "reproduce", "--study", "demo", "--dir", "my study")
    assert study.metrics() == finished.metrics()
    assert len(study.runs()) == len(finished.runs())
