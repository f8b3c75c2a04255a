from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from retold.studies.best.evidence import FAMILIES, Evidence
from retold.studies.best.stack import stack
from retold.studies.evaluation.intervals import mean
from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import judge_classes, measure
from retold.text.word_lists import word_list

_LENGTHS = [0, 50, 100, 200, 400, 1000]
Judged = dict[str, pd.DataFrame]


def run(
    *,
    segments: Path,
    annotation: list[Path],
    features: Path,
    model: Path,
    learning_curve: list[float],
    seed: int,
    scores: Path,
    function_words: Path | None = None,
) -> Record:
    rows = pd.read_parquet(segments).drop(columns="text")
    evidence = Evidence(
        pd.read_parquet(annotation),
        pd.read_parquet(features),
        model,
        word_list("function_words", function_words),
    )
    whole, *ablated = _validate(evidence, rows, 1, seed, ["", *FAMILIES])
    pd.concat(whole, names=["task", "segment"]).to_parquet(scores)

    record = Record()
    for task, judged in whole.items():
        measured, counted = measure(judged), judged[~judged["example"]]
        record.metrics |= {f"{task}.{name}": value for name, value in measured.metrics.items()}
        record.folds[f"{task}_accuracy"] = measured.folds["accuracy"]
        # A pair goes by its original's length, so that each band holds as many originals as rewrites.
        words = rows["words"].iloc[counted.index // 2 * 2].to_numpy()
        for least, part in counted.groupby(np.array(_LENGTHS)[np.digitize(words, _LENGTHS) - 1]):
            record.metrics |= mean(part["right"], part["group"]).metrics(f"by_length.{least}.{task}")
            record.metrics[f"by_length.{least}.pairs"] = part["pair"].nunique()

    variants = {f"without.{family}": judged for family, judged in zip(FAMILIES, ablated, strict=True)}
    for share in learning_curve:
        variants[f"learning_curve.{share:.0%}".rstrip("%")] = next(
            _validate(evidence, rows, share, seed, [""])
        )
    turned = np.random.default_rng(seed).random(len(rows) // 2).repeat(2) < 0.5
    variants["shuffled_labels"] = next(
        _validate(evidence, rows.assign(rewritten=rows["rewritten"] ^ turned), 1, seed, [""])
    )
    for name, variant in variants.items():
        for task, judged in variant.items():
            counted = judged[~judged["example"]]
            record.metrics |= mean(counted["right"], counted["group"]).metrics(f"{name}.{task}")
    return record


def _validate(
    evidence: Evidence, rows: pd.DataFrame, share: float, seed: int, left_out: list[str]
) -> Iterator[Judged]:
    """Both tasks' verdicts without each family in `left_out`, trained on a share of each fold's pairs."""
    labels, folds = rows["rewritten"].to_numpy(), rows["fold"].to_numpy()
    lots = pd.Series(np.random.default_rng(seed).random(len(rows) // 2)).groupby(folds[0::2]).rank(pct=True)
    usable = ~rows["example"].to_numpy() & (lots.to_numpy().repeat(2) <= share)
    single, paired = np.zeros((2, len(left_out), len(rows)))
    for fold, table in evidence.by_fold(labels, folds, usable, seed):
        held, train = folds == fold, np.flatnonzero(usable & (folds != fold))
        for number, family in enumerate(left_out):
            alone, together = stack(table, set(FAMILIES) - {family}, labels, folds, train, seed)
            single[number, held], paired[number, held] = alone[held], together.repeat(2)[held]
    for alone, together in zip(single, paired, strict=True):
        right = np.where(labels, together, -together)[1::2] > 0  # a tie is an error
        ranked = rows.iloc[0::2].assign(score=together[0::2], right=right)
        yield {"classification": judge_classes(rows, alone).assign(score=alone), "ranking": ranked}
