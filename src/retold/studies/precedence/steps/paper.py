"""The paper's ranker and features, trained on one set or on all but one."""

from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.pipeline import Pipeline

from retold.studies.evaluation.record import Record
from retold.studies.evaluation.validation import judge_order
from retold.studies.precedence.verdicts import share
from retold.studies.rewriting.features import choose
from retold.studies.rewriting.learners.information_gain import InformationGain
from retold.studies.rewriting.learners.ranker import SvmRank


def run(*, segments: Path, features: Path, top: int, ranker: dict[str, Any], seed: int) -> Record:
    rows, table = pd.read_parquet(segments), pd.read_parquet(features)
    table = table[choose(table.columns, ["all"])]
    tests = rows[rows["held_out"]]

    def accuracies(taught: pd.Series) -> dict[str, Any]:
        training = rows[taught & ~rows["held_out"]]
        model = Pipeline([("select", InformationGain(top)), ("learn", SvmRank(**ranker, random_state=seed))])
        model.fit(table.loc[training.index], training["rewritten"])
        judged = judge_order(tests, model.decision_function(table.loc[tests.index]))
        return {name: share(part["right"], part["group"]) for name, part in judged.groupby("set")}

    metrics: dict[str, float] = {}
    for name, part in rows.groupby("set"):
        held_out = int(part["held_out"].sum())
        metrics |= {
            f"pairs.{name}.training": (len(part) - held_out) // 2,
            f"pairs.{name}.held_out": held_out // 2,
        }
        for other, found in accuracies(rows["set"] == name).items():
            metrics |= found.metrics(f"matrix.{name}.{other}.accuracy")
        metrics |= accuracies(rows["set"] != name)[name].metrics(f"left_out.{name}.accuracy")
    return Record(metrics)
