"""Cross-validates `best` on one dataset."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from retold.studies.best.features import Features
from retold.studies.best.model import Best
from retold.studies.best.validation import CrossValidation, summarise, variants
from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import save_outcomes, with_folds
from retold.text.word_lists import word_list


def run(
    *,
    segments: Path,
    annotation: list[Path],
    features: Path,
    language_model: Path,
    seed: int,
    segment_outcomes: Path,
    pair_outcomes: Path,
    learning_curve: Sequence[float] = (),
    final_fit: Path | None = None,
    function_words: Path | None = None,
) -> Record:
    """Only the job that makes the final fit also runs the ablation, the controls and the learning curve."""
    rows, words = with_folds(pd.read_parquet(segments), seed), word_list("function_words", function_words)
    read = Features(pd.read_parquet(annotation), pd.read_parquet(features), language_model, words)
    validation = CrossValidation(read, rows, seed)
    judged = validation.judge()
    save_outcomes(judged["classification"], segment_outcomes)
    save_outcomes(judged["ranking"], pair_outcomes)
    if final_fit is None:
        return summarise(judged, [], rows)
    Best.train(read, rows["rewritten"].to_numpy(), validation.held_out(), words, seed).save(final_fit)
    return summarise(judged, variants(validation, read, rows, learning_curve, seed), rows)
