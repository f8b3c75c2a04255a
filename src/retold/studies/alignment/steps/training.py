"""Trains the aligner's model."""

from pathlib import Path

from retold.alignment.model import save_model
from retold.alignment.training import train
from retold.studies.corpora.store import stored_pairs
from retold.studies.evaluation.record import Record


def run(*, corpora: list[Path], names: list[str], study: str, seed: int, model: Path) -> Record:
    pairs = [pair for corpus in corpora for pair in stored_pairs(corpus)]
    save_model(train(pairs, seed, {"study": study, "corpora": names}), model)
    return Record({"pairs": len(pairs), "cases": sum(len(pair.cases) for pair in pairs)})
