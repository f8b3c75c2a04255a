"""A final fit as an MLflow model, which takes raw text.

The model's own folder is small. The language models, which take gigabytes, are kept once in the same store, and
the model names the runs that hold them.
"""

import json
import shutil
import warnings
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import joblib
import mlflow
import numpy as np
import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import Model, ModelSignature
from mlflow.types import ColSpec, Schema

from retold.errors import RetoldError
from retold.studies.tools import cache

FORMAT = 1
# A column with no name lets a plain list of texts pass.
_INPUTS: dict[str, list[str | None]] = {"classification": [None], "ranking": ["first", "second"]}
_VERDICTS = {"classification": "rewritten", "ranking": "second_is_rewrite"}
_FIT, _SETTINGS = "fit.joblib", "settings.json"


def save_model(folder: Path, fit: Path, settings: dict[str, Any], model_id: str, run_id: str) -> None:
    """`settings` has the `task`, `learner`, `annotator`, both word lists and the `shared` files."""
    task = settings["task"]
    inputs = Schema([ColSpec("string", name) for name in _INPUTS[task]])
    outputs = Schema([ColSpec("double", "score"), ColSpec("boolean", _VERDICTS[task])])
    # MLflow asks for an example, and would load the annotator and the language models to try it.
    with TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*An input example")
        (data := Path(scratch, "model")).mkdir()
        shutil.copy(fit, data / _FIT)
        (data / _SETTINGS).write_text(json.dumps({"format": FORMAT} | settings), "utf-8")
        mlflow.pyfunc.save_model(
            str(folder),
            loader_module=__name__,
            data_path=str(data),
            mlflow_model=Model(run_id=run_id, model_id=model_id),
            signature=ModelSignature(inputs, outputs),
            pip_requirements=[
                f"retold[workflow]=={version('retold')}",
                f"scikit-learn=={version('scikit-learn')}",
            ],
        )


class TextModel:
    """Prepares text as its study did, and scores it. A score above 0 means a rewrite."""

    def __init__(self, folder: Path) -> None:
        # Here, so that logging a model does not load the annotators.
        from retold.studies import tools
        from retold.studies.annotation.annotators import load_annotator
        from retold.studies.best.model import Best

        self._settings = settings = json.loads((folder / _SETTINGS).read_bytes())
        if settings["format"] != FORMAT:
            raise RetoldError(
                f"{folder}: a model of format {settings['format']}; this release reads {FORMAT}"
            )
        files = {key: _shared_file(**place) for key, place in settings["shared"].items()}
        name = settings["annotator"]
        standard = {"spacy": tools.SPACY_MODEL, "stanza": tools.STANZA_MODELS}[name]
        models = files.pop("annotator") if "annotator" in files else tools.provide(standard)
        self._annotator = load_annotator(name, models)
        self._language_models = {int(order): path for order, path in files.items()}
        self._fit: Any = (
            Best.load(folder / _FIT) if settings["learner"] == "best" else joblib.load(folder / _FIT)["model"]
        )

    def predict(self, model_input: pd.DataFrame) -> pd.DataFrame:
        task = self._settings["task"]
        table = pd.DataFrame(model_input)
        if table.shape[1] != len(_INPUTS[task]):
            raise RetoldError("this model takes a list of texts, or a table with them in its only column")
        if len(table) == 1 and not isinstance(table.iloc[0, 0], str):  # how MLflow passes a dict of lists
            table = table.explode(list(table.columns), ignore_index=True)
        for row, texts in zip(table.index, table.to_numpy(), strict=True):
            if not all(isinstance(text, str) and any(map(str.isalnum, text)) for text in texts):
                raise RetoldError(f"row {row}: a text has no words")
        scores = self._scores(table.to_numpy().ravel().tolist(), task) if len(table) else np.zeros(0)
        return pd.DataFrame({"score": scores, _VERDICTS[task]: scores > 0}, table.index)

    def _scores(self, texts: list[str], task: str) -> np.ndarray:
        from retold.studies.annotation.table import annotate
        from retold.studies.rewriting.features import Segments, extract
        from retold.studies.rewriting.language_model import score
        from retold.studies.rewriting.layout import layout_features
        from retold.text.sentences import lowercase_line, sentences

        annotation = annotate(dict(enumerate(texts)), self._annotator)
        lines = {n: [lowercase_line(tokens) for tokens in sentences(text)] for n, text in enumerate(texts)}
        by_order = {order: score(path, lines) for order, path in self._language_models.items()}
        lists = self._settings["function_words"], self._settings["stopwords"]
        features = extract(Segments(annotation, by_order, *lists))
        if self._settings["learner"] == "best":
            method: Callable[..., np.ndarray] = (
                self._fit.pair_scores if task == "ranking" else self._fit.segment_scores
            )
            return method(annotation, features, self._language_models[max(by_order)])
        features = features.join(layout_features(pd.Series(texts)))
        scores = self._fit.decision_function(features[self._fit.feature_names_in_])
        return scores[1::2] - scores[0::2] if task == "ranking" else scores


def _load_pyfunc(folder: str) -> TextModel:
    """MLflow calls this to load the model."""
    return TextModel(Path(folder))


def _shared_file(run: str, name: str, digest: str) -> Path:
    """In place for a local store. A server's is fetched once, into the cache."""
    if (kept := cache() / "mlflow" / digest).exists():
        return kept
    client = mlflow.MlflowClient()
    try:
        if (local := Path(client.get_run(run).info.artifact_uri, name)).exists():
            return local
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as scratch:
            return Path(client.download_artifacts(run, name, scratch)).replace(kept)
    except (MlflowException, OSError) as error:
        raise RetoldError(
            f"the model needs {name} from run {run}, which {mlflow.get_tracking_uri()} does not give. "
            "Set the tracking URI to the store that the model was logged to"
        ) from error
