"""Runs a researcher's class: fitted afresh for each fold, and never shown the answers that it is judged on."""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from copy import deepcopy
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from retold.errors import RetoldError
from retold.pan.cases import Case
from retold.pan.pairs import Pair
from retold.studies.detectors.predictions import SPAN_FIELDS, detection
from retold.studies.detectors.sources import split_path
from retold.studies.evaluation.validation import training_rows

Maker = Callable[[], Any]


@contextmanager
def detector_class(class_path: str, settings: dict[str, Any], seed: int, root: Path) -> Iterator[Maker]:
    """Gives a function that makes a new detector. Meanwhile the working folder is `root`, as the config expects."""
    root = root.resolve()
    sys.path.insert(0, str(root))
    try:
        with chdir(root):
            module, name = split_path(class_path)
            if not callable(kind := getattr(import_module(module), name, None)):
                raise RetoldError(f"{class_path}: the module {module} has no class `{name}`")
            signature = inspect.signature(kind)
            given = {key: seed for key in ("seed", "random_state") if key in signature.parameters} | settings
            try:
                signature.bind(**given)
            except TypeError as error:
                raise RetoldError(f"{class_path}: its `settings` do not fit it ({error})") from error
            yield lambda: kind(**deepcopy(given))
    finally:
        sys.path.remove(str(root))


def held_out_scores(
    make: Maker, asked: pd.DataFrame, features: pd.DataFrame | None, seed: int
) -> NDArray[np.float64]:
    """Each item's score from a detector that was not fitted on its fold. Items are shuffled, as their order
    would give the labels away. A detector gets `features` in place of texts, and for a pair the second's less
    the first's."""
    if features is not None and "first" in asked:
        sign = 2 * asked["label"].to_numpy()[:, None] - 1
        features = (features.iloc[1::2] - features.iloc[0::2].to_numpy()) * sign
    texts = list(asked["text"] if "text" in asked else zip(asked["first"], asked["second"], strict=True))

    def inputs(rows: NDArray[np.intp]) -> Any:
        return (
            [texts[row] for row in rows] if features is None else features.iloc[rows].reset_index(drop=True)
        )

    scores, random = np.zeros(len(asked)), np.random.default_rng(seed)
    for parts in training_rows(asked):
        (train, test), detector = map(random.permutation, parts), make()
        if hasattr(detector, "fit"):
            detector.fit(inputs(train), asked["label"].to_numpy()[train])
        scores[test] = _scores(detector, inputs(test))
    return scores


def _scores(detector: Any, inputs: Any) -> NDArray[np.float64]:
    """By the first of scikit-learn's three methods that the detector has."""
    methods, name = ("decision_function", "predict_proba", "predict"), type(detector).__name__
    if not (method := next((each for each in methods if hasattr(detector, each)), None)):
        raise RetoldError(f"{name} needs one of the methods {', '.join(methods)}")
    output = np.asarray(getattr(detector, method)(inputs))
    if method == "predict_proba" and output.shape == (len(inputs), 2):
        output = output[:, 1]
    if output.shape != (len(inputs),) or output.dtype.kind not in "biuf" or not np.isfinite(output).all():
        raise RetoldError(f"{name}.{method} must give one finite number for each of its {len(inputs)} items")
    if method != "decision_function" and not ((output >= 0) & (output <= 1)).all():
        raise RetoldError(
            f"{name}.{method} must give numbers from 0 to 1; other scores go in decision_function"
        )
    return output.astype(float) - (0 if method == "decision_function" else 0.5)


def held_out_detections(
    make: Maker, pairs: Sequence[Pair], folds: NDArray[np.intp], background: Sequence[Pair]
) -> list[list[Case]]:
    """Each pair's detections, from an aligner that was fitted on `background` and the other folds."""
    found: list[list[Case]] = [[] for _ in pairs]
    for fold in np.unique(folds):
        aligner = make()
        name = type(aligner).__name__
        if not hasattr(aligner, "align"):
            raise RetoldError(f"{name} needs the method align(text, source)")
        if hasattr(aligner, "fit"):
            taught = [*background, *(pairs[number] for number in np.flatnonzero(folds != fold).tolist())]
            aligner.fit([replace(pair, cases=list(pair.cases)) for pair in taught])
        for number in np.flatnonzero(folds == fold).tolist():
            pair = pairs[number]
            for each in aligner.align(pair.text, pair.source):
                offsets = [getattr(each, field) for field in SPAN_FIELDS] if hasattr(each, "start") else each
                found[number].append(detection(pair, offsets, f"{name}.align"))
    return found
