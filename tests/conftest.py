import os
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from retold.errors import RetoldError

# One thread, as boosting on a few rows only loses by more.
os.environ.update(MLFLOW_DISABLE_TELEMETRY="true", OMP_NUM_THREADS="1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# With the core install, as on Windows and macOS, the tests that need an extra skip. With all extras, none can.
_OF_EXTRAS = set(
    "ctranslate2 dvc huggingface_hub jinja2 joblib jsonschema kenlm matplotlib mlflow onnxruntime pyarrow pydantic "  # noqa: SIM905
    "rapidocr rattler requests safetensors scipy sklearn snakemake spacy stanza tenacity tokenizers yaml".split()
)
_IS_CORE = find_spec("snakemake") is None
collect_ignore = ["studies", "ci", "test_wheel.py"] * _IS_CORE


def _skip_for_an_extra(error):
    if _IS_CORE and isinstance(error, ModuleNotFoundError) and error.name.partition(".")[0] in _OF_EXTRAS:
        pytest.skip(f"the core install has no {error.name}", allow_module_level=True)
    if _IS_CORE and isinstance(error, RetoldError) and "needs the extra" in str(error):
        pytest.skip(str(error))


class _Module(pytest.Module):
    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            _skip_for_an_extra(error.__cause__)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return _Module.from_parent(parent, path=module_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    except (ModuleNotFoundError, RetoldError) as error:
        _skip_for_an_extra(error)
        raise


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and sys.platform == "win32":
        pytest.skip("not for Windows")
    return (yield from pytest_runtest_call(item))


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
    from retold.studies import tools

    return tools.provide(tools.KENLM)


@pytest.fixture(scope="session")
def spacy_annotator():
    from retold.studies import tools
    from retold.studies.annotation.annotators import load_annotator

    return load_annotator("spacy", tools.provide(tools.SPACY_MODEL), entities=True)


@pytest.fixture(scope="session")
def treebank(samples):
    """The gold sentences of the English Web Treebank's development set."""
    from support import conllu

    with tarfile.open(samples / "ud-english-ewt.tar.xz") as archive:
        return conllu(archive.extractfile("ud-english-ewt/en_ewt-ud-dev.conllu").read().decode())


@pytest.fixture
def project(tmp_path):
    from project import Project

    return Project.create(tmp_path / "my project")


@pytest.fixture(scope="session")
def finished(tmp_path_factory, worker_id):
    """A project that has run its tiny study, once for all workers. Tests that change it take `rerun`."""
    from project import Project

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
