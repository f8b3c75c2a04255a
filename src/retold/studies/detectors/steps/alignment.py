from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from retold.pan.pairs import Outcome
from retold.studies.alignment.validation import document_folds
from retold.studies.corpora.store import stored_pairs
from retold.studies.detectors.classes import detector_class, held_out_detections
from retold.studies.detectors.predictions import read_detections
from retold.studies.evaluation.alignment import measure_alignment
from retold.studies.evaluation.record import Record


def run(
    *,
    corpus: Path,
    experiment: dict[str, Any],
    folds: int | None,
    root: Path,
    outcomes: Path,
    background: Sequence[Path] = (),
    predictions: Path | None = None,
) -> Record:
    """Judges a researcher's aligner. A test set has no `folds`, so nothing of it is learnt from."""
    pairs, seed = stored_pairs(corpus), experiment["seed"]
    if predictions:
        detections = read_detections(predictions, pairs)
    else:
        fold_of = (
            np.array(document_folds(pairs, folds, seed)) if folds else np.zeros(len(pairs), dtype=np.intp)
        )
        taught = [pair for path in background for pair in stored_pairs(path)]
        with detector_class(experiment["detector"], experiment["settings"], seed, root) as make:
            detections = held_out_detections(make, pairs, fold_of, taught)
    found = [Outcome(pair.cases, each, pair.group) for pair, each in zip(pairs, detections, strict=True)]
    return Record(measure_alignment(pairs, found, outcomes))
