from pathlib import Path

import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.precedence.common import comparisons, trainer
from retold.studies.precedence.steps.language import read_language


def run(
    *, pairs: Path, language: Path, about: dict[str, str], origins: list[str], seed: int, model: Path
) -> Record:
    table, english = pd.read_parquet(pairs).query("not held_out and not independent"), read_language(language)
    compared = comparisons(table, english)
    counts = table.loc[compared.index].groupby("set").size().to_dict()
    provenance = {"pairs": counts, "corpora": origins, "seed": seed}
    trained = trainer(table, compared, about, english, seed).model(list(counts), provenance)
    trained.save(model)
    metrics = {f"pairs.{name}": count for name, count in counts.items()}
    return Record(metrics | {"caution": float(trained.weighing.caution), "bytes": model.stat().st_size})
