"""How well scanning finds passages without their sources, and how often it marks clean text."""

from matplotlib.figure import Figure

from retold.studies.report.content import NOT_RUN, Cell, Plot, Section, Table
from retold.studies.report.plots import BLUE, GREY, ORANGE, svg
from retold.studies.report.study import Study

_TITLE = "Scanning without sources"
_REPORTING, _TRAINING = "scan.reporting", "scan.training"
_MEASURES = ("plagdet", "precision", "recall", "granularity")
_ALL_PLANTED = "planted.all"


def sections(study: Study) -> list[Section]:
    if _REPORTING not in study.records:
        return [Section(_TITLE, ["Not run."])]
    threshold = study.records[_TRAINING].metrics["threshold"]
    intro = (
        f"The model and its threshold ({threshold}) come from the development documents alone. The measures are "
        "PAN's macro measures without sources, over all cases. Planted passages were put into held-out clean text: "
        "copied from another document, paraphrased by a crowd worker, copied and garbled at random, or garbled in "
        "place. Intervals (95%) resample documents. A mark is a lead, not proof."
    )
    clean = (
        "Held-out clean documents, whole and in excerpts; at most 2% of their text may be marked. "
        "`clumsy` has random slips all through, and `sotu` is State of the Union addresses. "
        "Documents that could not be judged are left out of the shares."
    )
    kept = "Scanning as a first-stage filter: a lower threshold keeps more text, and more of the cases."
    parts: list[str | Table | Plot] = [
        intro,
        Table("scan_detection", _detection(study), "Detection"),
        Table(
            "scan_recall",
            _recall(study),
            "Recall by kind and length (under 1,500 characters, under 8,000, more)",
        ),
        Plot("scan_recall_by_text_kept", kept, _curves(study)),
        Table("scan_clean", _clean(study), clean),
    ]
    return [Section(_TITLE, [*parts])]


def _detection(study: Study) -> list[dict[str, Cell]]:
    sets = [(_REPORTING, name, name) for name in study.records[_REPORTING].details["cases"]]
    sets += [
        (_TRAINING, n, f"{n} (development, cross-validated)")
        for n in study.records[_TRAINING].details["curves"]
    ]
    return [
        {"Documents": label}
        | {
            count.title(): int(study.records[record].metrics[f"cases.{name}.{count}"])
            for count in ("cases", "marks")
        }
        | {measure.title(): study.number(record, f"cases.{name}.{measure}", ".3f") for measure in _MEASURES}
        for record, name, label in sets
    ]


def _recall(study: Study) -> list[dict[str, Cell]]:
    record = study.records[_REPORTING]
    return [
        {
            "Documents": name,
            "Part": metric.split(".")[-2],
            "Cases": int(count),
            "Recall": study.number(_REPORTING, metric.removesuffix("cases") + "recall"),
        }
        for name in record.details["curves"]
        for metric, count in record.metrics.items()
        if metric.startswith(f"cases.{name}.by_") and metric.endswith(".cases")
    ]


def _clean(study: Study) -> list[dict[str, Cell]]:
    record, rows = study.records[_REPORTING], []
    for name in record.details["clean"]:
        row: dict[str, Cell] = {"Collection": name}
        row |= {
            count.title(): int(record.metrics[f"clean.{name}.{count}"]) for count in ("documents", "judged")
        }
        for column, metric in (("Text marked", "share"), ("Documents with a mark", "with_a_mark")):
            row[column] = (
                study.number(_REPORTING, f"clean.{name}.{metric}", ".2%") if row["Judged"] else "none judged"
            )
        rows.append(row)
    named = [name for part in ("clean", "unseen") for name in study.config["scan"][part]["corpora"]]
    return rows + [{"Collection": name, "Text marked": NOT_RUN} for name in named if name in study.missing]


def _curves(study: Study) -> bytes:
    figure = Figure(figsize=(6.4, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.set_prop_cycle(color=[BLUE, ORANGE, "black"], marker=["o", "s", "^"])
    for name, points in study.records[_REPORTING].details["curves"].items():
        label = "planted passages" if name == _ALL_PLANTED else name.removesuffix(".suspicious")
        axes.plot(
            *([point[key] for point in points] for key in ("kept", "recall")), markersize=4, label=label
        )
    axes.plot([0, 1], [0, 1], ":", color=GREY, marker="", label="chance")
    axes.set(xlabel="Share of the text kept", ylabel="Recall", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend(loc="lower right")
    axes.spines[["top", "right"]].set_visible(False)
    return svg(figure)
