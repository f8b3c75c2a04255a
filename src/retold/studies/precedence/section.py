"""Which of two versions came first, across corpora: on familiar kinds of rewriting and on unseen ones."""

from collections.abc import Callable

import pandas as pd
from matplotlib.figure import Figure

from retold.studies.report.content import NOT_RUN, Cell, Plot, Section, Table
from retold.studies.report.plots import BLUE, GREY, ORANGE, WIDTH, add_legend, svg
from retold.studies.report.study import Study

Rows = list[dict[str, Cell]]

_PAIRS, _HELD_OUT, _TRANSFER = "direction.pairs", "direction.held_out", "direction.transfer"
_PAPER, _ORDER = "direction.paper", "direction.order"
_WITHOUT_DIRECTION = {
    "siblings": "Two modern rewrites of one original",
    "sibling_passages": "Passages of the same",
    "other_siblings": "Two rewrites of one original, in the older sets",
    "honest_essays": "An essay and the most similar one of its class",
    "honest_sentences": "The sentences in which those share words",
    "independent": "Answers written without the source",
    "same_topic": "An original and the rewrite of the most similar other",
    "unrelated": "Texts of different pairs",
}


def sections(study: Study) -> list[Section]:
    if _HELD_OUT not in study.records:
        return [Section("Direction across corpora", ["Not run."])]
    return [_held_out(study), _transfer(study), _calibration(study), _ordering(study)]


def _each_set(
    study: Study, cells: Callable[[str], dict[str, Cell]], label: str = "Set", english: bool = False
) -> Rows:
    """A row for each set. If `english`, a set with no English pair has none."""
    names = _names(study, english)
    ran = {name: cells(name) for name in names if _ran(study, name)}
    missing: dict[str, Cell] = dict.fromkeys(next(iter(ran.values())), NOT_RUN)
    return [{label: name, **ran.get(name, missing)} for name in names]


def _names(study: Study, english: bool) -> list[str]:
    counts = study.records[_PAIRS].metrics
    return [
        name
        for name in study.config["direction"]["sets"]
        if not (english and _ran(study, name) and counts[f"{name}.not_english"] == counts[f"{name}.pairs"])
    ]


def _ran(study: Study, name: str) -> bool:
    return f"{name}.pairs" in study.records[_PAIRS].metrics


def _count(study: Study, record: str, metric: str) -> int:
    return int(study.records[record].metrics[metric])


def _verdicts(study: Study, record: str, prefix: str, suffix: str = "") -> dict[str, Cell]:
    ran = f"{prefix}.right" in study.records[record].metrics
    return {
        f"{each.title()}{suffix}": study.number(record, f"{prefix}.{each}") if ran else ""
        for each in ("right", "wrong")
    }


def _verdict_table(study: Study, record: str, runs: dict[str, str]) -> Rows:
    """`runs` gives the suffix of each one's columns."""

    def cells(part: str) -> dict[str, Cell]:
        return {
            k: v
            for run, end in runs.items()
            for k, v in _verdicts(study, record, f"{run}.{part}", end).items()
        }

    counted = next(iter(runs))
    rows = _each_set(
        study, lambda n: {"Pairs": _count(study, record, f"{counted}.sets.{n}.pairs")} | cells(f"sets.{n}")
    )
    means = {"mean": "mean", "modern": "mean of the modern sets"}
    metrics = study.records[record].metrics
    return rows + [
        {"Set": title, "Pairs": "", **cells(key)}
        for key, title in means.items()
        if f"{counted}.{key}.right" in metrics
    ]


