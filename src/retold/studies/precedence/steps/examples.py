"""Compare the pairs that are not held out, and their variants, for every model that the study trains."""

from pathlib import Path

import pandas as pd

from retold.precedence import examples as making
from retold.studies.precedence.examples import given, write_examples
from retold.studies.precedence.language import read_language

_MOST_PAIRS = 2000


def run(*, pairs: Path, language: Path, seed: int, examples: Path) -> None:
    drafts = making.drafts(given(pd.read_parquet(pairs).query("not held_out")), seed, _MOST_PAIRS)
    write_examples(examples, making.examples(drafts, read_language(language)))
