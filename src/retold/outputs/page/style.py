"""Style features for the report's second plot, if an annotator is at hand. Nothing is ever downloaded."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from retold import tool_cache
from retold.errors import RetoldError

Styler = Callable[[Sequence[str]], NDArray[np.bool_]]
"""From sentences to a row of flags for each."""

MOST_WORDS = 15_000

_PACKAGE = "en_core_web_sm"


def styler(words: int) -> Styler | str:
    """What to annotate so many words with, or why there will be no stylometric plot."""
    model = _model() if find_spec("spacy") and find_spec("pandas") else None
    if model is None:
        return f"it needs spaCy, its model {_PACKAGE} and pandas, which are not all installed"
    if words > MOST_WORDS:
        return (
            f"it is slow, and is drawn only if the documents with passages and the matched source text have "
            f"at most {MOST_WORDS:,} words in all; check fewer documents to get it"
        )
    try:
        return _load(model)
    except (ImportError, ValueError, RetoldError):
        return f"spaCy could not load its model {_PACKAGE}"


def _model() -> Path | None:
    package = find_spec(_PACKAGE)
    if package and package.origin:
        for config in Path(package.origin).parent.glob(f"{_PACKAGE}-*/config.cfg"):
            return config.parent
    marker = tool_cache.marker(tool_cache.SPACY_MODEL)
    return marker.parent if marker.exists() else None


def _load(model: Path) -> Styler:
    from retold.neighbours.style import styles
    from retold.text.annotation import annotate
    from retold.text.annotators import load_annotator

    annotator = load_annotator("spacy", model, entities=True)

    def flags(sentences: Sequence[str]) -> NDArray[np.bool_]:
        found = styles(annotate(dict(enumerate(sentences)), annotator))
        return found.reindex(range(len(sentences)), fill_value=False).to_numpy(dtype=bool)

    return flags
