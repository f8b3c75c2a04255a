"""Makes the scanner's examples for development and for reporting."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from retold.scanning.planting import Example
from retold.studies.corpora.overlap import SharedContent
from retold.studies.corpora.store import write_rows
from retold.studies.evaluation.record import Record
from retold.studies.scanning.generation import Sizes, generate
from retold.studies.scanning.splitting import Side, Split


def run(
    *,
    cases: Path,
    rewrites: Path,
    last_development: int,
    sizes: Sizes,
    shared_run: int,
    seed: int,
    development: Path,
    reporting: Path,
    clean: Sequence[Path] = (),
    unseen: Sequence[Path] = (),
    annotated: Sequence[Path] = (),
) -> Record:
    """`clean` corpora are halved. Those that are `unseen` or `annotated` are only reported on."""
    split, rng = Split(Side(), Side()), random.Random(seed)
    split.add_cases(cases, last_development, annotated)
    split.add_clean(clean, unseen, sizes.documents)
    split.add_paraphrases(rewrites)

    def examples(side: Side) -> list[Example]:
        return side.annotated + generate(side.clean, side.paraphrases, sizes, rng)

    learnt = examples(split.development)
    apart = split.reporting.apart_from(SharedContent((each.text for each in learnt), shared_run))
    held_out = examples(apart)
    write_rows(development, Example, learnt)
    write_rows(reporting, Example, held_out)
    excluded = {name: len(split.reporting.clean[name]) - len(pool) for name, pool in apart.clean.items()}
    return Record(
        {"development": len(learnt), "reporting": len(held_out)}
        | {f"excluded.{name}": count for name, count in excluded.items()},
        details={"development": dict(Counter(each.collection for each in learnt))},
    )