def _held_out(study: Study) -> Section:
    intro = (
        "Each set is one kind of rewriting. Pairs that share a source document, a writer or a run of their originals' "
        "words form a group, across sets too, and about a quarter of each set is held out by whole groups. A verdict "
        "needs a probability of 0.9, and undecided is neither right nor wrong. Intervals (95%) resample groups, and "
        "are at least as wide as Wilson's."
    )
    counts = ("pairs", "groups", "held_out", "not_english", "verbatim")
    data = _each_set(
        study,
        lambda name: (
            {"Rewriting": study.config["direction"]["sets"][name]["about"]}
            | {key.replace("_", " ").capitalize(): _count(study, _PAIRS, f"{name}.{key}") for key in counts}
        ),
    )
    runs = {"without_context": "", "with_context": ", with context", "english_only": ", English pairs"}
    record = study.records[_HELD_OUT]
    kinds: Rows = [
        {
            "Set": name,
            "Kind": kind,
            "Pairs": _count(study, _HELD_OUT, f"kinds.{name}.{kind}.pairs"),
            **_verdicts(study, _HELD_OUT, f"kinds.{name}.{kind}"),
        }
        for name, kind in record.details["kinds"]
    ]
    false: Rows = [
        {
            "Texts": title,
            "Pairs": _count(study, _HELD_OUT, f"{name}.pairs"),
            "Given a verdict": study.number(_HELD_OUT, f"{name}.verdicts"),
            "Said to draw on another text": study.number(_HELD_OUT, f"{name}.common_source"),
        }
        for name, title in _WITHOUT_DIRECTION.items()
        if f"{name}.pairs" in record.metrics
    ]
    reasons = pd.DataFrame(record.details["reasons"]).sum(axis=1).sort_values(ascending=False, kind="stable")
    declined: Rows = [{"Reason": reason, "Pairs": int(count)} for reason, count in reasons.items()]
    tables = [
        Table("direction_sets", data, "The pairs. Only verbatim ones are left out."),
        Table(
            "direction_held_out",
            _verdict_table(study, _HELD_OUT, runs),
            "Held-out pairs. Those with an original in another language are always undecided.",
        ),
        Table(
            "direction_passages",
            _verdict_table(study, _HELD_OUT, {"passages": ", passage", "shortened": ", clauses cut"}),
            "Some held-out pairs as a passage of 20 to 150 words, and with clauses cut from either text at random",
        ),
        Table("direction_kinds", kinds, "By the corpus's own labels, without context"),
        Table("direction_declined", declined, "Why held-out rewrites were undecided"),
        Table("direction_false", false, "Pairs that have no direction, so that every verdict is false"),
    ]
    return Section("Direction across corpora", [intro, *(table for table in tables if table.rows)])


def _matrix(study: Study, record: str, metric: str) -> Rows:
    def cells(name: str) -> dict[str, Cell]:
        return {
            other: study.number(record, f"matrix.{name}.{other}.{metric}") if _ran(study, other) else NOT_RUN
            for other in _names(study, english=True)
        }

    return _each_set(study, cells, "Trained on", english=True)


def _transfer(study: Study) -> Section:
    intro = (
        "Accuracy makes a model choose for every pair, and counts a tie or a pair that it declines as an error. It is "
        "measured on one sample of the held-out English pairs. The paper's ranker is trained on a sample too, and "
        "Retold on the training parts. A model that leaves a set out takes nothing from it, but may still have seen "
        "its near twins, which can even share its originals; so the last table leaves whole families out. And "
        "the design was chosen with every set's training part in view, so a truly new kind of "
        "rewriting may fare worse."
    )
    accuracy = _each_set(
        study,
        lambda name: {
            "Pairs": _count(study, _PAPER, f"pairs.{name}.held_out"),
            "Paper's features": study.number(_PAPER, f"left_out.{name}.accuracy"),
            "Retold": study.number(_TRANSFER, f"left_out_sample.{name}.accuracy"),
        },
        english=True,
    )
    runs = {"left_out": "", "left_out_with_context": ", with context"}
    tables = [
        Table("direction_matrix_paper", _matrix(study, _PAPER, "accuracy"), "The paper's features: accuracy"),
        Table("direction_matrix", _matrix(study, _TRANSFER, "accuracy"), "Retold: accuracy"),
        Table("direction_matrix_wrong", _matrix(study, _TRANSFER, "wrong"), "Retold: wrong verdicts"),
        Table("direction_left_out_accuracy", accuracy, "Trained on all the other sets: accuracy"),
        Table(
            "direction_left_out",
            _verdict_table(study, _TRANSFER, runs),
            "Trained on all the other sets: Retold's verdicts on the held-out part",
        ),
        Table(
            "direction_left_out_whole",
            _verdict_table(study, _TRANSFER, {"left_out_whole": ""}),
            "The same, adding up to 300 pairs of the training part that share no group with what the model learnt",
        ),
        Table(
            "direction_family_left_out",
            _verdict_table(study, _TRANSFER, {"family_left_out": ""}),
            "The same, with each set's whole family left out of training",
        ),
    ]
    return Section("Direction: from one corpus to another", [intro, *tables])


