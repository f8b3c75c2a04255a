"""Trains the model that aligns two texts by meaning, and aligns the corpora of pairs out of fold."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from retold.meaning.encoding.encoder import Encoder
from retold.meaning.pair.model import save_model
from retold.pan.pairs import Outcome
from retold.studies.corpora.store import read_rows, stored_pairs, write_rows
from retold.studies.evaluation.record import Record
from retold.studies.meaning.pair_exercises import exercises, honest_answers
from retold.studies.meaning.pair_training import encoded, examples_of, lexicon_of, out_of_fold, train


def run(
    *,
    classes: Path,
    folds: int,
    seed: int,
    model: Path,
    answers: Path | None = None,
    corpora: Sequence[Path] = (),
    by_words: Sequence[Path] = (),
    detections: Sequence[Path] = (),
) -> Record:
    """One job does both, as encoding the `corpora` takes most of the time. Each has `by_words` and `detections`."""
    made = exercises(classes, False, seed) + honest_answers(answers, False)
    stored = [stored_pairs(corpus) for corpus in corpora]
    encode, lexicon = encoded(chain(made, *stored)), lexicon_of(made)
    background = examples_of(made, encode, lexicon)
    sets = [examples_of(pairs, encode, lexicon) for pairs in stored]
    for examples, known, path in zip(sets, by_words, detections, strict=True):
        others = [each for other in sets if other is not examples for each in other] + background
        write_rows(
            path,
            Outcome,
            out_of_fold(examples, list(read_rows(known, Outcome)), others, lexicon, folds, seed),
        )
    everything = [each for examples in sets for each in examples] + background
    counts = {"pairs": len(everything), "cases": sum(len(each.pair.cases) for each in everything)}
    origin = {
        "corpora": [path.stem for path in (classes, answers, *corpora) if path],
        "encoder": Encoder.name,
        "seed": seed,
    }
    save_model(train(everything, lexicon, seed, origin | counts), model)
    return Record(dict(counts))
