"""Computes the paper's features from the annotation and the language models' scores."""

from pathlib import Path

import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.rewriting.features import Segments, extract
from retold.text.word_lists import word_list


def run(
    *,
    annotation: list[Path],
    scores: list[Path],
    orders: list[int],
    features: Path,
    function_words: Path | None = None,
    stopwords: Path | None = None,
) -> Record:
    table = pd.read_parquet(annotation)
    by_order = dict(zip(orders, map(pd.read_parquet, scores), strict=True))
    lists = word_list("function_words", function_words), word_list("stopwords", stopwords)
    extracted = extract(Segments(table, by_order, *lists))
    extracted.to_parquet(features, compression="zstd")
    return Record({"features": extracted.shape[1], "tokens": len(table)})
