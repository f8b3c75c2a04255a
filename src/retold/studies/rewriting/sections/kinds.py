"""Results by kind of rewrite, and whether the paper's findings hold when a language model rewrites."""

from collections import Counter

from retold.studies.report.content import Cell, Number, Plot, Section, Table
from retold.studies.report.plots import interval_plot
from retold.studies.report.study import Study
from retold.studies.report.verdicts import FAILS, HOLDS, Row, claim, verdict
from retold.studies.rewriting.features import describe
from retold.studies.rewriting.kinds import OTHER_EFFECTS
from retold.studies.rewriting.sections import simplification
from retold.studies.rewriting.sections.tables import TASKS, title

_MODELS = {
    "own_kind": "Trained on this kind",
    "length_only": "Length only",
    "transferred": "Trained on simulated",
}
_LEARNERS = {"classification": "RIPPER", "ranking": "SVM-rank"}
_SUBSETS = ("ripper_all", "ripper_simplification", "ripper_morphological", "ripper_statistical")
_TEACHER = "teacher"
_KINDS = {
    "teacher-elementary": "A teacher rewrites a news story for beginners in English.",
    "teacher-intermediate": (
        "The same for intermediate learners. These texts lost their apostrophes and quotation marks in the corpus, "
        "which may give them away."
    ),
    "gpt35-rewrite": "GPT-3.5 rewrites a paper's abstract.",
    "gpt35-concise": "GPT-3.5 shortens a paper's abstract.",
    "gpt4-rewrite": "GPT-4 rewrites a person's short text, such as an email, a review or a news story.",
    "gpt4-polish": "GPT-4 polishes the same texts.",
    "gpt4-humanise": "GPT-4 makes a model's text sound as if a person wrote it.",
    "gpt4o-polish": "GPT-4o polishes a person's short text.",
    "llama2-rewrite": "Llama 2 rewrites a person's short text.",
    "llama3-polish": "Llama 3 polishes a person's short text.",
    "dipper": "DIPPER, a paraphraser built to evade detectors, rewrites a model's essay.",
}


def _measured(study: Study) -> list[tuple[str, list[str]]]:
    """Each record of kinds, with its kinds in the config's order."""
    return [
        (
            record,
            [kind for kind in study.config["datasets"][dataset]["kinds"] if f"{kind}.pairs" in found.metrics],
        )
        for dataset in study.datasets
        if (found := study.records.get(record := f"{dataset}.kinds"))
    ]


def _figures(study: Study, record: str, kinds: list[str], metric: str) -> dict[str, Number]:
    known = study.records[record].metrics
    return {kind: study.number(record, f"{kind}.{metric}") for kind in kinds if f"{kind}.{metric}" in known}


def modern(study: Study) -> Section:
    section = Section("When a language model rewrites")
    for record, kinds in _measured(study):
        about: list[Row] = [
            {
                "Kind": kind,
                "Pairs": int(study.records[record].metrics[f"{kind}.pairs"]),
                "What it is": _KINDS.get(kind, ""),
            }
            for kind in kinds
        ]
        section.parts.extend(
            [
                "The paper could not ask this in 2012. Its features, its selection of 12 and its learners are "
                "applied here to each kind of rewrite. The kinds differ in their originals too, and the n-gram "
                "models are still those of Table 2.",
                Table(record, about, prose=True),
                "“Trained on this kind” asks whether the features can tell such rewrites at all. “Length only” has "
                "F17 to F19, which also give the lengths of words and sentences. “Trained on simulated” asks "
                "whether what they learn from crowd workers carries over: below 50%, the model takes the original "
                "for the rewrite.",
                _accuracies(study, record, kinds),
                *_plots(study, record, kinds),
                _effects(study, record, kinds),
            ]
        )
    return section


def _accuracies(study: Study, record: str, kinds: list[str]) -> Table:
    rows: dict[str, Row] = {kind: {"Kind": kind} for kind in kinds}
    for task, judging in TASKS.items():
        for model, label in _MODELS.items():
            for kind, figure in _figures(study, record, kinds, f"{task}.{model}").items():
                rows[kind][f"{judging.capitalize()}, {label[0].lower()}{label[1:]}"] = figure
    return Table(
        f"{record}.accuracy",
        list(rows.values()),
        "Accuracy of RIPPER on one segment, and of SVM-rank on a pair.",
    )


