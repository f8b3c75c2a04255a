"""Scores the drawn documents' sentences, and measures how well each score finds the reused ones."""

import numpy as np
import pandas as pd

from retold.learning.bootstrap import Estimate, bounded, interval, unseen_share
from retold.neighbours.word_space import WordSpace
from retold.studies.evaluation.average_precision import resampled_average_precision
from retold.studies.evaluation.intervals import mean
from retold.studies.evaluation.record import Record
from retold.studies.neighbours.excerpts import CLEAN, KINDS, Trial
from retold.studies.neighbours.nearest import PAPER_SCORES, SCORES, Sentences, nearest


def score_trials(
    trials: list[Trial], table: pd.DataFrame, styles: pd.DataFrame, space: WordSpace
) -> pd.DataFrame:
    """The suspicious documents' rows of the table of sentences, with a column for each score in place of the text."""
    parts = dict(iter(table.groupby("excerpt")))
    excerpts = {
        name: Sentences.of(part["text"], styles.loc[part.index].to_numpy()) for name, part in parts.items()
    }
    return pd.concat(
        parts[trial.document]
        .drop(columns="text")
        .assign(**nearest(excerpts[trial.document], [excerpts[name] for name in trial.candidates], space))
        for trial in trials
    )


def summarise(trials: list[Trial], scored: pd.DataFrame, styles: pd.DataFrame) -> Record:
    """The measures, and for the plots the scores of the first document of each kind."""
    of_sources, clean = styles.drop(scored.index), scored[scored["label"] == CLEAN]
    metrics = {
        "documents": len(trials),
        "sentences.clean": len(clean),
        "sentences.source": len(of_sources),
        "distinct_source_vectors": len(of_sources.drop_duplicates()),
        **mean(clean["stylometric"] == 1, clean["excerpt"]).metrics("stylometric.clean_at_full_score"),
    }
    for kind in KINDS:
        metrics |= _average_precision(scored[scored["label"].isin([kind, CLEAN])], kind)
    firsts = {trial.kind: scored[scored["excerpt"] == trial.document] for trial in reversed(trials)}
    plots = {
        kind: firsts[kind][["label", *PAPER_SCORES]].to_csv(index=False) for kind in KINDS if kind in firsts
    }
    details = {"plots": plots, "styles": of_sources.mean().round(4).to_dict()}
    return Record({name: round(value, 6) for name, value in metrics.items()}, details=details)


def _average_precision(sentences: pd.DataFrame, kind: str) -> dict[str, float]:
    """How well each score ranks one kind of reused sentence above the clean ones, and its gain over the paper's."""
    positive, documents = (sentences["label"] == kind).to_numpy(), sentences["excerpt"].to_numpy()
    figures = {name: resampled_average_precision(sentences[name], positive, documents) for name in SCORES}
    reused = documents[positive], np.ones(positive.sum())
    metrics = {f"sentences.{kind}": int(positive.sum()), f"chance.{kind}.average_precision": positive.mean()}
    for name in SCORES:
        metrics |= bounded(interval(figures[name]), *reused).metrics(f"{name}.{kind}.average_precision")
    gains = [(name, "semantic", "gain") for name in SCORES if name != "semantic"]
    for name, rival, label in [*gains, ("lexical_sequence", "lexical", "gain_over_lexical")]:
        gain = interval(figures[name] - figures[rival])
        if gain.low == gain.high:  # as when both scores are perfect on this sample
            unseen = unseen_share(*reused)
            gain = Estimate(gain.value, gain.value - unseen, gain.value + unseen)
        metrics |= gain.metrics(f"{name}.{kind}.{label}")
    return metrics
