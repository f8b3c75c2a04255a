"""A researcher's own detectors, run as the workflow runs them."""

import json
import sys

import numpy as np
import pandas as pd
import pytest

from retold.errors import RetoldError
from retold.files.pairs import Pair
from retold.pan import pairs as pan
from retold.pan.annotations import write_annotation
from retold.pan.cases import Case, Span
from retold.studies.corpora.store import store_pairs
from retold.studies.detectors.predictions import read_detections, read_scores
from retold.studies.detectors.sources import find_code
from retold.studies.detectors.steps import alignment, items, texts
from retold.studies.evaluation.validation import with_folds
from retold.studies.rewriting.splitting import split

CODE = """
from pathlib import Path

class Marker:
    def __init__(self, word="alas"):
        self.word = word

    def predict(self, texts):
        return [self.word in text for text in texts]

class Longer:
    def decision_function(self, pairs):
        return [len(second) - len(first) for first, second in pairs]

class Position:
    def predict(self, items):
        return [number % 2 for number in range(len(items))]

class Second:
    def predict_proba(self, pairs):
        return [[0.1, 0.9] for _ in pairs]

class Layout:
    def predict(self, texts):
        return ["\\n" in text or "  " in text for text in texts]

class Memory:
    def __init__(self, seed):
        Path("seed.txt").write_text(str(seed))

    def fit(self, texts, labels):
        self.known = dict(zip(texts, labels))

    def predict(self, texts):
        return [self.known.get(text, 0) for text in texts]

class Short:
    def predict(self, texts):
        return [1]

class Half:
    def fit(self, pairs):
        self.known = {pair.text for pair in pairs}

    def align(self, text, source):
        assert text not in self.known and self.known
        return [(0, 5, 0, 5)]
"""


@pytest.fixture
def judge(tmp_path):
    """Runs an experiment on 100 pairs whose rewrites add a word, and whose originals have a line break."""
    (tmp_path / "mine.py").write_text(CODE)
    pairs = [
        Pair(f"pair {n}", f"Text\nnumber {n}.", f"Text number {n}, alas.", writer=str(n // 2))
        for n in range(100)
    ]
    split(pairs, 4, 0, 12).to_parquet(tmp_path / "segments.parquet")

    def judge(task, detector="", settings=None, features=None, predictions=None):
        plan = {
            "task": task,
            "detector": detector,
            "settings": settings or {},
            "seed": 5,
            "features": ["all"],
        }
        return texts.run(
            segments=tmp_path / "segments.parquet",
            experiment=texts.OwnExperiment(**plan),
            root=tmp_path,
            outcomes=tmp_path / "outcomes.parquet",
            features=features,
            predictions=predictions,
        ).metrics["accuracy"]

    yield judge
    sys.modules.pop("mine", None)


def test_a_class_gets_the_folds_of_its_seed_and_keeps_every_score(judge, tmp_path):
    assert judge("classification", "mine:Marker") == 1
    assert judge("classification", "mine.Marker", {"word": "never"}) == 0.5
    assert judge("ranking", "mine:Longer") == 1
    outcomes = pd.read_parquet(tmp_path / "outcomes.parquet")
    folds = with_folds(pd.read_parquet(tmp_path / "segments.parquet"), 5)["fold"]
    assert outcomes["fold"].equals(folds[0:200:2]) and set(outcomes["score"]) == {len(", alas")}


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("classification", "Position"),
        ("ranking", "Second"),
        ("classification", "Layout"),
        ("classification", "Memory"),
    ],
)
def test_nothing_gives_the_answer_away(judge, task, name):
    assert 0.35 < judge(task, f"mine:{name}") < 0.65


def test_a_class_gets_the_seed_and_works_from_the_top_of_the_project(judge, tmp_path):
    judge("classification", "mine:Memory")
    assert (tmp_path / "seed.txt").read_text() == "5"


@pytest.mark.parametrize("task", ["classification", "ranking"])
def test_any_estimator_can_learn_from_the_features(judge, tmp_path, task):
    pd.DataFrame({"F1": np.arange(206) % 2}).to_parquet(tmp_path / "features.parquet")
    assert judge(task, "sklearn.linear_model.LogisticRegression", features=tmp_path / "features.parquet") == 1


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("Gone", {}, "the module mine has no class `Gone`"),
        ("Marker", {"wrod": "x"}, "its `settings` do not fit it"),
        ("Short", {}, "Short.predict must give one finite number for each"),
    ],
)
def test_a_class_that_does_not_fit_is_named(judge, name, settings, message):
    with pytest.raises(RetoldError, match=message):
        judge("classification", f"mine:{name}", settings)


