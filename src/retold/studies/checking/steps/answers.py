from collections import Counter
from pathlib import Path

import numpy as np

from retold.checking.check import check
from retold.studies.checking.files import put
from retold.studies.corpora.pair_store import stored_pairs
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record
from retold.studies.scratch import scratch_for
from retold.text.words import shingles, words

_REUSED_SHARE = 0.1
_WORDINGS = {"cut": "verbatim", "light": "light", "heavy": "heavy"}


def run(*, corpus: Path, record: Path) -> Record:
    """Every answer against all the sources."""
    pairs = stored_pairs(corpus)
    with scratch_for(record) as folder:
        for pair in pairs:
            put(folder / "answers", pair.name, pair.text)
            put(folder / "sources", pair.source_name, pair.source)
        checked = {
            Path(each.path).name: each
            for each in check(folder / "answers", sources=folder / "sources").documents
        }

    reused = np.array([checked[pair.name].reused_share > _REUSED_SHARE for pair in pairs])
    labels = np.array([pair.group for pair in pairs])
    right = reused == (labels != "non")
    # Some answers were taken from another text than the source that was set.
    fair = (labels == "non") | [_share_a_run(pair.text, pair.source) for pair in pairs]
    wordings = Counter[tuple[str, str]](
        (pair.group, max(found, key=lambda each: each.words).wording)
        for pair in pairs
        if (found := checked[pair.name].passages)
    )
    metrics = {
        name: {
            "answers": int(chosen.sum()),
            "right": int(right[chosen].sum()),
            "accuracy": right[chosen].mean(),
        }
        for name, chosen in {"all": np.ones_like(fair), "with_source": fair}.items()
    }
    by_label = {
        label: {"answers": int((labels == label).sum()), "reused": int(reused[labels == label].sum())}
        for label in ("non", *_WORDINGS)
    }
    wording = {kind: {label: wordings[kind, label] for label in _WORDINGS.values()} for kind in _WORDINGS}
    return Record(flatten(metrics | {"by_label": by_label, "wording": wording}))


def _share_a_run(text: str, source: str) -> bool:
    return bool(np.isin(shingles(words(text).hashes, 5), shingles(words(source).hashes, 5)).any())
