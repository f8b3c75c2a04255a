from pathlib import Path

import pandas as pd

from retold.studies.detectors.items import items
from retold.studies.evaluation.validation import with_folds


def run(*, segments: Path, task: str, seed: int, listing: Path) -> None:
    """Writes a dataset's items for a detector that runs elsewhere, in an order that does not give the labels away."""
    table = items(with_folds(pd.read_parquet(segments), seed), task).query("not example").sort_values("id")
    texts = ["text"] if "text" in table else ["first", "second"]
    table[["id", "pair", "fold", "label", *texts]].to_json(listing, orient="records", lines=True)