@pytest.mark.parametrize("task", ["classification", "ranking"])
def test_predictions_for_the_listed_items(judge, tmp_path, task):
    items.run(segments=tmp_path / "segments.parquet", task=task, seed=5, listing=tmp_path / "items.jsonl")
    listed = [json.loads(line) for line in (tmp_path / "items.jsonl").read_text().splitlines()]
    chances = [0.9 if "alas" in each.get("text", each.get("second")) else 0.2 for each in listed]
    for number in range(len(listed) // 10):
        chances[number] = 1 - chances[number]
    table = pd.DataFrame({"ID": [each["id"] for each in listed], "Probability": chances})
    table.to_csv(tmp_path / "mine.csv", sep=";", decimal=",", index=False, encoding="utf-16")
    assert judge(task, predictions=tmp_path / "mine.csv") == 0.9


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,score\na,-1", "lacks 1 of the 2 items, such as b"),
        ("id,score\na,-1\nb,", "line 3: its score must be a number"),
        ("id,score\na,-1\nb,nan", "line 3: its score must be a number"),
        ("id,score\na,-1\na,2", "line 3: a already has another score"),
        ("id,score\na,0.2\nb,0.7", "name the column `probability`"),
        ("id,probability\na,20\nb,70", "line 2: a probability lies between 0 and 1"),
        ("id,guess\na,1", "needs either a `score` or a `probability`"),
    ],
)
def test_bad_predictions_are_named(tmp_path, content, message):
    (tmp_path / "mine.csv").write_text(content)
    with pytest.raises(RetoldError, match=r"mine\.csv") as caught:
        read_scores(tmp_path / "mine.csv", ["a", "b"])
    assert message in str(caught.value)


def document_pairs():
    cases = [Case(Span(f"d{n}.txt", 0, 10), Span(f"s{n}.txt", 0, 10)) for n in range(6)]
    return [
        pan.Pair(f"d{n}.txt", f"s{n}.txt", f"document {n}", f"a source {n}", [cases[n]]) for n in range(6)
    ]


def test_an_aligner_scores_alike_as_a_class_a_table_and_pans_files(judge, tmp_path):
    store_pairs(tmp_path / "corpus.parquet", document_pairs())
    rows = [f"d{n}.txt,s{n}.txt,0,5,0,5\n" for n in range(6)]
    (tmp_path / "found.csv").write_text("document,source,start,end,source_start,source_end\n" + "".join(rows))
    (tmp_path / "xml").mkdir()
    for n in range(6):
        case = Case(Span(f"d{n}.txt", 0, 5), Span(f"s{n}.txt", 0, 5))
        write_annotation(tmp_path / "xml" / f"d{n}-s{n}.xml", f"d{n}.txt", [case])
    for predictions in (None, tmp_path / "found.csv", tmp_path / "xml"):
        metrics = alignment.run(
            corpus=tmp_path / "corpus.parquet",
            experiment={"detector": "mine:Half", "settings": {}, "seed": 0},
            folds=3,
            root=tmp_path,
            outcomes=tmp_path / "outcomes.parquet",
            predictions=predictions,
        ).metrics
        assert (metrics["recall"], metrics["precision"], metrics["plagdet"]) == pytest.approx((0.5, 1, 2 / 3))
        assert metrics["precision_low"] == pytest.approx(0.025 ** (1 / 6))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("d0.txt,s1.txt,0,5,0,5", "are not a pair of this corpus"),
        ("d0.txt,s0.txt,0,1.000,0,5", "four whole numbers"),
        ("d0.txt,s0.txt,8,2,0,5", "give ends, not lengths"),
    ],
)
def test_bad_detections_are_named(tmp_path, row, message):
    (tmp_path / "found.csv").write_text(f"document,source,start,end,source_start,source_end\n{row}")
    with pytest.raises(RetoldError, match=f"line 2: .*{message}"):
        read_detections(tmp_path / "found.csv", document_pairs())


def test_a_detectors_code_is_its_module_and_what_that_imports_from_the_project(tmp_path):
    files = {
        "my/detectors.py": "import numpy\nfrom . import near\nfrom .deep.far import x\nraise SystemExit",
        "my/near.py": "def late():\n    import top",
        "my/deep/__init__.py": "",
        "my/deep/far.py": "from ..near import late",
        "top.py": "",
    }
    for name, code in (files | {"my/unused.py": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    assert find_code("my.detectors:Mine", tmp_path) == {"code": sorted(files)}
    assert find_code("numpy.random.Generator", tmp_path) == {"version": np.__version__}
