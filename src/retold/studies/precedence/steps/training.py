"""Train the direction model on every set."""

from pathlib import Path

from retold.studies.evaluation.record import Record
from retold.studies.precedence.examples import trainer
from retold.studies.precedence.language import read_language


def run(
    *,
    examples: Path,
    language: Path,
    kinds: dict[str, dict[str, str]],
    origins: list[str],
    seed: int,
    model: Path,
) -> Record:
    models = trainer(examples, kinds, read_language(language), seed)
    models.model(kinds, {"pairs": dict(models.counts), "corpora": origins, "seed": seed}).save(model)
    return Record(
        {f"pairs.{name}": count for name, count in models.counts.items()} | {"bytes": model.stat().st_size}
    )
