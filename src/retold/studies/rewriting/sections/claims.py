"""Chong and Specia's claims, each with the paper's figure, ours and a verdict."""

from collections.abc import Iterator

from retold.studies.report.content import Number
from retold.studies.report.study import Study
from retold.studies.report.verdicts import FAILS, HOLDS, Row, apart, claim, verdict
from retold.studies.rewriting import published
from retold.studies.rewriting.sections import simplification
from retold.studies.rewriting.sections.tables import GAP_POINTS, is_far, is_stand_in

_RIPPER, _CROWD, _PROGRAM = "ripper_preselected", "simulated", "artificial"
_LANGUAGE_MODEL_FEATURES = [f"F{number}" for number in range(20, 26)]
_NEARLY_ALWAYS = 0.95


def headline(study: Study) -> list[str]:
    if not (matched := study.control_like(_CROWD, _RIPPER, length_matched=True)):
        return []
    whole, honest = (study.number(f"{_CROWD}.{name}", "accuracy") for name in (_RIPPER, matched))
    return [
        f"The figure to quote for Chong and Specia's method is {honest}: its accuracy in telling one paraphrase "
        f"from an original when length gives nothing away. On all pairs it scores {whole.text}, where the paper has "
        f"{_paper(_CROWD, _RIPPER):.1%}."
    ]


def rows(study: Study) -> list[Row]:
    return [
        _above(
            study, "A person's paraphrase can be told from an original, seen alone", "RIPPER", _CROWD, _RIPPER
        ),
        *_without_length(study, _RIPPER),
        _above(study, "The two texts of a pair can be put in order", "SVM-rank", _CROWD, "svm_rank"),
        *_without_length(study, "svm_rank"),
        _above(study, "Simplification features alone beat chance", "RIPPER", _CROWD, "ripper_simplification"),
        _above(study, "Morphological features alone beat chance", "RIPPER", _CROWD, "ripper_morphological"),
        _above(study, "Syntax alone beats chance", "Tree kernel", _CROWD, "tree_kernel"),
        _lead(
            study,
            "Statistical features alone do nearly as well as all",
            "ripper_statistical",
            "ripper_all",
            -GAP_POINTS,
        ),
        _lead(
            study,
            "They do better than simplification features",
            "ripper_statistical",
            "ripper_simplification",
        ),
        *_lead_without_length(study, "ripper_statistical", "ripper_simplification"),
        _language_models(study),
        _lead(study, "RIPPER does slightly better than SVM-rank", _RIPPER, "svm_rank"),
        _above(
            study,
            "A program's edits are nearly always found",
            "RIPPER",
            _PROGRAM,
            "ripper_all",
            _NEARLY_ALWAYS,
        ),
        _easier(study, "They are easier to find than a person's", "RIPPER", _RIPPER),
        _easier(
            study, "Syntax tells more of a program's edits than of a person's", "Tree kernel", "tree_kernel"
        ),
        _simplification(study),
    ]


def _paper(dataset: str, experiment: str) -> float:
    return published.ACCURACY[experiment][dataset] / 100


def _points(gap: float) -> str:
    return f"{abs(100 * gap):.0f} points {'higher' if gap > 0 else 'lower'}"


def _qualified(study: Study, outcome: str, *datasets: str) -> str:
    return outcome + ", on a stand-in corpus" * any(is_stand_in(study, dataset) for dataset in datasets)


def _above(study: Study, text: str, learner: str, dataset: str, experiment: str, bound: float = 0.5) -> Row:
    theirs, measure = _paper(dataset, experiment), f"{learner}'s accuracy, {dataset}, above {bound:.0%}"
    if f"{dataset}.{experiment}" not in study.records:
        return claim(text, measure, Number(theirs))
    ours = study.number(f"{dataset}.{experiment}", "accuracy")
    outcome, gap = verdict(ours, "above", bound), ours.value - theirs
    if outcome == HOLDS:
        outcome += f", but {_points(gap)}" if is_far(gap) else f", within {GAP_POINTS} points"
    return claim(text, measure, Number(theirs), ours, _qualified(study, outcome, dataset))