def _calibration(study: Study) -> Section:
    intro = (
        "The chance that neither text came from the other, or that the rewriting is of an unknown kind, counts half "
        "for each text. All these pairs are true rewrites, so on familiar kinds the probabilities look too modest."
    )
    settings = {"familiar kinds": (_HELD_OUT, BLUE), "unseen kinds": (_TRANSFER, ORANGE)}
    figure = Figure(figsize=(WIDTH, 4), layout="constrained")
    panel = figure.subplots()
    panel.plot([0.5, 1], [0.5, 1], ":", color=GREY)
    scores: Rows = []
    for label, (record, colour) in settings.items():
        bins = study.records[record].details["calibration"]
        panel.plot([b["stated"] for b in bins], [b["right"] for b in bins], "o-", color=colour, label=label)
        scores.append(
            {
                "Pairs of": label,
                "Brier score": study.number(record, "calibration.brier", ".3f"),
                "Expected calibration error": study.number(record, "calibration.error"),
            }
        )
    panel.set(xlabel="probability given to the likelier original", ylabel="share right")
    panel.spines[["top", "right"]].set_visible(False)
    add_legend(figure)
    levels = dict.fromkeys(
        key.split(".")[1] for key in study.records[_HELD_OUT].metrics if "thresholds." in key
    )
    thresholds: Rows = [
        {"Threshold": f"0.{level}"}
        | {
            f"{title}, {label}": study.number(record, f"thresholds.{level}.{metric}")
            for label, (record, _) in settings.items()
            for title, metric in (("Mean right", "right"), ("Worst set wrong", "worst_wrong"))
        }
        for level in levels
    ]
    plot = Plot("direction_calibration", "Held-out pairs that were judged, without context.", svg(figure))
    tables = (
        Table("direction_calibration", scores),
        Table("direction_thresholds", thresholds, "Other thresholds"),
    )
    return Section("Direction: calibration", [intro, plot, *tables])


def _ordering(study: Study) -> Section:
    intro = (
        "Siblings are a held-out original with two of its rewrites. Chains are generated with PAN's automatic edits, "
        "which the model knows well: three times over an original, or once over a corpus's own rewrite. Right and "
        "wrong are verdicts on the original. The other columns judge the best guess at the order, decided or not."
    )
    titles = {
        "right": "Right",
        "wrong": "Wrong",
        "first": "Original first",
        "pairs_in_order": "Pairs in order",
        "exact": "Whole order right",
    }
    record = study.records[_ORDER]
    rows: Rows = [
        {
            "Versions": name.replace(".", ": ").replace("_", " "),
            "Families": _count(study, _ORDER, f"{name}.families"),
        }
        | {
            title: study.number(_ORDER, f"{name}.{key}") if f"{name}.{key}" in record.metrics else ""
            for key, title in titles.items()
        }
        for name in record.details["families"]
    ]
    return Section("Ordering three or more versions", [intro, Table("direction_order", rows)])
