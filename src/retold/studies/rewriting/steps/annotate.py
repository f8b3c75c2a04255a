"""Tags and parses one shard of a table of segments."""

from pathlib import Path

import pandas as pd

from retold.studies.annotation.annotators import load_annotator
from retold.studies.annotation.table import annotate


def run(
    *,
    segments: Path,
    models: Path,
    annotator: str,
    entities: bool,
    shard: int,
    shards: int,
    annotation: Path,
    gpu: bool = False,
) -> None:
    texts = pd.read_parquet(segments, columns=["text"])["text"]
    # Runs of rows, so that the shards joined in order are the whole table.
    part = texts.iloc[len(texts) * shard // shards : len(texts) * (shard + 1) // shards]
    table = annotate(part.to_dict(), load_annotator(annotator, models.parent, entities, gpu))
    table.to_parquet(annotation, compression="zstd")