def _plots(study: Study, record: str, kinds: list[str]) -> list[Plot]:
    return [
        Plot(
            f"{record}.{model}",
            f"SVM-rank on pairs, {_MODELS[model].lower()}.",
            interval_plot(figures, "accuracy", ("Chance", 0.5), limits=(-0.03, 1.03)),
        )
        for model in ("own_kind", "transferred")
        if (figures := _figures(study, record, kinds, f"ranking.{model}"))
    ]


def _effects(study: Study, record: str, kinds: list[str]) -> Table:
    rows: list[Row] = []
    for kind in kinds:
        found = simplification.effects(study, record, f"{kind}.")
        keys = [key for key, sign in simplification.SIGNS.items() if sign] + OTHER_EFFECTS
        rows.append({"Kind": kind, "Rewrites are": simplification.overall(found)[0]})
        rows[-1] |= {
            describe(key): study.number(record, f"{kind}.effect_sizes.{key}", "+.2f") for key in keys
        }
    caption = "Effect sizes of rewriting. Simpler means less of F1 to F5 and of F8, and more of F7."
    return Table(f"{record}.simplification", rows, caption)


def claims(study: Study) -> list[Row]:
    """The paper's claims, put to the language models' kinds and to the teachers'."""
    rows = []
    for record, kinds in _measured(study):
        sides = {
            "language models": [kind for kind in kinds if not kind.startswith(_TEACHER)],
            "teachers": [kind for kind in kinds if kind.startswith(_TEACHER)],
        }
        for who, theirs in ((who, theirs) for who, theirs in sides.items() if theirs):
            questions = {
                ("classification", "own_kind"): f"The features tell one rewrite by {who} from an original",
                ("ranking", "own_kind"): f"The features put a pair rewritten by {who} in order",
                ("ranking", "transferred"): f"What they learn from crowd workers carries over to {who}",
            }
            for (task, model), text in questions.items():
                if figures := _figures(study, record, theirs, f"{task}.{model}"):
                    measure = f"{_LEARNERS[task]}, {_MODELS[model].lower()}, above 50%"
                    rows.append(claim(text, measure, "not tested", *_across_kinds(list(figures.values()))))
            readings = Counter(
                simplification.overall(simplification.effects(study, record, f"{k}."))[0] for k in theirs
            )
            ours = ", ".join(f"{count} {reading}" for reading, count in readings.most_common())
            outcome = _for_how_many(readings[simplification.SIMPLER], len(theirs))
            rows.append(
                claim(
                    f"Rewrites by {who} are simpler",
                    "Kinds, by their effect sizes",
                    "not tested",
                    ours,
                    outcome,
                )
            )
    return rows


def _across_kinds(figures: list[Number]) -> tuple[str, str]:
    verdicts = Counter(verdict(figure, "above", 0.5) for figure in figures)
    values = sorted(figure.value for figure in figures)
    reversed_for = f", and is reversed for {verdicts[FAILS]}" if verdicts[FAILS] else ""
    span = " to ".join(dict.fromkeys(f"{value:.0%}" for value in (values[0], values[-1])))
    return span, _for_how_many(verdicts[HOLDS], len(figures)) + reversed_for


def _for_how_many(count: int, total: int) -> str:
    return f"{HOLDS} for {count} of {total} kinds" if count else f"{HOLDS} for no kind"


def accuracy(study: Study) -> Section:
    """For every dataset whose pairs have kinds, the accuracy on each of the models that were trained on all."""
    section = Section("Accuracy by kind")
    for dataset in study.datasets:
        columns = {
            title(study, dataset, name): (f"{dataset}.{name}", "by_kind.")
            for name, variant in study.experiments(dataset).items()
            if variant.entry not in _SUBSETS or "ripper_preselected" not in study.experiments(dataset)
        }
        if f"best.{dataset}" in study.records:
            columns |= {
                f"best, {name}": (f"best.{dataset}", f"{task}.by_kind.") for task, name in TASKS.items()
            }
        rows: dict[str, dict[str, Cell]] = {}
        for column, (record, prefix) in columns.items():
            for metric in study.records[record].metrics:
                if metric.startswith(prefix) and metric.endswith(".accuracy"):
                    kind = metric.removeprefix(prefix).removesuffix(".accuracy")
                    rows.setdefault(kind, {"Kind": kind})[column] = study.number(record, metric)
        if rows:
            caption = f"The {dataset} dataset. Each model is trained on all its kinds together."
            section.parts.append(Table(f"by_kind.{dataset}", list(rows.values()), caption))
    return section