def _without_length(study: Study, experiment: str) -> Iterator[Row]:
    if matched := study.control_like(_CROWD, experiment, length_matched=True):
        ours, whole = (study.number(f"{_CROWD}.{name}", "accuracy") for name in (matched, experiment))
        outcome = verdict(ours, "above", 0.5)
        if outcome == HOLDS and is_far(ours.value - whole.value):
            outcome += f", {_points(ours.value - whole.value)} than with length"
        measure = "The same, length-matched"
        yield claim(
            "– also when length gives nothing away",
            measure,
            "not tested",
            ours,
            _qualified(study, outcome, _CROWD),
        )


def _lead(study: Study, text: str, one: str, other: str, points: int = 0) -> Row:
    """One experiment's lead over another on the simulated dataset must be more than so many points."""
    theirs = Number(_paper(_CROWD, one) - _paper(_CROWD, other), style="+.1%")
    measure = f"The lead in accuracy, {_CROWD}, above {points} points".replace("-", "−")
    if not {f"{_CROWD}.{one}", f"{_CROWD}.{other}"} <= study.records.keys():
        return claim(text, measure, theirs)
    tasks = {study.experiments(_CROWD)[name].task for name in (one, other)}
    if len(tasks) == 1:
        ours = Number(*study.gain(_CROWD, one, other), "+.1%")
        outcome = verdict(ours, "above", points / 100)
    else:
        ours, outcome = apart(*(study.number(f"{_CROWD}.{name}", "accuracy") for name in (one, other)))
    return claim(text, measure, theirs, ours, _qualified(study, outcome, _CROWD))


def _lead_without_length(study: Study, *experiments: str) -> Iterator[Row]:
    one, other = (study.control_like(_CROWD, name, length_matched=True) for name in experiments)
    if one and other:
        ours = Number(*study.gain(_CROWD, one, other), "+.1%")
        outcome = _qualified(study, verdict(ours, "above", 0), _CROWD)
        yield claim(
            "– also when length gives nothing away", "The same, length-matched", "not tested", ours, outcome
        )


def _easier(study: Study, text: str, learner: str, experiment: str) -> Row:
    theirs = Number(_paper(_PROGRAM, experiment) - _paper(_CROWD, experiment), style="+.1%")
    measure, records = (
        f"{learner}'s accuracy, {_PROGRAM} minus {_CROWD}",
        [f"{d}.{experiment}" for d in (_PROGRAM, _CROWD)],
    )
    if not set(records) <= study.records.keys():
        return claim(text, measure, theirs)
    ours, outcome = apart(*(study.number(record, "accuracy") for record in records))
    return claim(text, measure, theirs, ours, _qualified(study, outcome, _CROWD, _PROGRAM))


def _language_models(study: Study) -> Row:
    text, total = "Language-model features are among the best", len(_LANGUAGE_MODEL_FEATURES)
    measure = f"Most of F20 to F25 are pre-selected in every fold, {_CROWD}"
    theirs = f"{len(set(_LANGUAGE_MODEL_FEATURES) & set(published.PRESELECTED))} of {total}"
    record = study.records.get(f"{_CROWD}.{_RIPPER}")
    if not record or not (selection := record.details.get("selection")):
        return claim(text, measure, theirs)
    count = sum(
        selection.get(key, {}).get("folds") == study.config["folds"] for key in _LANGUAGE_MODEL_FEATURES
    )
    return claim(
        text,
        measure,
        theirs,
        f"{count} of {total}",
        _qualified(study, HOLDS if 2 * count > total else FAILS, _CROWD),
    )


def _simplification(study: Study) -> Row:
    text, measure = (
        "There is no strong evidence that rewrites are simpler",
        f"Effect sizes of seven features, {_CROWD}",
    )
    if _CROWD not in study.datasets:
        return claim(text, measure, "no figure")
    reading, counts = simplification.overall(simplification.effects(study, f"{_CROWD}.statistics"))
    outcome = FAILS if reading == simplification.SIMPLER else HOLDS
    return claim(text, measure, "no figure", counts, _qualified(study, outcome, _CROWD))
