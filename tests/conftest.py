import os
import tarfile
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from project import Project
from support import conllu

from retold.studies import tools
from retold.studies.annotation.annotators import load_annotator

# One thread, as boosting on a few rows only loses by more.
os.environ.update(MLFLOW_DISABLE_TELEMETRY="true", OMP_NUM_THREADS="1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def _folder(variable, holds):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set: it names the folder of {holds}")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def mirror():
    return _folder("RETOLD_MIRROR", "corpus archives")


@pytest.fixture(scope="session")
def samples():
    return _folder("RETOLD_SAMPLES", "outside sample files")


@pytest.fixture(scope="session")
def kenlm_programs():
    return tools.provide(tools.KENLM)


@pytest.fixture(scope="session")
def spacy_annotator():
    return load_annotator("spacy", tools.provide(tools.SPACY_MODEL), entities=True)


@pytest.fixture(scope="session")
def treebank(samples):
    """The gold sentences of the English Web Treebank's development set."""
    with tarfile.open(samples / "ud-english-ewt.tar.xz") as archive:
        return conllu(archive.extractfile("ud-english-ewt/en_ewt-ud-dev.conllu").read().decode())


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path / "my project")


@pytest.fixture(scope="session")
def finished(tmp_path_factory, worker_id):
    """A project that has run its tiny study, once for all workers. Tests that change it take `rerun`."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "finished"
    project = Project(folder / "my project")
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            (folder / "printed.txt").write_text(Project.create(project.root).run("dvc", "repro"))
            project.commit()
    return project


@pytest.fixture
def rerun(finished, tmp_path):
    return finished.copy(tmp_path / "copy")
