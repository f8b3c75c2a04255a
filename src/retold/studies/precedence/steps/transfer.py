"""Models trained on one set, on all but one, or on all but a family of similar sets, and tested on the rest."""

from pathlib import Path

import pandas as pd

from retold.studies.evaluation.record import Record
from retold.studies.precedence.examples import trainer
from retold.studies.precedence.language import read_language
from retold.studies.precedence.transfer import Tests
from retold.studies.precedence.verdicts import by_set, by_threshold, calibration, share, verdicts


def run(
    *,
    pairs: Path,
    examples: Path,
    sample: Path,
    language: Path,
    kinds: dict[str, dict[str, str]],
    modern: list[str],
    seed: int,
) -> Record:
    english = read_language(language)
    models, tests = trainer(examples, kinds, english, seed), Tests(pd.read_parquet(pairs), english, seed)
    sampled = tests.table[
        tests.table["held_out"] & tests.table.index.isin(pd.read_parquet(sample, columns=["row"])["row"])
    ]

    metrics: dict[str, float] = {}
    for name in sorted(set(sampled["set"])):
        for other, part in tests.judge(models, [name], sampled).groupby("set"):
            metrics |= share(part["alone"] > 0.5, part["group"]).metrics(f"matrix.{name}.{other}.accuracy")
            metrics |= verdicts(f"matrix.{name}.{other}", part["alone"], part["group"])

    families = {tuple(n for n in kinds if kinds[n]["family"] == each["family"]) for each in kinds.values()}
    without = {
        names: tests.left_out(models, names) for names in sorted(families | {(name,) for name in kinds})
    }
    singly = pd.concat(without[name,] for name in kinds)
    held_out = singly[singly["held_out"]]
    for name, part in singly.loc[sampled.index].groupby("set"):
        metrics |= share(part["alone"] > 0.5, part["group"]).metrics(f"left_out_sample.{name}.accuracy")
    metrics |= by_set("left_out", held_out, "alone", modern) | by_threshold(held_out, "alone")
    metrics |= by_set("left_out_with_context", held_out, "context", modern)
    metrics |= by_set("left_out_whole", singly, "alone", modern)
    metrics |= by_set(
        "family_left_out", pd.concat(without[names] for names in sorted(families)), "alone", modern
    )
    scores, bins = calibration(held_out["alone"].to_numpy())
    return Record(metrics | scores, details={"calibration": bins})
