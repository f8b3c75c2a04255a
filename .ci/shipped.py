"""Measures check, alignment and direction with the package's models, and rewrites results/shipped.json.

It takes a fixed small part of the corpora in RETOLD_MIRROR, so that CI can fail when a figure drifts. The figures
only show change: the samples are small, and direction's model has learnt from some of its pairs.
"""

import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from retold.alignment.aligner import align_pairs
from retold.alignment.model import resolve as alignment_model
from retold.errors import RetoldError
from retold.precedence.direction import resolve as direction_model
from retold.studies.checking.classes import Trials
from retold.studies.checking.material import is_held_out, read_material
from retold.studies.checking.steps import answers
from retold.studies.corpora.archives import mirrored
from retold.studies.corpora.steps import fetch
from retold.studies.corpora.store import stored_pairs
from retold.studies.evaluation.alignment import measure_alignment
from retold.studies.evaluation.nesting import flatten, nest
from retold.studies.evaluation.record import write_json
from retold.studies.precedence.controls import without_direction
from retold.studies.precedence.verdicts import by_set, false_verdicts, judged
from retold.studies.precedence.versions import read_sets
from retold.studies.workflow.config import load_config

ROOT = Path(__file__).resolve().parents[1]
CORPORA = MODERN, PAN13, ANSWERS = Path("modern-reuse"), Path("pan13-test"), Path("short-answers")


def check(config: dict) -> dict:
    material = read_material(MODERN).part(is_held_out)
    trials = Trials(Path(), {}, config["seed"])
    return {
        "honest": trials.honest(material.classes),
        "sentences": trials.sentences(material.essays(), material.originals(), 50),
        "rewrites": trials.rewrites(material),
        "rings": trials.rings(material.classes, 1),
        "answers": answers.run(corpus=ANSWERS, record=Path("answers")).metrics,
    }


def alignment(config: dict) -> dict:
    pairs = stored_pairs(PAN13)[::5]
    return measure_alignment(pairs, align_pairs(pairs, alignment_model(None)), Path("outcomes"))


def direction(config: dict) -> dict:
    """The first 60 pairs of each of the study's sets in modern-reuse, and the siblings among them."""
    sets, model = config["direction"]["sets"], direction_model(None)
    modern = [name for name, chosen in sets.items() if chosen.get("modern")]
    table, _ = read_sets({MODERN: "modern-reuse"}, sets)
    table = table.assign(group=table["writer"].factorize()[0]).groupby("set").head(60)
    siblings = next(
        pairs for name, pairs in without_direction(table, modern, config["seed"]) if name == "siblings"
    )
    return by_set("rewrites", judged(table, model), "probability", modern) | false_verdicts(
        "siblings", judged(siblings, model)
    )


def main() -> None:
    config, figures = load_config(ROOT, {"study": "standard"}), {}
    with TemporaryDirectory() as scratch, chdir(scratch):
        for corpus in CORPORA:
            if not mirrored(source := config["corpora"][corpus.name]):
                raise RetoldError(f"{corpus} is not in the folder that RETOLD_MIRROR names")
            fetch.run(source=source, corpus=corpus)
        for task in (check, alignment, direction):
            started = time.time()
            figures |= flatten(task(config), f"{task.__name__}.")
            print(f"Measured {task.__name__} in {time.time() - started:.0f} s.")
    kept = {
        name: value if isinstance(value, int) else round(float(value), 4)
        for name, value in figures.items()
        if not name.endswith(("_low", "_high"))
    }
    write_json(ROOT / "results" / "shipped.json", nest(kept))


if __name__ == "__main__":
    try:
        main()
    except RetoldError as error:
        sys.exit(f"error: {error}")
