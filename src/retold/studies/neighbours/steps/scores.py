import json
from pathlib import Path

import pandas as pd

from retold.neighbours.nearest import SCORES, Sentences, nearest
from retold.neighbours.style import styles
from retold.neighbours.word_space import WordSpace
from retold.studies.evaluation.average_precision import interval, resampled_average_precision
from retold.studies.evaluation.intervals import mean
from retold.studies.evaluation.record import Record
from retold.studies.neighbours.excerpts import CLEAN, KINDS, Trial

# Each score, and the one that it is meant to improve on.
_RIVALS = {"stylometric": "semantic", "topical": "semantic", "combined": "topical", "sequence": "combined"}


def run(*, segments: Path, trials: Path, annotation: list[Path], space: Path, scores: Path) -> Record:
    table, loaded = pd.read_parquet(segments), WordSpace.load(space)
    flags = pd.concat(styles(pd.read_parquet(path)) for path in annotation)
    drawn = [Trial(**each) for each in json.loads(trials.read_bytes())]
    parts = dict(iter(table.groupby("excerpt")))
    excerpts = {
        name: Sentences.of(part["text"], flags.loc[part.index].to_numpy()) for name, part in parts.items()
    }
    scored = pd.concat(
        parts[trial.document]
        .drop(columns="text")
        .assign(**nearest(excerpts[trial.document], [excerpts[name] for name in trial.candidates], loaded))
        for trial in drawn
    )
    scored.to_parquet(scores)

    of_sources, clean = flags.drop(scored.index), scored[scored["label"] == CLEAN]
    metrics = {
        "documents": len(drawn),
        "sentences.clean": len(clean),
        "sentences.source": len(of_sources),
        "distinct_source_vectors": len(of_sources.drop_duplicates()),
        **mean(clean["stylometric"] == 1, clean["excerpt"]).metrics("stylometric.clean_at_full_score"),
    }
    for kind in KINDS:
        metrics |= _precision(scored[scored["label"].isin([kind, CLEAN])], kind)
    firsts = {trial.kind: scored[scored["excerpt"] == trial.document] for trial in reversed(drawn)}
    plots = {kind: firsts[kind][["label", *SCORES[:2]]] for kind in KINDS if kind in firsts}
    details = {"plots": {kind: part.to_csv(index=False) for kind, part in plots.items()}}
    return Record(metrics, details=details | {"styles": of_sources.mean().round(4).to_dict()})


def _precision(sentences: pd.DataFrame, kind: str) -> dict[str, float]:
    """How well each score ranks one kind of reused sentence above the clean ones."""
    positive = (sentences["label"] == kind).to_numpy()
    figures = {
        name: resampled_average_precision(sentences[name], positive, sentences["excerpt"]) for name in SCORES
    }
    metrics = {f"sentences.{kind}": int(positive.sum()), f"chance.{kind}.average_precision": positive.mean()}
    for name in SCORES:
        metrics |= interval(figures[name]).metrics(f"{name}.{kind}.average_precision")
        if name in _RIVALS:
            metrics |= interval(figures[name] - figures[_RIVALS[name]]).metrics(f"{name}.{kind}.gain")
    return metrics
