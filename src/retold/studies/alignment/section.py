"""The aligner beside the winner of PAN 2014."""

from retold.studies.report.content import NOT_RUN, Cell, Number, Section, Table
from retold.studies.report.study import Study
from retold.studies.workflow.plans import aligners

# The 2015 program of Sanchez-Perez, Gelbukh and Sidorov, by corpus and by the corpus's folders.
_WINNER = {
    ("pan13-test", ""): 0.9012,
    ("pan13-test", "02-no-obfuscation"): 0.9854,
    ("pan13-test", "03-random-obfuscation"): 0.8845,
    ("pan13-test", "04-translation-obfuscation"): 0.8753,
    ("pan13-test", "05-summary-obfuscation"): 0.6353,
    ("pan25", ""): 0.3523,
}
_MEASURES = ["plagdet", "precision", "recall", "granularity"]


def sections(study: Study) -> list[Section]:
    corpora, rows = study.config["alignment"]["corpora"], []
    for name, corpus in (corpora["test"] | corpora["out_of_fold"]).items():
        record = study.records.get(f"alignment.{name}")
        if not record:
            rows.append(dict[str, Cell](Set=name, Pairs="all", Plagdet=NOT_RUN))
            continue
        rows += _rows(name, record.metrics, corpus)
        if disjoint := study.records.get(f"alignment.{name}_disjoint"):
            rows += _rows(f"{name}, disjoint", disjoint.metrics, corpus)
        for aligner in aligners(study.config):
            if own := study.records.get(f"alignment.{name}.{aligner}"):
                metrics = {f"retold.{key}": value for key, value in own.metrics.items()}
                rows += _rows(f"{name}, by {aligner}", metrics, corpus)
    intro = (
        f"PAN's macro-averaged measures, with one configuration for all sets. The model is trained on "
        f"{', '.join(corpora['training'])}. Sets that it also learns from "
        f"({', '.join(corpora['out_of_fold']) or 'none'}) are scored out of fold by pair, in "
        f"{study.config['alignment']['folds']} folds. The winner is the 2015 program of Sanchez-Perez, Gelbukh "
        "and Sidorov; its figures were measured apart from this study."
    )
    overlap = (
        "A test set may share documents with the training set, as nearly every pair of PAN13's does. Its “disjoint” "
        "rows measure what that is worth. Both sets are halved so that no document lies in both halves, and each "
        "half of the test set is aligned by a model trained on the other half of the training set, less the pairs "
        "whose source or reused passages share a run of words with a document to be aligned. Those models have "
        "about half of the training data, which counts against them. The text around the "
        "reused passages may still recur in both halves."
    )
    return [Section("Passage alignment", [intro, overlap, Table("alignment", rows)])]


def _rows(label: str, metrics: dict[str, float], corpus: str) -> list[dict[str, Cell]]:
    """A row for all the pairs, and one for each of the corpus's own groups."""
    groups = dict.fromkeys(key.split(".")[2] for key in metrics if key.startswith("retold.groups."))
    return [{"Set": label} | _row(metrics, corpus, group) for group in ("", *groups)]


def _row(metrics: dict[str, float], corpus: str, group: str) -> dict[str, Cell]:
    prefix = f"retold.groups.{group}." if group else "retold."
    row: dict[str, Cell] = {"Pairs": group or "all", "Cases": int(metrics[f"{prefix}cases"])}
    if row["Cases"]:
        for measure in _MEASURES:
            low, high = (metrics.get(f"{prefix}{measure}_{end}") for end in ("low", "high"))
            row[measure.capitalize()] = Number(metrics[prefix + measure], low, high, ".3f")
    if (corpus, group) in _WINNER:
        row["Plagdet, winner"] = Number(_WINNER[corpus, group], style=".3f")
    if clean := metrics[f"{prefix}clean_pairs"]:
        row["Pairs without reuse that got a detection"] = f"{metrics[f'{prefix}false_alarms']} of {clean:,}"
    return row
