"""A hash of the code behind a step, so that a change reruns exactly the jobs that depend on it.

File times will not do: a checkout changes them all.
"""

import hashlib
from functools import cache
from pathlib import Path

import grimp

from retold.studies.workflow import step_module

_SOURCE = Path(__file__).parents[3]
# Files other than Python, by the module that reads them.
_RESOURCES = {
    "retold.text.word_lists": "retold/text/lists/*.txt",
    "retold.studies.report.page": "retold/studies/report/*.html",
}


@cache
def _imports() -> grimp.ImportGraph:
    return grimp.build_graph("retold", cache_dir=None)


@cache
def code_hash(step: str) -> str:
    """Covers the step's module and every module of the package that it imports, directly or not."""
    entry = step_module(step)
    digest = hashlib.sha256()
    for module in sorted({entry} | _imports().find_upstream_modules(entry)):
        path = _SOURCE / module.replace(".", "/")
        resources = sorted(_SOURCE.glob(_RESOURCES[module])) if module in _RESOURCES else []
        for file in (path / "__init__.py" if path.is_dir() else path.with_suffix(".py"), *resources):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
