"""Scores a dataset's segments with one language model."""

from pathlib import Path

import pandas as pd

from retold.studies.rewriting.language_model import score
from retold.text.sentences import lowercase_line, sentences


def run(*, segments: Path, model: Path, scores: Path) -> None:
    texts = pd.read_parquet(segments, columns=["text"])["text"]
    lines = {
        segment: [lowercase_line(tokens) for tokens in sentences(text)] for segment, text in texts.items()
    }
    score(model, lines).to_parquet(scores)
