"""Scores the aligner on a corpus of pairs."""

from collections.abc import Sequence
from pathlib import Path

from retold.alignment.aligner import align_pairs
from retold.alignment.model import load_model
from retold.pan.pairs import Outcome
from retold.studies.alignment.validation import on_disjoint_documents, out_of_fold
from retold.studies.corpora.store import stored_pairs, write_rows
from retold.studies.evaluation.alignment import measure_alignment
from retold.studies.evaluation.nesting import flatten
from retold.studies.evaluation.record import Record


def run(
    *,
    corpus: Path,
    outcomes: Path,
    model: Path | None = None,
    detections: Path | None = None,
    background: Sequence[Path] = (),
    folds: int = 0,
    shared_run: int = 0,
    seed: int = 0,
) -> Record:
    """With no `model`, models are trained on `background`.

    Given `folds`, they also learn from the corpus's other folds. Otherwise they learn only from those pairs of
    `background` that are unrelated to the documents that they align. `detections` gets each pair's passages.
    """
    pairs, training = stored_pairs(corpus), [pair for path in background for pair in stored_pairs(path)]
    if model:
        found = align_pairs(pairs, load_model(model))
    elif folds:
        found = out_of_fold(pairs, training, folds, seed)
    else:
        found = on_disjoint_documents(pairs, training, shared_run, seed)
    if detections:
        write_rows(detections, Outcome, found)
    return Record(flatten({"pairs": len(pairs), "retold": measure_alignment(pairs, found, outcomes)}))
