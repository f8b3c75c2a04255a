"""RIPPER beside Weka's JRip, on the same folds and features: `python benchmarks/jrip.py results/standard`.

It needs Java, Weka (Debian's package `weka`) and the data of a finished study.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.base import BaseEstimator

from retold.studies.evaluation.validation import judge_classes
from retold.studies.rewriting.experiment import Experiment
from retold.studies.rewriting.feature_experiment import validate_on_features


class JRip(BaseEstimator):
    def __init__(self, jar):
        self.jar = jar

    def fit(self, X, y):
        self.training_ = pd.DataFrame(X).assign(label=y.astype(int))
        return self

    def decision_function(self, X):
        header = "".join(f"@attribute x{column} numeric\n" for column in range(X.shape[1]))
        with tempfile.TemporaryDirectory() as folder:
            for name, table in {"train": self.training_, "test": pd.DataFrame(X).assign(label=0)}.items():
                rows = table.to_csv(index=False, header=False)
                Path(folder, f"{name}.arff").write_text(
                    f"@relation r\n{header}@attribute y {{0,1}}\n@data\n{rows}"
                )
            command = [
                "java",
                "-cp",
                self.jar,
                "weka.classifiers.rules.JRip",
                "-t",
                "train.arff",
                "-T",
                "test.arff",
            ]
            done = subprocess.run(
                [*command, "-p", "0"], cwd=folder, capture_output=True, text=True, check=True
            )
        return [2 * int(label) - 1 for label in re.findall(r"1:0 +\d:(\d)", done.stdout)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path)
    parser.add_argument("--jar", default="/usr/share/java/weka.jar")
    parser.add_argument("--records", default="*.ripper_*", help="a pattern for the experiments' names")
    options = parser.parse_args()
    print("| Experiment | Retold | JRip | Difference |\n|---|---|---|---|")
    for path in sorted(options.study.glob(f"records/{options.records}.json")):
        record, dataset = json.loads(path.read_bytes()), path.name.split(".")[0]
        experiment = Experiment(**record["parameters"]["experiment"])
        rows = experiment.rows(options.study / f"data/datasets/{dataset}.parquet")
        features = options.study / f"data/features/{dataset}.clean.parquet"
        predicted, _ = validate_on_features(JRip(options.jar), experiment, features, rows, None)
        ours, theirs = (
            record["metrics"]["accuracy"],
            judge_classes(rows, predicted).query("not example")["right"].mean(),
        )
        print(f"| {path.stem} | {ours:.1%} | {theirs:.1%} | {100 * (ours - theirs):+.1f} |", flush=True)


if __name__ == "__main__":
    main()
