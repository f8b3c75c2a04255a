"""Where the workflow keeps the programs and models that it fetches. The report looks for spaCy's model there."""

import os
from pathlib import Path

from platformdirs import user_cache_path

SPACY_MODEL = "en_core_web_sm-3.8.0"


def cache() -> Path:
    return Path(os.environ.get("RETOLD_CACHE") or user_cache_path("retold")).resolve()


def marker(tool: str) -> Path:
    """The file that says that the tool beside it is whole."""
    return cache() / tool / ".complete"
