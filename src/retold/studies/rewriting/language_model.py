"""N-gram language models with KenLM (Heafield 2011)."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

import kenlm
import pandas as pd

from retold.errors import RetoldError

_STANDARD_OUTPUT = 1  # KenLM reports progress on standard error, which is kept for what users must see


def train(text: Path, model: Path, order: int, programs: Path, memory: str, scratch: Path) -> None:
    """Estimate from one tokenised sentence a line. The ARPA file, twice the model's size, is only piped."""
    options = [f"--order={order}", f"--text={text}", f"--memory={memory}", f"--temp_prefix={scratch}"]
    estimate = [str(programs / "lmplz"), *options, "--discount_fallback"]
    with subprocess.Popen(estimate, stdout=subprocess.PIPE, stderr=_STANDARD_OUTPUT) as lmplz:
        convert = [str(programs / "build_binary"), "/dev/stdin", str(model)]
        built = subprocess.run(convert, stdin=lmplz.stdout, stderr=_STANDARD_OUTPUT)
    if lmplz.returncode or built.returncode:
        raise RetoldError(f"{text}: KenLM failed to train a {order}-gram model; its output is in the log")


def load(model: Path) -> kenlm.Model:
    config = kenlm.Config()
    config.show_progress = False
    return kenlm.Model(str(model), config)


def score(model: Path, segments: Mapping[int, list[str]]) -> pd.DataFrame:
    """For each segment, given as lines: log10 probability and count of its words and of its sentence ends."""
    loaded, rows = load(model), {}
    for segment, lines in segments.items():
        scores = [[probability for probability, _, _ in loaded.full_scores(line)] for line in lines]
        rows[segment] = {
            "token_log10": sum(sum(line[:-1]) for line in scores),
            "end_log10": sum(line[-1] for line in scores),
            "tokens": sum(len(line) - 1 for line in scores),
            "ends": len(scores),
        }
    return pd.DataFrame.from_dict(rows, orient="index")
