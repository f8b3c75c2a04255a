"""How well a check tells students' answers that reuse a set source from those written without it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from retold.checking.check import check
from retold.checking.findings import Findings
from retold.pan.pairs import Pair
from retold.studies.checking.files import put
from retold.text.words import shingles, words

_REUSED_SHARE = 0.1
_WORDINGS = {"cut": "verbatim", "light": "light", "heavy": "heavy"}


def check_answers(pairs: Sequence[Pair], scratch: Path, **options: Any) -> Findings:
    """Every answer against all the sources. `options` are `check`'s."""
    answers = put(scratch / "answers", {pair.name: pair.text for pair in pairs})
    sources = put(scratch / "sources", {pair.source_name: pair.source for pair in pairs})
    return check(answers, sources=sources, **options)


def measure(pairs: Sequence[Pair], findings: Findings) -> dict[str, Any]:
    """Each pair's `group` is its label."""
    checked = {Path(each.path).name: each for each in findings.documents}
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
    return metrics | {"by_label": by_label, "wording": wording}


def _share_a_run(text: str, source: str) -> bool:
    return bool(np.isin(shingles(words(text).hashes, 5), shingles(words(source).hashes, 5)).any())
